//! The linker, which gives each thing its address when it is first used.

mod blob;
mod digest;
mod functions;
mod lookup;
mod module;
mod objects;
mod program;
mod questions;
mod rom;

pub use blob::{Blob, Relocation};
pub use digest::Digests;
pub(crate) use functions::Callee;
pub(crate) use lookup::Intrinsic;
pub(crate) use program::Entry;
pub use program::Program;
pub use questions::Symbol;
pub(crate) use rom::copy_padded;
