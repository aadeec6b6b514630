//! Aseprite files: their layers, frames, tags and slices, and each frame as a picture.
//!
//! A script gets all this through `art name = "file.aseprite"`. This module is for tools.
//!
//! The reader is our own, because no crate that we tried would do: `aseprite-io` 0.2.0 unpacks pixels
//! with no limit, so a small file can exhaust memory; `asefile` refuses reverse ping-pong tags;
//! `aseprite-loader` refuses most tilemaps; and the last two ignore the z-index of cels.
//!
//! ```
//! use vblank_stage::aseprite::Document;
//!
//! let document = Document::read(&std::fs::read("tests/data/aseprite/slices_1.aseprite")?)?;
//! assert_eq!(document.tags[0].order().collect::<Vec<_>>(), [8, 9, 10, 11, 10, 9, 8]);
//! assert_eq!(document.picture(8).size(), document.size);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blend;
mod bytes;
mod document;
mod flatten;
mod read;

pub use bytes::ReadError;
pub use document::{ColorMode, Document, Layer, LayerKind};

pub use crate::sheet::{Direction, Slice, SliceKey, Tag};
