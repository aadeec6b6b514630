//! Sprites as the Game Boy Advance's object memory holds them.

use alloc::vec::Vec;

use super::sprite::Sprite;

/// A screenful of hardware sprites.
///
/// Boxes wrap at 512 by 256 pixels, each line has a budget of cycles, and sprites blend with what
/// lies behind the layer but never with each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Objects<'art> {
    /// In OAM order: of two with one priority, the earlier is in front.
    pub entries: Vec<Object<'art>>,
    /// How they mix with the backdrop.
    pub blend: BlendRegisters,
}

/// One OAM entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object<'art> {
    /// Its picture and place. The hardware has no tint or opacity, so those are ignored.
    pub sprite: Sprite<'art>,
    /// 0 is in front and 3 at the back.
    pub priority: u8,
    /// `ST_OAM_OBJ_BLEND`.
    pub semi_transparent: bool,
}

/// The colour effect registers, as written. Weights are sixteenths, and act as 16 above that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlendRegisters {
    /// `BLDCNT`.
    pub control: u16,
    /// `EVA`, the sprite's share of a mix.
    pub sprite_weight: u8,
    /// `EVB`, the backdrop's share of a mix.
    pub backdrop_weight: u8,
    /// `EVY`, how far to brighten or darken.
    pub fade: u8,
}
