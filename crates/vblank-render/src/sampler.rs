//! Which texel of a sprite each screen pixel shows.

use std::ops::Range;

use vblank_core::{Matrix, Pixels, Point, Rect, Rgba, Sprite};

/// A sprite's mapping from screen pixels to texels.
pub(crate) struct Sampler {
    /// The screen pixel from which both axes count.
    pivot: Point,
    u: Axis,
    v: Axis,
    sheet_width: usize,
}

/// One coordinate of the sheet as a linear function of the screen position, in 256ths of a texel.
struct Axis {
    at_pivot: i64,
    per_column: i64,
    per_row: i64,
    valid: Range<i64>,
}

/// The pixels of one screen line that show a sprite.
pub(crate) struct Span {
    pub columns: Range<usize>,
    u: i64,
    v: i64,
}

impl Sampler {
    pub(crate) fn new(sprite: &Sprite) -> Self {
        let (Matrix { pa, pb, pc, pd }, pivot) =
            sprite.transform.map_or((Matrix::IDENTITY, Point::ZERO), |transform| {
                (transform.matrix, transform.pivot)
            });
        let region = sprite.region;
        let valid = region.intersection(Rect::from(sprite.image.size()));
        Self {
            pivot: sprite.position + pivot,
            u: Axis::new(
                pivot.x,
                [pa, pb],
                region.x..region.right(),
                sprite.flip.horizontal,
                valid.x..valid.right(),
            ),
            v: Axis::new(
                pivot.y,
                [pc, pd],
                region.y..region.bottom(),
                sprite.flip.vertical,
                valid.y..valid.bottom(),
            ),
            sheet_width: sprite.image.size().width as usize,
        }
    }

    /// Those of `columns` on line `y` that fall on the texture, so that no pixel needs a test of its own.
    #[inline]
    pub(crate) fn span(&self, y: i32, columns: Range<i32>) -> Option<Span> {
        let dy = i64::from(y) - i64::from(self.pivot.y);
        let left = -i64::from(self.pivot.x);
        let (u, v) = (self.u.at(left, dy), self.v.at(left, dy));
        let columns = self.v.clip(v, self.u.clip(u, columns.start.into()..columns.end.into()));
        (!columns.is_empty()).then(|| Span {
            columns: columns.start as usize..columns.end as usize,
            u: u + self.u.per_column * columns.start,
            v: v + self.v.per_column * columns.start,
        })
    }

    /// Hands `paint` each pixel of `span` in `line`, with its texel of `sheet`.
    #[inline]
    pub(crate) fn paint<T: Copy, P>(
        &self,
        span: Span,
        sheet: &[T],
        line: &mut [P],
        paint: impl Fn(&mut P, T),
    ) {
        let Span { columns, mut u, mut v } = span;
        let line = &mut line[columns];
        let texel = |u: i64, v: i64| (v >> 8) as usize * self.sheet_width + (u >> 8) as usize;
        if (self.u.per_column, self.v.per_column) == (256, 0) {
            return line
                .iter_mut()
                .zip(&sheet[texel(u, v)..])
                .for_each(|(pixel, &texel)| paint(pixel, texel));
        }
        for pixel in line {
            paint(pixel, sheet[texel(u, v)]);
            u += self.u.per_column;
            v += self.v.per_column;
        }
    }
}

impl Axis {
    fn new(
        pivot: i32,
        steps: [i16; 2],
        region: Range<i32>,
        flipped: bool,
        valid: Range<i32>,
    ) -> Self {
        let fixed = |texels: i32| i64::from(texels) << 8;
        let [per_column, per_row] = steps.map(i64::from);
        let valid = fixed(valid.start)..fixed(valid.end);
        if flipped {
            Self {
                at_pivot: fixed(region.end) - 1 - fixed(pivot),
                per_column: -per_column,
                per_row: -per_row,
                valid,
            }
        } else {
            Self { at_pivot: fixed(region.start) + fixed(pivot), per_column, per_row, valid }
        }
    }

    fn at(&self, dx: i64, dy: i64) -> i64 {
        self.at_pivot + self.per_column * dx + self.per_row * dy
    }

    /// Those of `columns` where the coordinate is valid, given its value at column 0.
    #[inline]
    fn clip(&self, at_zero: i64, columns: Range<i64>) -> Range<i64> {
        let (to_first, to_last) = (self.valid.start - at_zero, self.valid.end - 1 - at_zero);
        let (low, high, step) = match self.per_column {
            0 if self.valid.contains(&at_zero) => return columns,
            0 => return 0..0,
            step @ 1.. => (to_first, to_last, step),
            step => (-to_last, -to_first, -step),
        };
        columns.start.max(-(-low).div_euclid(step))..columns.end.min(high.div_euclid(step) + 1)
    }
}

/// What each colour number of a sprite becomes. One that its palette lacks is transparent.
pub(crate) fn color_table(sprite: &Sprite, convert: impl Fn(Rgba) -> Rgba) -> [Rgba; 256] {
    let palette = match (&sprite.palette, sprite.image.pixels()) {
        (Some(palette), _) => &palette[..],
        (None, Pixels::Indexed { palette, .. }) => palette,
        (None, Pixels::Rgba(_)) => &[],
    };
    let mut table = [Rgba::TRANSPARENT; 256];
    table.iter_mut().zip(palette).for_each(|(entry, &color)| *entry = convert(color));
    table
}
