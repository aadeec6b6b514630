//! Which tiles of a background show, and where.

use std::ops::Range;
use std::sync::Arc;

use vblank_core::{Point, Rect, Size};

use crate::field::Palettes;
use crate::field::background::{Colors, Tile};

/// All that a picture of a background depends on.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Request {
    /// The top left corner, in the tiles' coordinates.
    pub(super) origin: Point,
    pub(super) size: Size,
    /// The pixels to a texel, each way.
    pub(super) zoom: i32,
    pub(super) states: [u8; 256],
    /// Of layers 2 and 3.
    pub(super) layers: [LayerPlace; 2],
    pub(super) palettes: Arc<Palettes>,
}

impl Request {
    /// The texels that the picture covers.
    pub(super) fn area(&self) -> Rect {
        let Size { width, height } = self.size;
        let [width, height] = [width, height].map(|side| side.div_ceil(self.zoom as u32));
        Rect::at(self.origin, Size::new(width, height))
    }

    pub(super) fn shows(&self, tile: &Tile) -> bool {
        let is_on = tile.group == 0 || self.states[usize::from(tile.group)] & tile.mask != 0;
        is_on && (tile.blend.is_none() || self.place(tile).shows_blended)
    }

    pub(super) fn place(&self, tile: &Tile) -> LayerPlace {
        match tile.layer {
            2 | 3 => self.layers[usize::from(tile.layer) - 2],
            _ => LayerPlace::stored(tile.depth),
        }
    }

    /// The corners at which a tile shows within the picture.
    pub(super) fn corners(&self, tile: &Tile) -> impl Iterator<Item = Point> + use<> {
        let (area, LayerPlace { shift, wrap, .. }) = (self.area(), self.place(tile));
        let (corner, side) = (tile.corner + shift, Tile::side(tile.layer) as i32);
        repeats(corner.y, wrap[1], area.y - side + 1..area.bottom()).flat_map(move |y| {
            repeats(corner.x, wrap[0], area.x - side + 1..area.right())
                .map(move |x| Point::new(x, y))
        })
    }

    /// The entries of the palettes that a tile can use.
    fn palette(&self, tile: &Tile) -> &[u16] {
        let (Colors::Psx { first } | Colors::Pc { first, .. }) = tile.colors else { return &[] };
        let rest = self.palettes.shown.get(first..).unwrap_or_default();
        &rest[..rest.len().min(256)]
    }

    pub(super) fn draws_alike(&self, other: &Self, tile: &Tile) -> bool {
        match (self.shows(tile), other.shows(tile)) {
            (true, true) => {
                self.place(tile) == other.place(tile) && self.palette(tile) == other.palette(tile)
            }
            (one, other) => one == other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LayerPlace {
    pub(super) depth: u16,
    /// How far its tiles lie from their stored places.
    pub(super) shift: Point,
    /// The distances after which it repeats, or 0.
    pub(super) wrap: [i32; 2],
    pub(super) shows_blended: bool,
}

impl LayerPlace {
    pub(super) const fn stored(depth: u16) -> Self {
        Self { depth, shift: Point::ZERO, wrap: [0; 2], shows_blended: true }
    }
}

/// `place`, or with a `wrap` all its repeats, within `range`. A layer too small to fill a tile
/// does not repeat.
fn repeats(place: i32, wrap: i32, range: Range<i32>) -> impl Iterator<Item = i32> {
    const MIN_WRAP: i32 = 32;
    let (first, end) = match wrap {
        MIN_WRAP.. => (range.start + (place - range.start).rem_euclid(wrap), range.end),
        _ => (place, if range.contains(&place) { place + 1 } else { place }),
    };
    (first..end).step_by(wrap.max(1) as usize)
}
