//! The syntax tree of bodies and initialisers. Names are resolved and every expression has its
//! type, with each implicit conversion spelt out.

mod code;
mod data;

pub use code::{Case, Expr, ExprKind, Function, Label, Local, LocalId, Loop, Stmt, Switch};
pub use data::{Address, Base, Bytes, Constant, DefinitionId, Global, Init, Initializer, Row};
