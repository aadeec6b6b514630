//! From trees to bytecode and to the bytes of objects, in one pass.

mod arithmetic;
mod call;
mod compiler;
mod condition;
mod data;
mod expression;
mod place;
mod statement;
mod sum;

pub(crate) use data::{image, target_of};
pub(crate) use statement::function;
