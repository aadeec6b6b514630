//! Aseprite files: their layers, frames, tags and slices, and each frame as a picture.
//!
//! A script gets all this through `art name = "file.aseprite"`. This module is for tools.
//!
//! ```
//! use vblank_stage::aseprite::Document;
//!
//! let document = Document::read(&std::fs::read("tests/data/aseprite/slices_1.aseprite")?)?;
//! assert_eq!(document.tags[0].order().collect::<Vec<_>>(), [8, 9, 10, 11, 10, 9, 8]);
//! assert_eq!(document.picture(8).size(), document.size);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod document;
mod flatten;
mod read;

pub use bytes::ReadError;
pub use document::{ColorMode, Direction, Document, Layer, LayerKind, Slice, SliceKey, Tag};
