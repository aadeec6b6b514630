//! Command 81: changes to the backdrop's own palette.

use serde::{Deserialize, Serialize};

use super::switch::{FAST, Switch};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Backdrop {
    pub switch: Switch,
    level: u8,
    pub white: bool,
    /// 0 to 32. Only at 32 does a full blue go out.
    pub darkness: u8,
    /// How many places colours 1 to 15 have moved down.
    pub rotation: u8,
}

impl Backdrop {
    pub(crate) fn command(&mut self, mote: u8, operand: u8) {
        let change = self.switch.set(mote, operand, operand & 7 != 0);
        if change.reset {
            (self.switch.clock, self.level) = (0, 32);
        }
        if change.stopped {
            self.switch.operand = 0;
            self.restore();
        }
    }

    pub(super) fn is_fast(&self) -> bool {
        self.switch.has(FAST)
    }

    pub(super) fn step(&mut self) {
        let Some(clock) = self.switch.tick() else { return };
        let due = clock & if self.is_fast() { 1 } else { 3 } == 0;
        match self.switch.operand & 7 {
            0 => self.restore(),
            1 if self.switch.blink(clock) => self.white = true,
            1 => self.restore(),
            2 if due => self.rotation = (self.rotation % 15 + 1) % 15,
            3 if due && self.level != 0 => self.darken(self.level.min(32)),
            4 | 5 if due && self.level != 26 => self.darken(32u8.wrapping_sub(self.level)),
            _ => {}
        }
    }

    fn darken(&mut self, darkness: u8) {
        (self.darkness, self.level) = (darkness, self.level.wrapping_sub(1));
    }

    fn restore(&mut self) {
        (self.white, self.darkness, self.rotation) = (false, 0, 0);
    }
}
