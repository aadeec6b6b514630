//! The oscillators behind every ring, burst and swing.

use serde::{Deserialize, Serialize};

use crate::format::Tables;

/// A point on an ellipse, x first. The game has 64, shared by all motes and never cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Oscillator {
    pub radius: [u8; 2],
    pub phase: [u8; 2],
    pub speed: i8,
}

impl Oscillator {
    pub(crate) fn point(&self, tables: &Tables) -> [i8; 2] {
        [0, 1].map(|axis| tables.half_sine(self.phase[axis], self.radius[axis].wrapping_mul(2)))
    }

    /// Sets the phases a quarter turn apart, which makes a circle.
    pub(crate) fn face(&mut self, phase: u8) {
        self.phase = [phase, phase.wrapping_add(64)];
    }

    pub(crate) fn spin(&mut self, by: i8) {
        self.phase = self.phase.map(|phase| phase.wrapping_add_signed(by));
    }

    pub(crate) fn grow(&mut self) {
        self.radius = self.radius.map(|radius| radius.wrapping_add_signed(self.speed));
    }
}

/// All 64, in two halves because serde stops at arrays of 32.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Oscillators([[Oscillator; 32]; 2]);

impl Oscillators {
    /// Sets them as some earlier effect might have left them.
    pub(crate) fn leave_used(&mut self) {
        self.0 = [[Oscillator { radius: [20, 20], phase: [40, 104], speed: 4 }; 32]; 2];
    }

    pub(crate) fn get(&mut self, number: u8) -> &mut Oscillator {
        &mut self.0.as_flattened_mut()[usize::from(number & 63)]
    }
}
