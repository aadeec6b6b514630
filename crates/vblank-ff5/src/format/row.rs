//! A row of the master table.

use serde::{Deserialize, Serialize};

/// A row of the master table: what one effect is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The graphics set in the top three bits, and the index within it in the rest.
    pub graphics: u8,
    /// 0 to 127.
    pub palette: u8,
    /// 0 to 511.
    pub routine: u16,
    /// The code of a [`Special`](crate::Special), 0 to 63.
    pub special: u8,
    /// Plays at slot 0 of the target side, however many targets there are.
    pub once: bool,
    /// Steps the motes in every frame instead of every other one.
    pub fast: bool,
    /// The sound that each mote starts with, or [`Row::NO_SOUND`].
    pub sound: u8,
}

impl Row {
    /// The sound of a silent row.
    pub const NO_SOUND: u8 = 0xFF;
    /// A row past the end of the master table, which only `then` can reach. C1/A847 multiplies the
    /// number by 5 in sixteen bits, and so finds this one in the unused bytes at D8/DFFA.
    pub(crate) const SPARE: u16 = 0xEE36;
    /// The one graphics set whose tiles have sixteen colours.
    pub(crate) const SIXTEEN_COLOR_SET: u8 = 4;

    /// Reads a row as the ROM stores it.
    pub const fn from_bytes([graphics, palette, routine, special, sound]: [u8; 5]) -> Self {
        Self {
            graphics,
            palette: palette & 0x7F,
            routine: u16::from_le_bytes([routine, palette >> 7]),
            special: special & 0x3F,
            once: special & 0x40 != 0,
            fast: special & 0x80 != 0,
            sound,
        }
    }

    /// The row as the ROM stores it.
    pub const fn to_bytes(self) -> [u8; 5] {
        let [routine, ninth_bit] = self.routine.to_le_bytes();
        let special = self.special & 0x3F | (self.once as u8) << 6 | (self.fast as u8) << 7;
        [self.graphics, self.palette & 0x7F | ninth_bit << 7, routine, special, self.sound]
    }

    /// The graphics byte that loads a text's own sheet, which may have sixteen colours.
    pub(crate) const fn graphics_of_sheet(number: u16) -> u8 {
        Self::SIXTEEN_COLOR_SET << 5 | number as u8 & 31
    }

    /// 0 to 7.
    pub(crate) const fn graphics_set(self) -> u8 {
        self.graphics >> 5
    }

    /// Sets 5 to 7 load nothing, and draw with whatever was loaded before.
    pub const fn loads_graphics(self) -> bool {
        self.graphics_set() <= Self::SIXTEEN_COLOR_SET
    }
}
