//! Why pixels could not become a file.

use std::io;

use vblank_core::Size;

use crate::Canvas;

/// Why pixels could not become a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The picture would be empty, or too large.
    #[error(
        "the picture would be {width}x{height}, and the limit is 1 to {} pixels a side",
        Canvas::MAX_SIDE
    )]
    Size {
        /// Its width.
        width: u64,
        /// Its height.
        height: u64,
    },
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// `size` enlarged, if that is within the limit.
pub(super) fn zoomed_size(size: Size, zoom: u32) -> Result<Size, EncodeError> {
    let [width, height] = [size.width, size.height].map(|side| u64::from(side) * u64::from(zoom));
    let fits = |side| (1..=Canvas::MAX_SIDE.into()).contains(&side);
    if fits(width) && fits(height) {
        Ok(Size::new(width as u32, height as u32))
    } else {
        Err(EncodeError::Size { width, height })
    }
}
