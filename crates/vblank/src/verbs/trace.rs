use std::io::Write;

use vblank_project::FaultLog;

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
        let (_, clip, _) = self.target.open()?;
        let mut playback = clip.start();
        let mut out = console::results();
        let mut faults = FaultLog::default();
        for _ in 0..self.frames.unwrap_or_else(|| clip.length().frames()) {
            if let Err(fault) = playback.tick(None) {
                faults.extend([fault]);
                break;
            }
            faults.extend(playback.faults());
            json::write_line(&mut out, &playback.trace())?;
        }
        let printed = out.flush();
        Outcome::Done.unless(faults.as_slice()).after(printed)
    }
}
