//! What the user does with the playhead.

use std::time::Duration;

use vblank_system::Input;

use super::Session;
use crate::player::PlayState;

impl Session {
    /// Pauses on a frame.
    pub(crate) fn go_to(&mut self, frame: u32) {
        self.transport.set_state(PlayState::Paused);
        self.loaded.iter_mut().for_each(|loaded| loaded.run.seek(frame));
    }

    pub(crate) fn step(&mut self, by: i32) {
        let playhead = self.loaded.as_ref().map_or(0, |loaded| loaded.run.playhead());
        self.go_to(playhead.saturating_add_signed(by));
    }

    pub(crate) fn play_or_pause(&mut self) {
        if self.transport.state() != PlayState::Paused {
            return self.transport.set_state(PlayState::Paused);
        } else if self.loaded.as_ref().is_some_and(|loaded| loaded.run.is_at_end()) {
            self.go_to(0);
        }
        self.transport.set_state(PlayState::Playing);
    }

    /// Records the user's keys from the playhead, or from the start if the setup moved the player.
    pub(crate) fn take_control(&mut self) {
        let Some(loaded) = &self.loaded else { return };
        let hands_off = loaded.clip.hands_off(self.setup.clone());
        if hands_off != self.setup {
            self.setup = hands_off;
            self.restart();
        }
        self.transport.set_state(PlayState::Recording);
    }

    /// Sets one of the playback's variables, which takes a recorded frame.
    pub(crate) fn set_variable(&mut self, name: String, value: i32) {
        self.take_control();
        self.transport.set_state(PlayState::Paused);
        let input = Input { set: [(name, value)].into(), ..Input::default() };
        self.loaded.as_mut().map(|loaded| loaded.run.record(input));
    }

    /// Lets time pass, and says how long it is until the next frame.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        input: impl FnMut() -> Input,
    ) -> Option<Duration> {
        let loaded = self.loaded.as_mut().filter(|_| !self.is_restarting)?;
        self.transport.advance(loaded, elapsed, input)
    }
}
