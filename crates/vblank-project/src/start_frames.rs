//! The frame on which each command first runs.

use std::collections::HashMap;

use vblank_core::Diagnostic;
use vblank_system::{Clip, CommandId};

/// The frame on which each command of a clip first runs.
pub struct StartFrames {
    frames: HashMap<CommandId, u32>,
    /// The fault that ended the run early.
    pub fault: Option<Diagnostic>,
}

impl StartFrames {
    /// Plays `clip` through, or for `max_frames`.
    pub fn of(clip: &dyn Clip, max_frames: u32) -> Self {
        let (mut frames, mut playback) = (HashMap::new(), clip.start());
        // A closing jump or end runs on the frame after the last.
        let played = (0..=clip.length().frames().min(max_frames)).try_for_each(|frame| {
            playback.tick(None)?;
            for command in playback.lanes().into_iter().flat_map(|lane| lane.ran) {
                frames.entry(command).or_insert(frame);
            }
            Ok(())
        });
        Self { frames, fault: played.err() }
    }

    /// `None` for a command that did not run.
    pub fn get(&self, command: CommandId) -> Option<u32> {
        self.frames.get(&command).copied()
    }
}
