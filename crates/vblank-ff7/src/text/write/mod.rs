//! Writing a field as text.

mod code;
mod data;
mod room;

use super::{Listing, notation};
use crate::Field;
use crate::field::HEADER_BYTES;

/// The field as a text, from which [`assemble`](super::assemble) rebuilds the very same script
/// section. The text also has the models, walkmesh and gateways, so it plays by itself.
pub fn disassemble(field: &Field) -> String {
    let listing = Listing::new(&field.script);
    let paragraphs = [header(field)].into_iter().chain(code::entities(&listing));
    let paragraphs = paragraphs
        .chain([data::texts(&field.script)])
        .chain(data::blocks(&field.script))
        .chain(room::room(field));
    paragraphs
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n") + "\n")
        .collect::<Vec<_>>()
        .join("\n")
}

type Lines = Vec<String>;

fn header(field: &Field) -> Lines {
    let script = &field.script;
    let (padding, author, name) =
        (&script.bytes()[10..16], &script.bytes()[16..24], &script.bytes()[24..HEADER_BYTES]);
    let mut lines = vec![
        format!("field {}", notation::spell_name(name)),
        format!("author {}", notation::spell_name(author)),
        format!("scale {}", script.scale()),
    ];
    if usize::from(script.model_count()) != field.models.len() || field.models.is_empty() {
        lines.push(format!("model_count {}", script.model_count()));
    }
    if padding != [0; 6] {
        lines.push(format!("padding {}", notation::spell_hex(padding)));
    }
    lines
}

/// Raw bytes as statements, a row each.
fn rows<'a>(lead: &'a str, bytes: &'a [u8]) -> impl Iterator<Item = String> + 'a {
    bytes.chunks(24).map(move |row| format!("{lead} {}", notation::spell_hex(row)))
}

fn commented(line: String, comment: &str) -> String {
    format!("{line:<47} ; {comment}")
}
