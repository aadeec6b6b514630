//! The linker, which gives each thing its address when it is first used.

mod blob;
mod comparison;
mod digest;
mod functions;
mod lookup;
mod module;
mod objects;
mod program;
mod questions;
mod rom;

pub use blob::{Blob, Relocation};
pub use comparison::{Compared, Comparison, FunctionFacts, Pair};
pub(crate) use functions::Callee;
pub(crate) use lookup::Intrinsic;
pub(crate) use program::Entry;
pub use program::Program;
pub use questions::Symbol;
pub(crate) use rom::copy_padded;
