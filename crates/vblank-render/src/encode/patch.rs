//! The part of a frame that is new. An animation stores only that.

use std::ops::Range;

use vblank_core::{Rect, Rgba};

use crate::Canvas;
use crate::canvas::{bits, from_bits, magnify_row};

/// Of each row that differs, the pixels from the first difference to the last.
pub(super) struct Patch {
    /// The box round them. It is never empty, since a frame of a file cannot be.
    pub area: Rect,
    /// One row's after another, and transparent where the old frame shows through.
    pub pixels: Vec<Rgba>,
    rows: Vec<(i32, Range<usize>)>,
}

impl Patch {
    /// All of `frame` within `area`.
    pub(super) fn copy(frame: &Canvas, area: Rect) -> Self {
        let columns = area.x as usize..area.right() as usize;
        let mut pixels = Vec::with_capacity(area.size().area());
        (area.y..area.bottom()).for_each(|y| pixels.extend(&frame.row(y)[columns.clone()]));
        Self { area, pixels, rows: (area.y..area.bottom()).map(|y| (y, columns.clone())).collect() }
    }

    /// What turns `shown` into `frame`, when laid over it.
    pub(super) fn between(shown: &Canvas, frame: &Canvas) -> Self {
        let rows: Vec<_> = frame.changed_rows(shown).collect();
        let mut pixels = Vec::with_capacity(rows.iter().map(|(_, columns)| columns.len()).sum());
        for (y, columns) in &rows {
            let pairs = frame.row(*y)[columns.clone()].iter().zip(&shown.row(*y)[columns.clone()]);
            let pairs = pairs.map(|(&new, &old)| (bits(new), bits(old)));
            pixels.extend(pairs.map(|(new, old)| from_bits(if new == old { 0 } else { new })));
        }
        let area = Canvas::box_round(rows.iter().cloned());
        Self { area: if area.is_empty() { Rect::new(0, 0, 1, 1) } else { area }, pixels, rows }
    }

    /// The whole box, `zoom` times as large, given a sample for each of [`Patch::pixels`]. The
    /// rest of it is zero.
    pub(super) fn lay_out<T: Copy + Default>(&self, mut samples: &[T], zoom: u32) -> Vec<T> {
        let (zoom, width) = (zoom as usize, (self.area.width * zoom) as usize);
        let mut picture = vec![T::default(); self.area.size().area() * zoom * zoom];
        for (y, columns) in &self.rows {
            let row;
            (row, samples) = samples.split_at(columns.len());
            let (down, across) = ((y - self.area.y) as usize, columns.start - self.area.x as usize);
            magnify_row(row, zoom, &mut picture[(down * width + across) * zoom..], width);
        }
        picture
    }
}
