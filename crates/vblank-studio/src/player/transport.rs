//! The passing of time: playing, looping, breakpoints and recording.

use std::collections::HashSet;
use std::time::Duration;

use vblank_core::Location;
use vblank_system::Input;

use super::loaded_clip::{LoadedClip, SourceLine};

/// After a stall, such as a hidden window, playing catches up by no more than this.
const MAX_CATCH_UP: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayState {
    Paused,
    Playing,
    /// Playing with the user's keys, which are recorded.
    Recording,
}

pub(crate) struct Transport {
    pub looping: bool,
    pub speed: f32,
    pub breakpoints: HashSet<SourceLine>,
    state: PlayState,
    /// Time that has passed and is not yet a whole frame.
    accumulated: Duration,
}

impl Default for Transport {
    fn default() -> Self {
        let breakpoints = HashSet::new();
        Self {
            looping: true,
            speed: 1.0,
            breakpoints,
            state: PlayState::Playing,
            accumulated: Duration::ZERO,
        }
    }
}

impl Transport {
    pub(crate) const SPEEDS: [f32; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

    pub(crate) fn state(&self) -> PlayState {
        self.state
    }

    pub(crate) fn set_state(&mut self, state: PlayState) {
        self.state = state;
        self.accumulated = Duration::ZERO;
    }

    pub(crate) fn toggle_breakpoint(&mut self, source_line: SourceLine) {
        if !self.breakpoints.remove(&source_line) {
            self.breakpoints.insert(source_line);
        }
    }

    /// Plays the frames that fall due in `elapsed`, and says how long it is until the next.
    pub(crate) fn advance(
        &mut self,
        loaded: &mut LoadedClip,
        elapsed: Duration,
        mut input: impl FnMut() -> Input,
    ) -> Option<Duration> {
        let period =
            loaded.clip.rate().duration(1).div_f32(self.speed).max(Duration::from_millis(1));
        self.accumulated += elapsed.min(MAX_CATCH_UP.max(period));
        while self.state != PlayState::Paused && self.accumulated >= period {
            self.accumulated -= period;
            if !self.step(loaded, &mut input) || self.is_at_breakpoint(loaded) {
                self.state = PlayState::Paused;
            }
        }
        // A single picture in a loop needs no drawing again.
        let is_still =
            self.state == PlayState::Playing && loaded.run.is_at_end() && loaded.run.frames() == 1;
        (self.state != PlayState::Paused && !is_still).then(|| period - self.accumulated)
    }

    /// Moves on by one frame. False if playing has to stop instead.
    fn step(&self, loaded: &mut LoadedClip, input: impl FnOnce() -> Input) -> bool {
        let run = &mut loaded.run;
        match (self.state, run.is_at_end()) {
            (PlayState::Recording, _) => return run.record(input()),
            (_, false) => run.seek(run.playhead() + 1),
            (_, true) if self.looping => run.seek(0),
            (_, true) => return false,
        }
        true
    }

    fn is_at_breakpoint(&self, loaded: &LoadedClip) -> bool {
        if self.breakpoints.is_empty() {
            return false;
        }
        let playback = loaded.run.now();
        let is_marked = |location: &Location| self.breakpoints.contains(&SourceLine::of(location));
        let commands = playback.lanes().into_iter().flat_map(|lane| lane.ran);
        commands.filter_map(|id| loaded.location_of(id)).any(is_marked)
            || playback.lines_run(None).iter().any(is_marked)
    }
}
