//! A field's picture: tiles in four layers.

use alloc::vec::Vec;

use vblank_core::{Point, Rect, Size};

/// The depth of layer 0, behind everything.
pub(crate) const FARTHEST: u16 = 4095;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Background {
    /// In the order of the file.
    pub(crate) tiles: Vec<Tile>,
    /// One palette of 256 colours after another.
    pub(crate) palettes: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    /// 0 and 1 move with the view, and 2 and 3 by themselves.
    pub(crate) layer: u8,
    pub(crate) corner: Point,
    /// A quarter of its distance from the eye. Only layer 1 has its own.
    pub(crate) depth: u16,
    /// Unless this is 0, the tile shows only while the group has a state of `mask` on.
    pub(crate) group: u8,
    pub(crate) mask: u8,
    pub(crate) blend: Option<Blend>,
    pub(crate) colors: Colors,
    /// Row by row.
    pub(crate) texels: Vec<u16>,
}

/// What a tile's texels stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colors {
    /// Colours, of which 0 is clear.
    Direct,
    /// Indices from this colour of the palettes on. Colour 0 is clear.
    Psx { first: usize },
    /// Likewise, but index 0 is clear if `keyed`, and colour 0 shows the palette's first colour.
    Pc { first: usize, keyed: bool },
}

/// How a tile mixes with what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    Average,
    Add,
    Subtract,
    AddQuarter,
}

impl Blend {
    pub(crate) fn from_mode(mode: u16) -> Self {
        [Self::Average, Self::Add, Self::Subtract, Self::AddQuarter][usize::from(mode & 3)]
    }

    pub(crate) fn mix(self, behind: u8, front: u8) -> u8 {
        match self {
            Self::Average => behind.midpoint(front),
            Self::Add => behind.saturating_add(front),
            Self::Subtract => behind.saturating_sub(front),
            Self::AddQuarter => behind.saturating_add(front / 4),
        }
    }
}

impl Tile {
    /// The width and height of the tiles of a layer.
    pub(crate) fn side(layer: u8) -> usize {
        if layer < 2 { 16 } else { 32 }
    }

    pub(crate) fn area(&self) -> Rect {
        let side = Self::side(self.layer) as u32;
        Rect::at(self.corner, Size::new(side, side))
    }

    /// The colour of one of its texels, or `None` where it is clear.
    pub(crate) fn color(&self, texel: u16, palettes: &[u16]) -> Option<u16> {
        let entry = |first: usize, index: u16| palettes.get(first + usize::from(index)).copied();
        match self.colors {
            Colors::Direct => Some(texel).filter(|&color| color != 0),
            Colors::Psx { first } => entry(first, texel).filter(|&color| color != 0),
            Colors::Pc { keyed: true, .. } if texel == 0 => None,
            Colors::Pc { first, .. } => {
                entry(first, texel).filter(|&color| color != 0).or(entry(first, 0))
            }
        }
    }
}

impl Background {
    /// The box round all its tiles.
    pub(crate) fn bounds(&self) -> Rect {
        self.tiles.iter().fold(Rect::default(), |bounds, tile| bounds.union(tile.area()))
    }
}
