//! The macros and data directives of the GNU assembler, with a source line for each byte.
//!
//! It assembles scripts that are written as macro calls, and knows no instruction set. A mistake
//! spoils only the statement that it is in. [`Source::read`] joins the files, the caller may run
//! the C preprocessor over [`Source::text`], and [`Source::assemble`] gives an [`Object`].
//!
//! ```
//! use std::path::Path;
//! use vblank_files::Files;
//! use vblank_gas::Source;
//!
//! let script = ".macro delay frames:req
//!               .byte 4, \\frames
//!               .endm
//!               Wait:: delay LONG @ a second";
//! let source = Source::read(&Files::default().with("a.s", script), Path::new("a.s"), &[])?;
//! let object = source.assemble(source.text().as_str(), &[("LONG".into(), 60)], &mut |_| None);
//! assert_eq!(object.bytes, [4, 60]);
//! assert_eq!(object.origin(1)[0].location.to_string(), "a.s:4");
//! # Ok::<(), vblank_core::Diagnostic>(())
//! ```
//!
//! This crate is internal to vblank, and may change in any release.

mod assembler;
mod expression;
pub mod limits;
mod object;
mod rules;
mod source;
mod symbols;
mod syntax;
mod value;

pub use object::{Call, Label, Object, Relocation, Statement};
pub use rules::RULES;
pub use source::Source;
