//! `struct OamData`.

use serde::{Deserialize, Serialize};
use vblank_core::{Flip, Size};

/// Whether a sprite has a matrix, and how large its box is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AffineMode {
    /// `ST_OAM_AFFINE_OFF`: it can only be flipped.
    #[default]
    Off,
    /// `ST_OAM_AFFINE_NORMAL`: whatever leaves its own box is cut off.
    Normal,
    /// `ST_OAM_AFFINE_ERASE`: it is hidden.
    Erase,
    /// `ST_OAM_AFFINE_DOUBLE`: its box is twice as wide and high.
    Double,
}

impl AffineMode {
    /// Whether the affine channel runs.
    pub const fn is_affine(self) -> bool {
        matches!(self, Self::Normal | Self::Double)
    }

    /// The constant that selects it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Off => "ST_OAM_AFFINE_OFF",
            Self::Normal => "ST_OAM_AFFINE_NORMAL",
            Self::Erase => "ST_OAM_AFFINE_ERASE",
            Self::Double => "ST_OAM_AFFINE_DOUBLE",
        }
    }
}

/// The attributes of a hardware sprite that decide how it plays and looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Oam {
    /// Its width and height.
    pub size: Size,
    /// Whether it has a matrix.
    pub affine_mode: AffineMode,
    /// The flips that it starts with, unless it is affine.
    pub flip: Flip,
    /// Whether a pixel has eight bits instead of four.
    pub has_256_colors: bool,
    /// `ST_OAM_OBJ_BLEND`.
    pub semi_transparent: bool,
}

impl Oam {
    /// An opaque sprite of 16 colours.
    pub const fn new(size: Size, affine_mode: AffineMode) -> Self {
        Self { size, affine_mode, flip: Flip::NONE, has_256_colors: false, semi_transparent: false }
    }

    /// The size that the `shape` and `size` fields select, if the hardware has it.
    pub fn size_of(shape: u8, size: u8) -> Option<Size> {
        const SQUARE: [(u32, u32); 4] = [(8, 8), (16, 16), (32, 32), (64, 64)];
        const WIDE: [(u32, u32); 4] = [(16, 8), (32, 8), (32, 16), (64, 32)];
        let &(long, short) =
            [SQUARE, WIDE, WIDE].get(usize::from(shape))?.get(usize::from(size))?;
        Some(if shape == 2 { Size::new(short, long) } else { Size::new(long, short) })
    }

    /// The size that is written like `32x16`, if the hardware has it.
    pub fn size_named(name: &str) -> Option<Size> {
        let (width, height) = name.split_once(['x', 'X'])?;
        Some(Size::new(width.parse().ok()?, height.parse().ok()?))
            .filter(|&size| Self::has_size(size))
    }

    /// Whether the hardware has sprites of this size.
    pub fn has_size(size: Size) -> bool {
        (0..12).any(|number| Self::size_of(number / 4, number % 4) == Some(size))
    }

    /// The bytes of tiles that one image takes.
    pub const fn image_bytes(self) -> usize {
        if self.has_256_colors { self.size.area() } else { self.size.area() / 2 }
    }
}
