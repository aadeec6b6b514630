use std::io::Write;

use crate::console::{self, json};
use crate::flags::Target;
use crate::outcome::{Outcome, Result};

/// Print the engine's state after each frame, as JSON Lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank trace ff5.sfc Flare --frames 60")]
pub(crate) struct Trace {
    /// Print exactly N frames [default: all of it once]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,

    #[command(flatten)]
    target: Target,
}

impl Trace {
    pub(crate) fn run(self) -> Result {
        let (_, clip) = self.target.open()?;
        let mut playback = clip.start();
        let mut out = console::results();
        for _ in 0..self.frames.unwrap_or_else(|| clip.length().frames()) {
            playback.tick(None)?;
            json::write_line(&mut out, &playback.trace())?;
        }
        Outcome::Done.after(out.flush())
    }
}
