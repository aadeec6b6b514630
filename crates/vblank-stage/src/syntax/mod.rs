//! Stage text to a tree. Nothing here knows what a name means.

mod art;
pub(crate) mod ast;
mod expressions;
mod items;
mod lexer;
mod parser;
mod recovery;
mod statements;

use alloc::vec::Vec;

#[cfg(feature = "files")]
pub(crate) use self::lexer::starts_name;
#[cfg(feature = "adapter")]
pub(crate) use self::lexer::{lexemes, quoted_texts};
use self::{
    ast::{Item, Name},
    parser::Parser,
};
pub(crate) use self::{
    lexer::{Kind, continues_name},
    statements::COMMANDS,
};
use crate::problem::Problem;

/// One file of a script, without the lines that hold mistakes.
pub(crate) struct Tree<'s> {
    pub items: Vec<Item<'s>>,
    pub errors: Vec<Problem>,
    /// The words of the lines that were left out, any of which they may have declared.
    pub skipped_words: Vec<&'s str>,
    /// Every word of the file.
    pub words: Vec<&'s str>,
}

pub(crate) fn parse(source: &str, file: u16) -> Tree<'_> {
    let tokens = lexer::tokens(source, file);
    let words = tokens.iter().filter(|token| token.kind == Kind::Word);
    let words = words.map(|word| word.text).collect();
    let mut parser = Parser::new(tokens);
    let items = parser.items();
    Tree { items, errors: parser.errors, skipped_words: parser.skipped_words, words }
}

/// The files that `source` includes. A tree borrows its text, so all texts are read before any is parsed.
pub(crate) fn included_files(source: &str, file: u16) -> Vec<Name<'_>> {
    let tokens = if source.contains("include") { lexer::tokens(source, file) } else { Vec::new() };
    let pairs = tokens.array_windows();
    let names = pairs.filter(|[word, name]| word.text == "include" && name.kind == Kind::Text);
    names.map(|[_, name]| Name { text: name.text.trim_matches('"'), span: name.span }).collect()
}
