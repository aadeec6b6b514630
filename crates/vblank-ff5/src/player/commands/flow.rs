//! Showing frames, loops, skips, and waking other motes.

use super::{Flow, MoteContext};
use crate::battle::Side;
use crate::format::{END, HEADER_BYTES, Header};
use crate::player::fault::Cause;
use crate::player::mote::Counter;

const MARK: u8 = 0xFE;

impl Counter {
    pub(super) fn close(&mut self) -> Flow {
        self.passes_left = self.passes_left.wrapping_sub(1);
        if self.passes_left == 0 {
            Flow::Next
        } else {
            Flow::Jump(self.before_body.wrapping_add(1))
        }
    }
}

impl MoteContext<'_> {
    /// The bank is that of the routine being run, which need not be the row's own.
    pub(in crate::player) fn show(&mut self, header: Header, byte: u8) -> Flow {
        let mote = self.mote();
        mote.frame = header.first_frame() + u16::from(byte.wrapping_add(mote.scratch.frame_shift));
        mote.shown = true;
        self.state.display.held = false;
        Flow::Shown
    }

    pub(super) fn end(&mut self) -> Flow {
        let mote = self.mote();
        mote.plays_left = mote.plays_left.saturating_sub(1);
        if mote.plays_left == 0 { Flow::Finish } else { Flow::Jump(HEADER_BYTES) }
    }

    pub(super) fn open_loop(&mut self, passes: u8) -> Counter {
        Counter { passes_left: passes, before_body: self.mote().cursor.wrapping_add(1) }
    }

    pub(super) fn open_frame_loop(&mut self, passes: u8) {
        self.mote().scratch.frame_counter = self.open_loop(passes);
        self.mote().scratch.frame_shift = 0;
    }

    pub(super) fn close_frame_loop(&mut self) -> Flow {
        let scratch = &mut self.mote().scratch;
        let flow = scratch.frame_counter.close();
        scratch.frame_shift =
            if matches!(flow, Flow::Next) { 0 } else { scratch.frame_shift.wrapping_add(1) };
        flow
    }

    pub(super) fn flicker_until_level(&mut self) -> Flow {
        let airborne = self.mote().offset[1] != 0;
        self.mote().picture = u8::from(airborne && self.state.frame_counter & 8 != 0);
        Flow::again_if(airborne)
    }

    pub(super) fn split(&mut self, routine: &[u8]) -> Flow {
        if self.state.attack.side == Side::Enemy {
            self.skip_past(END, routine)
        } else {
            Flow::Next
        }
    }

    pub(super) fn skip_if_missed(&mut self, routine: &[u8]) -> Flow {
        if self.state.attack.missed() { self.skip_past(MARK, routine) } else { Flow::Next }
    }

    /// C1/C75B and C1/C74A search by bytes, so an operand with that value stops it too.
    fn skip_past(&mut self, byte: u8, routine: &[u8]) -> Flow {
        let found =
            (self.mote().cursor..u8::MAX).find(|&at| routine.get(usize::from(at)) == Some(&byte));
        found.map_or(Flow::Fault(Cause::OffTheEnd), |at| Flow::Jump(at + 1))
    }

    pub(super) fn wake(&mut self, mote: u8) {
        if let Some(mote) = self.state.motes.get_mut(usize::from(mote)) {
            mote.active = true;
        }
    }

    pub(super) fn wake_if_target(&mut self, slot: u8) {
        if self.state.attack.reached.get(usize::from(slot)) == Some(&true) {
            self.wake(slot);
        }
    }

    pub(super) fn spawn(&mut self) {
        let away = i16::from(self.random() & 15) - 8;
        let position = self.mote().position.moved([away; 2]);
        if let Some(idle) = self.state.motes[8..].iter_mut().find(|mote| !mote.active) {
            (idle.active, idle.cursor, idle.position) = (true, HEADER_BYTES, position);
        }
    }
}
