//! The passing of time: playing, looping, breakpoints and steering.

use std::collections::HashSet;
use std::time::Duration;

use vblank_system::Input;

use super::take::{Spot, Take};

/// After a stall, such as a hidden window, no more than this much is made up for.
const LONGEST_GAP: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Paused,
    Playing,
    /// Playing with the user's keys, which are recorded.
    Steering,
}

pub(crate) struct Transport {
    pub looping: bool,
    pub speed: f32,
    pub breakpoints: HashSet<Spot>,
    motion: Motion,
    /// Time that has passed and is not yet a whole frame.
    owed: Duration,
}

impl Default for Transport {
    fn default() -> Self {
        let breakpoints = HashSet::new();
        Self {
            looping: true,
            speed: 1.0,
            breakpoints,
            motion: Motion::Playing,
            owed: Duration::ZERO,
        }
    }
}

impl Transport {
    pub(crate) const SPEEDS: [f32; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

    pub(crate) fn motion(&self) -> Motion {
        self.motion
    }

    pub(crate) fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
        self.owed = Duration::ZERO;
    }

    pub(crate) fn toggle_breakpoint(&mut self, spot: Spot) {
        if !self.breakpoints.remove(&spot) {
            self.breakpoints.insert(spot);
        }
    }

    /// Plays the frames that fall due in `elapsed`, and says how long it is until the next.
    pub(crate) fn advance(
        &mut self,
        take: &mut Take,
        elapsed: Duration,
        mut input: impl FnMut() -> Input,
    ) -> Option<Duration> {
        let period = take.clip.rate().duration(1).div_f32(self.speed).max(Duration::from_millis(1));
        self.owed += elapsed.min(LONGEST_GAP.max(period));
        while self.motion != Motion::Paused && self.owed >= period {
            self.owed -= period;
            if !self.step(take, &mut input) || self.is_at_breakpoint(take) {
                self.motion = Motion::Paused;
            }
        }
        // A single picture in a loop needs no drawing again.
        let is_still = self.motion == Motion::Playing && take.run.frames() == 1;
        (self.motion != Motion::Paused && !is_still).then(|| period - self.owed)
    }

    fn step(&self, take: &mut Take, input: impl FnOnce() -> Input) -> bool {
        let run = &mut take.run;
        match (self.motion, run.is_at_end()) {
            (Motion::Steering, _) => return run.record(input()),
            (_, false) => run.seek(run.playhead() + 1),
            (_, true) if self.looping => run.seek(0),
            (_, true) => return false,
        }
        true
    }

    fn is_at_breakpoint(&self, take: &Take) -> bool {
        let is_marked =
            |id| take.location_of(id).is_some_and(|at| self.breakpoints.contains(&Spot::of(at)));
        !self.breakpoints.is_empty()
            && take.run.now().lanes().into_iter().flat_map(|lane| lane.ran).any(is_marked)
    }
}
