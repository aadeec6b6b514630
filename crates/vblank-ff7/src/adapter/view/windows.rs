//! Dialogue windows where the game puts them, in our own font.

use vblank_core::{Anchor, Figure, Point, Shape};

use super::labels::text;
use super::palette::{FIRED, INK, WINDOW};
use crate::adapter::run::Run;
use crate::player::{ROW_HEIGHT, Window, WindowLayout};

const NO_BOX: u8 = 1;
const TRANSLUCENT: u8 = 2;
const PADDING: Point = Point::new(8, 7);

/// `shift` leads from the game's screen to the picture.
pub(super) fn all(run: &Run, shift: Point) -> Vec<Shape> {
    let windows = run.player().laid_out_windows();
    windows.flat_map(|(window, layout)| shapes(run, window, layout, shift)).collect()
}

fn shapes(run: &Run, window: &Window, layout: &WindowLayout, shift: Point) -> Vec<Shape> {
    let (area, script) = (window.area(layout).moved(shift), &run.field().script);
    let mut shapes = Vec::new();
    if layout.style != NO_BOX {
        let paper = WINDOW.with_alpha(if layout.style == TRANSLUCENT { 150 } else { 255 });
        shapes.extend([Figure::Block(area).colored(paper), Figure::Outline(area).colored(INK)]);
    }
    if window.is_closing() {
        return shapes;
    }
    // A name's braces would only widen the row, for which the window was cut to size.
    let words = script.font.plain(window.written(script)).replace(['{', '}'], "");
    for (row, words) in (0..).zip(words.split('\n')) {
        let at = area.corner() + PADDING + Point::new(0, row * ROW_HEIGHT - window.scrolled);
        if at.y > area.y && at.y + Figure::GLYPH.height as i32 <= area.bottom() {
            shapes.push(text(at, Anchor::Left, words, INK));
            let has_cursor = window.is_at_end() && window.row.map(i32::from) == Some(row);
            shapes
                .extend(has_cursor.then(|| text(at - Point::new(4, 0), Anchor::Left, "»", FIRED)));
        }
    }
    shapes
}
