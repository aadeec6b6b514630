//! The three bytes that open a routine.

use core::fmt;

use serde::{Deserialize, Serialize};

pub(crate) const HEADER_BYTES: u8 = 3;

/// The size of a mote in cells of 16 by 16 pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    /// Cells across.
    pub width: u8,
    /// Cells down.
    pub height: u8,
}

impl Shape {
    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Where a mote starts, relative to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Feet,
    Center,
    Top,
    Above,
    /// The middle of the field, wherever the target is.
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header(pub [u8; 3]);

impl Header {
    /// An index into the shape table.
    pub(crate) const fn shape(self) -> u8 {
        self.0[0] & 0x3F
    }

    /// The ticks for which each frame shows.
    pub(crate) const fn period(self) -> u8 {
        (self.0[1] >> 4) + 1
    }

    /// How many times the body plays.
    pub(crate) const fn plays(self) -> u8 {
        (self.0[1] & 15) + 1
    }

    pub(crate) const fn anchor(self) -> Anchor {
        match self.0[2] >> 5 {
            0 => Anchor::Feet,
            1 => Anchor::Center,
            2 => Anchor::Top,
            3 => Anchor::Above,
            _ => Anchor::Field,
        }
    }

    /// The frame that the body byte 00 shows.
    pub(crate) const fn first_frame(self) -> u16 {
        128 * (self.0[2] & 31) as u16
    }
}
