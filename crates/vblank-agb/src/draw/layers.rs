//! The layers of the picture.

use crate::video::WIDTH;

/// A byte for each pixel of a line.
pub(super) type Line = [u8; WIDTH];

bitflags::bitflags! {
    /// Layers of the picture, in the bits that `BLDCNT` gives them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Layers: u8 {
        /// Background 0.
        const BG0 = 1;
        /// Background 1.
        const BG1 = 1 << 1;
        /// Background 2.
        const BG2 = 1 << 2;
        /// Background 3.
        const BG3 = 1 << 3;
        /// All the sprites.
        const OBJECTS = 1 << 4;
        /// The colour behind everything.
        const BACKDROP = 1 << 5;
    }
}

/// `if condition { yes } else { no }` in bit operations, which keeps a loop vectorised.
#[inline(always)]
pub(super) fn select(condition: bool, yes: u8, no: u8) -> u8 {
    let mask = (condition as u8).wrapping_neg();
    yes & mask | no & !mask
}
