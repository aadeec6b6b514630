//! A picture's place on the disk.

use std::path::Path;

use vblank_core::Rule;
use vblank_files::{Output, Outputs};
use vblank_render::{Canvas, Encoder, Format};
use vblank_system::{Error, Result};

/// A place that a picture may be written to, in the format that its name asks for.
pub struct PictureFile {
    output: Output,
    format: Format,
}

impl PictureFile {
    /// Asks `outputs` for `path`. A picture that vblank wrote is an earlier output.
    pub fn claim(outputs: &Outputs, path: &Path) -> Result<Self> {
        let format = Format::of(path).ok_or_else(|| {
            Rule::FAILED
                .report(format!(
                    "the name {} does not say what kind of picture to write",
                    path.display()
                ))
                .with_help(
                    "end it in .gif or .apng for an animation, or in .png for a contact sheet",
                )
        })?;
        Ok(Self { output: outputs.claim(path, |old| format.is_written_by_us(old))?, format })
    }

    pub(super) fn write(
        &self,
        encoder: Encoder,
        frames: impl Iterator<Item = Canvas>,
    ) -> Result<()> {
        let (mut file, path) = (self.output.begin(), self.output.path());
        encoder
            .write(self.format, frames, &mut file)
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))?;
        Ok(file.commit()?)
    }
}
