//! Moves of a fixed length across the screen. Each ends when the mote's step reaches a number.

use super::{Flow, MoteContext};

impl MoteContext<'_> {
    /// Moves, and counts a step unless that was the last.
    pub(super) fn sweep(&mut self, by: [i16; 2], last_step: u8) -> bool {
        let mote = self.mote();
        mote.position = mote.position.moved(by);
        let goes_on = mote.step != last_step;
        if goes_on {
            mote.take_step();
        }
        goes_on
    }

    pub(super) fn dive(&mut self) -> Flow {
        self.bob(16);
        Flow::again_if(self.sweep([-8, 8], 36))
    }

    pub(super) fn cross(&mut self, last_step: u8) -> Flow {
        let picture = self.mote().step >> 2 & 1;
        let goes_on = self.sweep([-4, 0], last_step);
        self.mote().picture = if goes_on { picture } else { 0 };
        Flow::again_if(goes_on)
    }

    pub(super) fn cross_waking(&mut self, ahead: u8) -> Flow {
        if self.mote().step == 64 {
            self.wake(self.index + ahead);
        }
        self.cross(128)
    }

    pub(super) fn glide_left(&mut self) -> Flow {
        self.sweep_and_reset([-4, 2])
    }

    pub(super) fn swoop_down(&mut self) -> Flow {
        let mote = self.mote();
        match mote.step {
            16 => mote.picture = 1,
            40 => mote.picture = 0,
            _ => {}
        }
        self.sweep_and_reset([-4, 4])
    }

    pub(super) fn swoop_up(&mut self) -> Flow {
        if self.mote().step == 4 {
            self.mote().picture = 1;
        }
        self.sweep_and_reset([-4, -4])
    }

    fn sweep_and_reset(&mut self, by: [i16; 2]) -> Flow {
        let goes_on = self.sweep(by, 40);
        if !goes_on {
            self.mote().step = 0;
        }
        Flow::again_if(goes_on)
    }
}
