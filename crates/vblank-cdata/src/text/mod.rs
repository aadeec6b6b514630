//! One file's text: its tokens, and an outline of its directives.

mod directive;
mod file;
mod lexer;

pub(crate) use directive::{Definition, Directive, DirectiveKind, Test};
pub(crate) use file::File;
pub(crate) use lexer::{Kind, Lexeme, Lexer, in_name};
