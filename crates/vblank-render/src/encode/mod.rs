//! Pixels to files.

mod error;
mod gif;
mod patch;
mod png;
mod recognize;
mod sheet;

use std::io::Write;
use std::path::Path;

use vblank_core::{FrameRate, Size};

pub use self::error::EncodeError;
pub use self::png::write_png;
pub use self::recognize::first_frame_of_our_gif;
use crate::Canvas;

/// A kind of file that holds a run of frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plays anywhere. The total time is right, but at most 50 frames a second are kept.
    Gif,
    /// Exact in every frame, colour and delay.
    Apng,
    /// A still PNG with the frames side by side, numbered.
    ContactSheet,
}

impl Format {
    /// The format that a file name asks for: `.gif`, `.apng` or `.png`, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "apng" => Some(Self::Apng),
            "png" => Some(Self::ContactSheet),
            _ => None,
        }
    }
}

/// What a run of frames is like, and how it is to be written.
///
/// ```
/// use vblank_core::{FrameRate, Rgba, Size};
/// use vblank_render::{Canvas, Format, Encoder};
///
/// let size = Size::new(4, 4);
/// let blink = [Rgba::BLACK, Rgba::WHITE].map(|color| Canvas::new(size, color));
/// let mut gif = Vec::new();
/// Encoder::new(size, 2, FrameRate::per_second(2)).write(Format::Gif, blink, &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), vblank_render::EncodeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoder {
    /// The size of every frame.
    pub size: Size,
    /// How many frames there are.
    pub frames: u32,
    /// How fast they play.
    pub rate: FrameRate,
    /// How many times to enlarge them; `None` makes them a good size to look at.
    pub zoom: Option<u32>,
    /// Whether any pixel may be transparent. Opaque frames make smaller files.
    pub transparent: bool,
}

impl Encoder {
    /// Opaque frames, enlarged to a good size.
    pub fn new(size: Size, frames: u32, rate: FrameRate) -> Self {
        Self { size, frames, rate, zoom: None, transparent: false }
    }

    /// Writes the frames as they come, holding only a few at a time.
    pub fn write(
        self,
        format: Format,
        frames: impl IntoIterator<Item = Canvas>,
        out: impl Write,
    ) -> Result<(), EncodeError> {
        let fit = |frame: Canvas| {
            if frame.size() == self.size { frame } else { frame.cropped(self.size.into()) }
        };
        let frames = frames.into_iter().take(self.frames as usize).map(fit);
        let zoom = self.zoom.unwrap_or_else(|| {
            (720 / self.size.width.max(self.size.height * 3 / 2).max(1)).clamp(1, 8)
        });
        let size = error::zoomed_size(self.size, zoom)?;
        let Self { rate, transparent, .. } = self;
        let header = Header { size, zoom, rate, frames: self.frames, transparent };
        match format {
            Format::Gif => gif::write(header, frames, out),
            Format::Apng => png::write_animated(header, frames, out),
            Format::ContactSheet => {
                write_png(&sheet::lay_out(self.size, self.zoom, frames)?, 1, out)
            }
        }
    }
}

/// What an animation's file says of itself.
struct Header {
    /// After zooming.
    size: Size,
    zoom: u32,
    rate: FrameRate,
    frames: u32,
    transparent: bool,
}
