//! The top two layers at each pixel of a line.

use super::layers::{Layers, Line, select};
use super::objects::{ObjectLine, rank};
use crate::video::WIDTH;

/// Set in [`Level::layer`] for a semi-transparent sprite.
pub(super) const SEMI_TRANSPARENT: u8 = 1 << 6;

/// The top two layers at each pixel. Layers are pushed from the back to the front.
pub(super) struct Stack {
    pub top: Level,
    pub second: Level,
}

pub(super) struct Level {
    /// Colour numbers, in the palette of the layer.
    pub color: Line,
    /// One bit of [`Layers`], and perhaps [`SEMI_TRANSPARENT`]. It is 0 behind the backdrop.
    pub layer: Line,
}

impl Default for Stack {
    fn default() -> Self {
        let level = |layer: u8| Level { color: [0; _], layer: [layer; _] };
        Self { top: level(Layers::BACKDROP.bits()), second: level(0) }
    }
}

impl Stack {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline(never)] // As a function of its own, it knows that its arrays do not overlap.
    pub(super) fn push_background(&mut self, colors: &Line, layer: u8, allowed: &Line) {
        for x in 0..WIDTH {
            self.push(x, (colors[x] != 0) & (allowed[x] & layer != 0), colors[x], layer);
        }
    }

    #[inline(never)]
    pub(super) fn push_objects(&mut self, line: &ObjectLine, priority: u8, allowed: &Line) {
        let layer = Layers::OBJECTS.bits();
        for (x, allowed) in allowed.iter().enumerate() {
            let shows = (line.tag[x] & !1 == rank(priority)) & (allowed & layer != 0);
            let flag = select(line.tag[x] & 1 == 1, SEMI_TRANSPARENT, 0);
            self.push(x, shows, line.color[x], layer | flag);
        }
    }

    #[inline(always)]
    fn push(&mut self, x: usize, shows: bool, color: u8, layer: u8) {
        let Self { top, second } = self;
        second.color[x] = select(shows, top.color[x], second.color[x]);
        second.layer[x] = select(shows, top.layer[x], second.layer[x]);
        top.color[x] = select(shows, color, top.color[x]);
        top.layer[x] = select(shows, layer, top.layer[x]);
    }
}
