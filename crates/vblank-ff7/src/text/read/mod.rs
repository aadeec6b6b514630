//! Reading a field text: each line is parsed, and then the whole is linked.

mod code;
mod data;
mod instruction;
mod names;
mod parser;
mod room;
mod scenery;
mod words;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::Text;
use vblank_files::tokens::{Dialect, lines};

use crate::Field;
pub(crate) use names::{Definition, NameKind};
use parser::Parser;
use scenery::Art;
pub(crate) use scenery::Picture;
use words::Words;

/// The rule under which a field text is refused.
pub const BAD_TEXT: Rule = Rule::error("bad-field-text", "a field text cannot be assembled");

const MAX_ERRORS: usize = 50;
/// Several times the text of the largest field that the format can hold.
const MAX_BYTES: usize = 16 << 20;

/// A field made from a text, and the way back to that text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly {
    /// The field. It has no walkmesh or models unless the text gives them.
    pub field: Field,
    pub(crate) art: Art,
    pub(crate) text: Text,
    /// The statement that made the code from each offset on.
    spans: BTreeMap<u16, Range<usize>>,
}

impl Assembly {
    /// Where a file that the text names lies.
    pub(crate) fn path_of(&self, named: &str) -> PathBuf {
        self.text.path().parent().unwrap_or(Path::new("")).join(named)
    }

    /// The statement that made this offset of the code.
    pub fn locate(&self, offset: u16) -> Location {
        match self.spans.range(..=offset).next_back() {
            Some((_, span)) => self.text.locate(span.clone()),
            None => Location::whole(self.text.path().clone()),
        }
    }
}

/// Makes a field of a text, or tells of each line that is wrong.
pub fn assemble(text: Text) -> Result<Assembly, Vec<Diagnostic>> {
    if text.as_str().len() > MAX_BYTES {
        let message = format!("it is past the limit for a field text, {} MiB", MAX_BYTES >> 20);
        return Err(vec![BAD_TEXT.report(message).at(Location::whole(text.path().clone()))]);
    }
    let mut parser = Parser::default();
    let statements =
        lines(text.as_str(), Dialect::Escapes).map(|line| parser.read(Words::new(line)));
    let errors: Vec<_> = statements.filter_map(Result::err).take(MAX_ERRORS).collect();
    let art = std::mem::take(&mut parser.art);
    match if errors.is_empty() { parser.finish() } else { Err(errors) } {
        Ok((field, spans)) => Ok(Assembly { field, art, text, spans }),
        Err(errors) => {
            let errors = errors.into_iter().take(MAX_ERRORS);
            Err(errors
                .map(|error| {
                    BAD_TEXT
                        .report(error.message)
                        .at(text.locate(error.span))
                        .maybe_help(error.help)
                })
                .collect())
        }
    }
}

/// Every entity, label and text that `text` names, whatever is wrong with other lines.
pub(crate) fn definitions(text: &str) -> Vec<Definition> {
    let mut parser = Parser::default();
    let text = Some(text).filter(|text| text.len() <= MAX_BYTES).unwrap_or_default();
    lines(text, Dialect::Escapes).for_each(|line| drop(parser.read(Words::new(line))));
    parser.definitions(text.len())
}
