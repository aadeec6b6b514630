//! Clips as moving pictures.

mod pairs;
mod single;

use std::io::Write;
use std::path::Path;

use vblank_core::{Diagnostic, Rgba, Rule};
use vblank_files::PendingFile;
use vblank_render::{Canvas, Format, Reel};

pub use self::pairs::{Pair, save_side_by_side};
pub use self::single::Film;
use vblank_system::{Error, Result};

/// How to film a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// How many frames; `None` shows all of the clip once.
    pub frames: Option<u32>,
    /// How many times to enlarge it; `None` makes it a good size to look at.
    pub zoom: Option<u32>,
    /// What shows where the scene has no backdrop of its own. It may be transparent.
    pub backdrop: Rgba,
    /// Whether to draw the scene's marks: boxes, hotspots, paths and zones.
    pub marks: bool,
}

impl Default for Look {
    fn default() -> Self {
        // Mid-grey, so that both the black outlines and the white sparks of sprites show.
        Self { frames: None, zoom: None, backdrop: Rgba::hex(0x4A_54_68), marks: false }
    }
}

/// Writes `frames` as the file `path`, in the format that its name asks for.
fn save(path: &Path, reel: Reel, frames: impl Iterator<Item = Canvas>) -> Result<()> {
    let format = Format::of(path).ok_or_else(|| unknown_format(path))?;
    let mut file = PendingFile::new(path);
    reel.write(format, frames, Write::by_ref(&mut file))
        .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))?;
    Ok(file.commit()?)
}

fn unknown_format(path: &Path) -> Diagnostic {
    Rule::FAILED
        .report(format!("the name {} does not say what kind of picture to write", path.display()))
        .with_help("end it in .gif or .apng for an animation, or in .png for a contact sheet")
}
