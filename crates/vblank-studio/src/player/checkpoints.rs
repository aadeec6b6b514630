//! Copies of a playback, from which an earlier frame is reached by playing forwards.

use std::collections::BTreeMap;

use vblank_system::Playback;

/// A playback may hold a console's whole memory, so a longer run spaces its copies further apart.
const MAX_CHECKPOINTS: u32 = 128;
const MIN_SPACING: u32 = 16;

/// Each copy stands on the frame that is its key.
#[derive(Default)]
pub(super) struct Checkpoints(BTreeMap<u32, Box<dyn Playback>>);

impl Checkpoints {
    /// Whether a run that has just reached `frame` should keep a copy. It should on frame 0.
    pub(super) fn is_due(frame: u32) -> bool {
        frame.is_multiple_of(spacing(frame))
    }

    pub(super) fn insert(&mut self, frame: u32, playback: Box<dyn Playback>) {
        self.0.retain(|older, _| older.is_multiple_of(spacing(frame)));
        self.0.insert(frame, playback);
    }

    /// The last copy that is not after `frame`, with its own frame.
    pub(super) fn before(&self, frame: u32) -> (u32, &dyn Playback) {
        let (&frame, playback) = self.0.range(..=frame).next_back().expect("frame 0 is kept");
        (frame, &**playback)
    }

    /// Forgets all but the first `frames` frames.
    pub(super) fn truncate(&mut self, frames: u32) {
        self.0.split_off(&frames);
    }
}

fn spacing(frame: u32) -> u32 {
    (frame / MAX_CHECKPOINTS + 1).next_power_of_two().max(MIN_SPACING)
}
