//! One pixel of a line, before it meets the backdrop.

use std::hint::select_unpredictable;

use vblank_core::{Object, Rgba};

use crate::canvas::{bits, from_bits};

/// One pixel of the hardware's line buffer: a colour, a semi-transparency bit, and above that a
/// rank that grows towards the front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(u32);

impl Cell {
    pub(super) const EMPTY: Self = Self(0);
    const SEMI_TRANSPARENT: u32 = 1 << 24;
    const RANK: u32 = 7 << 25;

    pub(super) fn rank_of(object: &Object) -> u32 {
        (4 - u32::from(object.priority & 3)) << 25
    }

    pub(super) fn texel(object: &Object, color: Rgba) -> Self {
        let flag = if object.semi_transparent { Self::SEMI_TRANSPARENT } else { 0 };
        if color.a == 0 {
            Self::EMPTY
        } else {
            Self(bits(color.with_alpha(0)) | flag | Self::rank_of(object))
        }
    }

    pub(super) fn color(self) -> Rgba {
        from_bits(self.0 | bits(Rgba::BLACK))
    }

    /// Its colour, or `backdrop` if it is empty. In whole words and without a branch, to vectorise.
    pub(super) fn plain_over(self, backdrop: Rgba) -> Rgba {
        from_bits(select_unpredictable(self == Self::EMPTY, bits(backdrop), bits(self.color())))
    }

    pub(super) fn is_semi_transparent(self) -> bool {
        self.0 & Self::SEMI_TRANSPARENT != 0
    }

    /// This cell once a sprite of `rank` has passed over it.
    pub(super) fn under(self, texel: Self, rank: u32) -> Self {
        match (self, texel) {
            _ if self.0 >= rank => self,
            (Self::EMPTY, _) => texel,
            // A transparent texel lends its priority to the sprite behind it.
            (_, Self::EMPTY) => Self(self.0 & !Self::RANK | rank),
            _ => texel,
        }
    }
}
