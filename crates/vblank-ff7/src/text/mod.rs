//! Field texts: a field written out for editing, and read back byte for byte.
//!
//! ```
//! use vblank_ff7::text;
//! use vblank_files::Text;
//!
//! let source = "entity door
//!     script init
//!         LINE -100,0,0, 100,0,0
//!         RET
//!     script main
//!         RET
//!     script go_1x
//!         MESSAGE 0, \"Locked.\"
//!         RET";
//! let field = text::assemble(Text::new("door.ff7", source)).unwrap().field;
//! let again = text::assemble(Text::new("again.ff7", text::disassemble(&field))).unwrap().field;
//! assert_eq!(again.script, field.script);
//! ```

mod help;
mod listing;
mod mesh;
mod notation;
mod read;
mod write;

pub(crate) use help::{KEYWORDS, help};
pub(crate) use listing::Listing;
pub use read::{Assembly, BAD_TEXT, assemble};
pub use write::disassemble;
pub(crate) use {
    read::{Definition, NameKind, Picture, definitions},
    write::{art_statements, background_statement},
};

/// The ending of a field text's file name.
pub const EXTENSION: &str = "ff7";
