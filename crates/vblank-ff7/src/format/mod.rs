//! Field files and their containers, read and written.
//!
//! ```
//! use vblank_ff7::format::FieldFile;
//! # let bytes = include_bytes!("../../tests/data/conformance/fields/seed_00");
//! let field = vblank_ff7::format::read_field(bytes)?;
//! assert_eq!(field.script.entities()[0].name, "Ent1");
//!
//! let mut file = FieldFile::read(bytes)?;
//! file.set_script(&field.script);
//! assert_eq!(file.write(), bytes);
//! # Ok::<(), vblank_ff7::format::FormatError>(())
//! ```

mod background;
mod container;
mod file;
pub mod lgp;
pub mod lzs;
mod sections;

pub(crate) use container::is_editable_section;
pub use container::{is_field, read_field, read_field_start};
pub use file::FieldFile;
pub use vblank_core::bytes::FormatError;
