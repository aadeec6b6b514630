//! Writing a field as text.

mod code;
mod data;
mod room;

use std::path::Path;

use super::read::Assembly;
use super::{Listing, notation};
use crate::Field;
use crate::dialogue::Font;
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

/// The statement by which a text shows the background of the field at `path`.
pub(crate) fn background_statement(path: &str, member: Option<&str>) -> String {
    let names = [path].into_iter().chain(member).map(|name| notation::spell_name(name.as_bytes()));
    format!("background {}\n", names.collect::<Vec<_>>().join(" "))
}

/// The `camera`, `background` and `picture` statements of a text, for a copy of it in `folder`.
pub(crate) fn art_statements(assembly: &Assembly, folder: &Path) -> String {
    let (art, source) = (&assembly.art, assembly.text.as_str());
    let moved = |path: &str| vblank_files::relative(&assembly.path_of(path), folder);
    let camera = art.camera.iter().map(|span| format!("{}\n", &source[span.clone()]));
    let base =
        art.base.iter().map(|it| background_statement(&moved(&it.path), it.member.as_deref()));
    let pictures = art.pictures.iter().map(|picture| {
        let path = notation::spell_name(moved(&picture.path).as_bytes());
        format!("picture {path}{}\n", &source[picture.span.end..picture.end])
    });
    camera.chain(base).chain(pictures).collect()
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
    if script.font == Font::Japanese {
        lines.push("font japanese".to_owned());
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
