//! From preprocessed tokens to objects and their values.

mod declaration;
mod declarator;
mod expression;
mod initializer;
mod operand;
mod parser;
mod skip;
mod specifiers;
mod types;

pub(crate) use parser::{Parser, State};
