//! Sprite frames, and named runs of them.

use alloc::vec::Vec;

use vblank_core::{Point, Rect};

use super::{op::BoxKind, table::Id};

/// One frame of art. Boxes and hotspots count from the top left corner of its picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpriteFrame {
    /// The art that made it, and its number there.
    pub art: Id,
    pub number: u32,
    pub image: u32,
    pub region: Rect,
    /// The point of the picture that lies on the owner's position.
    pub origin: Point,
    /// The same point of the mirrored and flipped picture, where it is not the mirror image.
    pub back: Option<Point>,
    pub boxes: Vec<(BoxKind, Rect)>,
    pub hotspots: Vec<(Id, Point)>,
}

impl SpriteFrame {
    #[inline]
    pub(crate) fn far_corner(&self) -> Point {
        Point::new(self.region.width as i32, self.region.height as i32)
    }

    pub(crate) fn has_boxes(&self) -> bool {
        !self.boxes.is_empty()
    }

    pub(crate) fn add_box(&mut self, kind: BoxKind, rect: Rect) {
        self.boxes.retain(|&(other, _)| (kind, other) != (BoxKind::Bounds, BoxKind::Bounds));
        self.boxes.push((kind, rect));
    }

    pub(crate) fn add_hotspot(&mut self, name: Id, point: Point) {
        self.hotspots.retain(|&(other, _)| other != name);
        self.hotspots.push((name, point));
    }
}

/// A frame of some art, with its time if the file gives one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub sprite: u32,
    pub ticks: Option<u16>,
}

/// What `show` names: a sheet, an Aseprite layer or tag, or a single sprite.
pub(crate) type Art = Vec<Cell>;
