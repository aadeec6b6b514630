//! Plays ahead of the playhead, to fill the timeline.

use std::sync::mpsc::{Receiver, sync_channel};

use vblank_core::Diagnostic;
use vblank_system::{Event, Input, Lane, Length, Playback};

use super::checkpoints::Checkpoints;

/// Ten minutes. The frames of a longer clip are left to `trace` and `render`.
pub(super) const MAX_FRAMES: u32 = 36_000;
/// The most frames that wait for the window, and that it takes in during one repaint.
pub(super) const MAX_QUEUED: usize = 256;

/// What is kept of one frame.
pub(super) struct PlayedFrame {
    pub lanes: Vec<Lane>,
    pub events: Vec<Event>,
    pub checkpoint: Option<Box<dyn Playback>>,
}

impl PlayedFrame {
    /// Ticks `playback` onto `frame`.
    pub(super) fn play(
        playback: &mut dyn Playback,
        frame: u32,
        input: Option<&Input>,
    ) -> Result<Self, Diagnostic> {
        playback.tick(input)?;
        let checkpoint = Checkpoints::is_due(frame).then(|| playback.fork());
        Ok(Self { lanes: playback.lanes(), events: playback.events(), checkpoint })
    }
}

/// The frames of a clip, and last the fault that stopped it, if one did.
pub(super) struct Lookahead {
    playback: Box<dyn Playback>,
    length: Length,
    inputs: Vec<Input>,
    played: u32,
    is_over: bool,
}

impl Lookahead {
    pub(super) fn new(playback: Box<dyn Playback>, length: Length, inputs: Vec<Input>) -> Self {
        Self { playback, length, inputs, played: 0, is_over: false }
    }

    /// As it stands on the last frame that was played.
    pub(super) fn playback(&self) -> &dyn Playback {
        &*self.playback
    }

    /// Plays what is left on another thread, which stops when the receiver is dropped.
    pub(super) fn into_background(mut self) -> Option<Receiver<Result<PlayedFrame, Diagnostic>>> {
        (!self.is_over).then(|| {
            let (sender, receiver) = sync_channel(MAX_QUEUED);
            std::thread::spawn(move || self.try_for_each(|frame| sender.send(frame).ok()));
            receiver
        })
    }
}

impl Iterator for Lookahead {
    type Item = Result<PlayedFrame, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let input = self.inputs.get(self.played as usize);
        let frame = PlayedFrame::play(&mut *self.playback, self.played, input);
        self.played += 1;
        self.is_over = frame.is_err()
            || self.played >= self.length.frames().min(MAX_FRAMES)
            || matches!(self.length, Length::Unknown(_)) && self.playback.has_ended();
        Some(frame)
    }
}
