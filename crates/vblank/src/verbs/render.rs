use std::path::PathBuf;

use vblank_project::Film;

use crate::console;
use crate::flags::{LookFlags, Target};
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
    look: LookFlags,

    #[command(flatten)]
    target: Target,
}

impl Render {
    pub(crate) fn run(self) -> Result {
        let (project, clip) = self.target.open()?;
        console::report(&clip.notes());
        let film = Film::new(&*clip, self.look.look())?;
        project.files().spare_inputs(&self.output)?;
        film.save(&self.output)?;
        let frames = console::count(film.frames() as usize, "frame");
        console::say(format!("Wrote {}: {frames} of {}.", self.output.display(), clip.name()));
        film.fault().map_or(Ok(Outcome::Done), |fault| Err(fault.clone().into()))
    }
}
