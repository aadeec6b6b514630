//! One file's text: its tokens, and an outline of its directives.

mod directive;
mod file;
mod lexer;

pub(crate) use directive::{Directive, DirectiveKind, Macro, Test};
pub(crate) use file::{File, line_end};
pub(crate) use lexer::{Kind, Lexeme, Lexer, PunctSet, find_punct, in_name};
