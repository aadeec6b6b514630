//! How vblank reads and writes its users' files.
//!
//! Every read goes through [`Files`], so an editor can lay unsaved text over the disk and learn
//! which files to watch. Every output goes through [`Outputs`], which knows what may be replaced.
//! Beyond `Files`, this crate is internal.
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
mod output;
mod paths;
mod picture;
mod text;
pub mod tokens;

pub use error::FileError;
pub use files::{Files, Version};
#[cfg(feature = "signals")]
pub use output::finish_writes_on_interrupt;
pub use output::{
    Output, Outputs, Overwrite, PendingFile, format_named_by, remove_earlier_output, write,
};
pub use paths::{FileStems, absolute, file_name_for, has_extension, normalize, relative};
pub use picture::{ColorType, Picture};
pub use text::Text;

/// The sizes past which a file is refused.
pub mod limits {
    /// Bytes of a binary file.
    pub const FILE_BYTES: u64 = 512 << 20;
    /// Bytes of a text file.
    pub const TEXT_BYTES: u64 = 64 << 20;
    /// Pixels of a picture.
    pub const PICTURE_PIXELS: usize = 1 << 26;
}
