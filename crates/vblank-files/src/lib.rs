//! How vblank reads and writes its users' files.
//!
//! Every read goes through [`Files`], so an editor can lay unsaved text over the disk and learn
//! which files to watch.
//!
//! ```
//! use std::path::Path;
//! use vblank_files::Files;
//!
//! let files = Files::default().with("hero.stage", "\u{FEFF}first\r\nsecond");
//! let text = files.text(Path::new("hero.stage"))?;
//! assert_eq!(text.locate(7..13).to_string(), "hero.stage:2");
//! # Ok::<(), vblank_files::FileError>(())
//! ```

mod error;
mod files;
mod picture;
mod text;
pub mod tokens;
mod write;

pub use error::FileError;
pub use files::{Files, Version, has_extension, normalize};
pub use picture::{ColorType, Picture};
pub use text::Text;
pub use write::{PendingFile, file_name_for, write};

/// The sizes past which a file is refused.
pub mod limits {
    /// Bytes of a binary file.
    pub const FILE_BYTES: u64 = 512 << 20;
    /// Bytes of a text file.
    pub const TEXT_BYTES: u64 = 64 << 20;
    /// Pixels of a picture.
    pub const PICTURE_PIXELS: usize = 1 << 26;
}
