use std::path::PathBuf;

use vblank_core::words::count;
use vblank_project::{ClipRenderer, PictureFile};

use crate::console;
use crate::flags::{OverwriteFlag, PictureFlags, Target};
use crate::outcome::{Outcome, Result};

/// Draw an animation as a GIF, an APNG or a contact sheet
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  vblank render pokeemerald gAngerMarkSpriteTemplate -o anger.gif"
)]
pub(crate) struct Render {
    /// The picture to write: .gif or .apng moves, .png is a numbered contact sheet
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: OverwriteFlag,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    target: Target,
}

impl Render {
    pub(crate) fn run(self) -> Result {
        let (project, clip, _) = self.target.open()?;
        let renderer = ClipRenderer::new(&*clip, self.picture.options())?;
        let (mut notes, faults) = (clip.notes(), renderer.faults());
        notes.retain(|note| {
            !faults.iter().any(|it| (it.code, &it.location) == (note.code, &note.location))
        });
        console::report(&notes);
        // Claimed only now, when the art has been read and is known as an input.
        renderer
            .save(&PictureFile::claim(&self.overwrite.outputs(project.files()), &self.output)?)?;
        let frames = count(renderer.frames(), "frame");
        console::say(format!("Wrote {}: {frames} of {}.", self.output.display(), clip.name()));
        Ok(Outcome::Done.unless(faults))
    }
}
