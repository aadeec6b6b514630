//! Text to statements, and the operands of macros.

mod block;
mod directive;
mod macros;
mod words;

pub(crate) use block::{Block, Item, Kind};
pub(crate) use directive::{Condition, Directive, Repeat};
pub(crate) use macros::{Arguments, Parameter, argument, parameters, skip_comma, substitute};
pub(crate) use words::{label_length, name_length, quoted_length, skip_space, unquoted};
