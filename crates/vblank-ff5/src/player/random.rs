//! The game's random numbers: a table that is read in order.

use serde::{Deserialize, Serialize};

use crate::format::Tables;

/// The place in the table. Motes and the shake draw from the same stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Random(pub u8);

impl Random {
    pub(crate) fn draw(&mut self, tables: &Tables) -> u8 {
        let byte = tables.random[usize::from(self.0)];
        self.0 = self.0.wrapping_add(1);
        byte
    }

    pub(crate) fn below(&mut self, bound: u8, tables: &Tables) -> u8 {
        ((u16::from(bound) * u16::from(self.draw(tables))) >> 8) as u8
    }
}
