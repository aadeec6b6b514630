//! The preprocessor, as a stream of tokens that expands macros only when asked to.
//!
//! Text is first passed over, and may be read again later from a [`Bookmark`]. So that it means the
//! same then, a clock counts the directives, and [`Memory`] knows what held at each time.

mod condition;
mod directives;
mod expansion;
mod macros;
mod memory;
mod skip;
mod stream;
mod substitution;
mod token;

pub(crate) use directives::NO_SUCH_DIRECTIVE;
pub(crate) use expansion::is_dynamic_macro;
pub(crate) use macros::Clock;
pub(crate) use memory::MADE;
pub(crate) use memory::Memory;
pub(crate) use skip::Group;
pub(crate) use stream::{Bookmark, Preprocessor};
pub(crate) use token::Token;
