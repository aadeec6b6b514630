//! Sprites under the Game Boy Advance's rules, as mGBA follows them: a line at a time.

mod blend;
mod cell;

use std::hint::select_unpredictable;
use std::ops::Range;

use vblank_core::{Object, Objects, Pixels, Point, Rect, Size};

use self::blend::Blend;
use self::cell::Cell;
use crate::Canvas;
use crate::sampler::{Sampler, color_table};

/// OAM positions wrap here.
const WORLD: Size = Size::new(512, 256);
const CYCLES_A_LINE: i32 = 1210;

pub(crate) fn draw(canvas: &mut Canvas, objects: &Objects) {
    let screen = canvas.area();
    let placed: Vec<Placed> =
        objects.entries.iter().flat_map(|it| Placed::all(it, screen)).collect();
    let blend = Blend::new(objects.blend);
    // Games sort their sprites, and then the first to claim a pixel keeps it.
    let is_sorted = placed.is_sorted_by_key(|it| it.object.priority & 3);
    let mut line = vec![Cell::EMPTY; screen.width as usize];
    for y in 0..screen.bottom() {
        let mut cycles_left = CYCLES_A_LINE;
        for sprite in placed.iter().filter(|it| it.lines.contains(&y)) {
            sprite.scan(y, &mut line, is_sorted);
            cycles_left -= sprite.cost;
            // The sprite that exhausts a line's budget is still drawn whole.
            if cycles_left <= 0 {
                break;
            }
        }
        if cycles_left < CYCLES_A_LINE || !blend.is_idle() {
            blend.resolve_line(&line, canvas.row_mut(y));
            line.fill(Cell::EMPTY);
        }
    }
}

/// A sprite on one run of lines. One that wraps from the bottom to the top has two.
struct Placed<'a> {
    object: &'a Object<'a>,
    lines: Range<i32>,
    /// The columns that it covers from each of the two places that wrapping gives it.
    copies: [(Range<i32>, Sampler); 2],
    /// The cycles that each of its lines takes.
    cost: i32,
    texels: [Cell; 256],
}

impl<'a> Placed<'a> {
    fn all(object: &'a Object, screen: Rect) -> impl Iterator<Item = Self> {
        let sprite = &object.sprite;
        let unwrapped = sprite.screen_box();
        let width = unwrapped.width.min(WORLD.width) as i32;
        wrapped(unwrapped.y, WORLD.height).into_iter().filter_map(move |top| {
            let lines =
                top.max(0)..top.saturating_add_unsigned(unwrapped.height).min(screen.bottom());
            let copy = |left| {
                let corner = Point::new(left, top);
                let area = Rect::at(corner, unwrapped.size()).intersection(screen);
                (area.x..area.right(), Sampler::new(sprite, corner - unwrapped.corner()))
            };
            (!lines.is_empty()).then(|| Self {
                object,
                lines,
                copies: wrapped(unwrapped.x, WORLD.width).map(copy),
                cost: if sprite.transform.is_some() { 10 + 2 * width } else { width },
                texels: color_table(sprite, Cell::EMPTY, |color| Cell::texel(object, color)),
            })
        })
    }

    fn scan(&self, y: i32, line: &mut [Cell], is_sorted: bool) {
        let rank = Cell::rank_of(self.object);
        let texel = |index: u8| self.texels[usize::from(index)];
        for (columns, sampler) in self.copies.iter().filter(|(columns, _)| !columns.is_empty()) {
            let Some(span) = sampler.span(y, columns.clone()) else { continue };
            match self.object.sprite.image.pixels() {
                Pixels::Indexed { indices, .. } if is_sorted => {
                    sampler.paint(span, indices, line, |cell, index| {
                        *cell = select_unpredictable(*cell == Cell::EMPTY, texel(index), *cell);
                    });
                }
                Pixels::Indexed { indices, .. } => {
                    sampler.paint(span, indices, line, |cell, index| {
                        *cell = cell.under(texel(index), rank)
                    });
                }
                Pixels::Rgba(colors) => sampler.paint(span, colors, line, |cell, color| {
                    *cell = cell.under(Cell::texel(self.object, color), rank);
                }),
            }
        }
    }
}

/// The two places from which a box at `position` can reach the screen.
fn wrapped(position: i32, period: u32) -> [i32; 2] {
    let within = position.rem_euclid(period as i32);
    [within, within - period as i32]
}
