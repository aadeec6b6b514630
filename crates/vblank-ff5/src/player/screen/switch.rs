//! How motes share a screen effect.

use serde::{Deserialize, Serialize};

/// The first mote to switch an effect on fixes its operand; it runs until all who did have left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Switch {
    /// A bit for each mote number, modulo 8.
    owners: u8,
    pub operand: u8,
    /// Counts the vblanks in which the effect has run.
    pub clock: u8,
}

/// What a call did to a [`Switch`]. Switching off an effect that is not on does both.
pub(super) struct Change {
    pub reset: bool,
    pub stopped: bool,
}

impl Switch {
    pub(crate) fn is_on(self) -> bool {
        self.owners != 0
    }

    pub(super) fn set(&mut self, mote: u8, operand: u8, on: bool) -> Change {
        let reset = !self.is_on();
        if reset {
            self.operand = operand;
        }
        let owner = 1 << (mote & 7);
        self.owners = if on { self.owners | owner } else { self.owners & !owner };
        Change { reset, stopped: !self.is_on() }
    }

    /// The count for this vblank, if the effect is on.
    pub(super) fn tick(&mut self) -> Option<u8> {
        let now = self.is_on().then_some(self.clock)?;
        self.clock = now.wrapping_add(1);
        Some(now)
    }

    pub(super) fn has(self, bit: u8) -> bool {
        self.operand & bit != 0
    }

    /// Whether a blink is lit. One that does not repeat clears the operand once it goes dark.
    pub(super) fn blink(&mut self, clock: u8) -> bool {
        let lit = clock & if self.has(FAST) { 2 } else { 4 } == 0;
        if !lit && !self.has(REPEAT) {
            self.operand = 0;
        }
        lit
    }

    pub(super) fn strength(self) -> u8 {
        self.operand >> 2 & 7
    }

    pub(super) fn speed(self) -> u8 {
        self.operand >> 5 & 3
    }

    /// In C1/D8BF and C1/D8D1, a strength above 7 spills into the other fields.
    pub(crate) fn set_strength(&mut self, strength: u8) {
        self.operand = self.operand & 0xE3 | strength << 2;
    }
}

pub(super) const FAST: u8 = 0x08;
const REPEAT: u8 = 0x80;
