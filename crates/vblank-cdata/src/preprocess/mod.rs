//! The preprocessor, as a stream of tokens that expands macros only when asked to.

mod condition;
mod directives;
mod expansion;
mod stream;
mod substitution;

pub(crate) use stream::{Memory, Preprocessor, Token};
