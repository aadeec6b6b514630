//! The palettes that an effect has loaded, and how far each has been rotated.

use serde::{Deserialize, Serialize};

/// The palettes in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Palettes {
    /// The palette that motes are drawn with.
    pub main: u8,
    /// How many places its colours 1 to 7 have moved up, 0 to 6.
    pub rotation: u8,
    /// The palette of motes that have asked for the second one.
    pub alt: u8,
    /// The mask palette, 0 to 15.
    pub mask: u8,
    /// How many places its colours 1 to 8 have moved up, 0 to 7.
    pub mask_rotation: u8,
    pub(crate) mask_loaded: bool,
    pub(crate) mask_cycles: bool,
    /// C1/DC04 counts the calls in a byte and loads when it is 0, so call 257 loads again.
    pub(crate) alt_calls: u8,
}

impl Palettes {
    pub(crate) fn load_row(&mut self, palette: u8) {
        (self.main, self.alt, self.rotation) = (palette, palette, 0);
    }

    pub(crate) fn rotate(&mut self, places: u8) {
        self.rotation = (self.rotation % 7 + places) % 7;
    }

    pub(crate) fn request_alt(&mut self, palette: u8) {
        if self.alt_calls == 0 {
            self.alt = palette;
        }
        self.alt_calls = self.alt_calls.wrapping_add(1);
    }

    pub(crate) fn request_mask(&mut self, operand: u8) {
        if !self.mask_loaded {
            (self.mask, self.mask_rotation, self.mask_loaded) = (operand >> 3 & 15, 0, true);
        }
    }

    pub(crate) fn vblank(&mut self, frame_counter: u8) {
        if self.mask_cycles && frame_counter & 3 == 0 {
            self.mask_rotation = self.mask_rotation.wrapping_add(1) & 7;
        }
    }
}
