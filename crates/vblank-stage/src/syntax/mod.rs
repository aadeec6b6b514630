//! Stage text to a tree. Nothing here knows what a name means.

pub(crate) mod ast;
mod expressions;
mod items;
mod lexer;
mod parser;
mod statements;

use alloc::vec::Vec;

#[cfg(feature = "adapter")]
pub(crate) use self::lexer::quoted_texts;
pub(crate) use self::statements::COMMANDS;
use crate::problem::Problem;

/// Reads a whole script, stopping at the first mistake.
pub(crate) fn parse(source: &str) -> Result<Vec<ast::Item<'_>>, Problem> {
    parser::Parser::new(lexer::tokens(source)?).items()
}
