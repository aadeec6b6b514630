//! From preprocessed tokens to declarations and trees, by recursive descent.

mod attributes;
mod builtin;
mod call;
mod declarator;
mod deferred;
mod designator;
mod expression;
mod file_scope;
mod initializer;
mod label;
mod local;
mod members;
mod parser;
mod recovery;
mod specifiers;
mod statement;
mod tagged;

pub(crate) use parser::Parser;
