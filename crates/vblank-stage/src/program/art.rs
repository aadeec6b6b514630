//! Sprite frames, named runs of them, and their other colours.

use alloc::{collections::BTreeMap, vec::Vec};

use vblank_core::{Point, Rect, Size};

use super::{op::BoxKind, table::Id};
use crate::problem::Span;

/// One frame of art. Its origin, boxes and hotspots count from its top left corner.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpriteFrame {
    /// The art that made it, and its number there.
    pub art: Id,
    pub number: u32,
    /// The sprite frame that it is a copy of, or else itself.
    pub original: u32,
    pub image: u32,
    pub region: Rect,
    /// Where the pixels of `region` lie in a frame of `size`, whose transparent border may be trimmed.
    pub trim: Point,
    pub size: Size,
    /// The point that lies on the owner's position.
    pub origin: Point,
    /// The same point of the mirrored and flipped picture, where it is not the mirror image.
    pub back: Option<Point>,
    pub boxes: Vec<FrameBox>,
    pub hotspots: Vec<Hotspot>,
    /// The events that showing it emits.
    pub events: Vec<Id>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "adapter"), allow(dead_code))]
pub(crate) struct FrameBox {
    pub kind: BoxKind,
    pub rect: Rect,
    /// The value of its name, or 0.
    pub name: i32,
    /// Its four numbers, if the script writes them out.
    pub written: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "adapter"), allow(dead_code))]
pub(crate) struct Hotspot {
    pub name: Id,
    pub at: Point,
    /// Its two numbers, if the script writes them out.
    pub written: Option<Span>,
}

impl SpriteFrame {
    #[inline]
    pub(crate) fn far_corner(&self) -> Point {
        Point::new(self.size.width as i32, self.size.height as i32)
    }

    pub(crate) fn has_boxes(&self) -> bool {
        !self.boxes.is_empty()
    }

    pub(crate) fn hotspot(&self, name: Id) -> Option<Point> {
        self.hotspots.iter().find(|hotspot| hotspot.name == name).map(|hotspot| hotspot.at)
    }

    pub(crate) fn add_box(&mut self, new: FrameBox) {
        self.boxes.retain(|old| (old.kind, new.kind) != (BoxKind::Bounds, BoxKind::Bounds));
        self.boxes.push(new);
    }

    pub(crate) fn add_hotspot(&mut self, new: Hotspot) {
        self.hotspots.retain(|old| old.name != new.name);
        self.hotspots.push(new);
    }
}

/// A frame of some art, with its time if the file gives one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub sprite: u32,
    pub milliseconds: Option<u32>,
    /// What [`count_ticks`] made of that.
    pub ticks: Option<u16>,
}

/// Rounds the time at which each frame ends, and not each duration, whose errors would add up.
pub(crate) fn count_ticks(cells: &mut [Cell]) {
    let (mut milliseconds, mut ticks) = (0, 0);
    for cell in cells {
        cell.ticks = cell.milliseconds.map(|duration| {
            milliseconds += u64::from(duration);
            let own =
                ((milliseconds * 60 + 500) / 1000).saturating_sub(ticks).clamp(1, u16::MAX.into());
            ticks += own;
            own as u16
        });
    }
}

/// What `show` names: a sheet, an Aseprite layer or tag, or a single sprite.
pub(crate) type Art = Vec<Cell>;

/// Some art in other colours. The sheets are recoloured as the script loads, so a host needs no shader.
#[derive(Debug, Default)]
pub(crate) struct Palette {
    /// The recoloured sheet for each [`SpriteFrame::original`].
    pub images: BTreeMap<u32, u32>,
}
