//! The contact sheet: frames side by side, each under its number.

use std::ops::RangeInclusive;

use vblank_core::{Anchor, BlendMode, Figure, Point, Rgba, Size};

use super::error::{EncodeError, zoomed_size};
use crate::{Canvas, shapes};

pub(super) const BACKGROUND: Rgba = Rgba::hex(0x14_17_1F);
const CAPTION_COLOR: Rgba = Rgba::hex(0xC8_D0_E0);
pub(super) const GAP: u32 = 6;
const CAPTION_HEIGHT: u32 = Figure::GLYPH.height + 2;
/// The frames of a sheet hold about this many pixels at most, before zooming.
const MAX_PIXELS: usize = 4 << 20;
const MAX_CELLS: usize = 512;
/// A sheet is enlarged until it is about this wide.
const TARGET_WIDTH: u32 = 1400;

/// A picture, and the frames that show it without a change.
struct Cell {
    picture: Canvas,
    frames: RangeInclusive<u32>,
}

impl Cell {
    fn caption(&self) -> String {
        match (self.frames.start(), self.frames.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    }
}

pub(super) fn lay_out(
    size: Size,
    zoom: Option<u32>,
    frames: impl Iterator<Item = Canvas>,
) -> Result<Canvas, EncodeError> {
    let cells = choose_cells(frames, (MAX_PIXELS / size.area()).clamp(4, MAX_CELLS));
    let count = cells.len().max(1) as u32;
    let columns = (count * size.height * 2).div_ceil(size.width).isqrt().clamp(1, count);
    let columns = count.div_ceil(count.div_ceil(columns));
    let zoom = zoom.unwrap_or((TARGET_WIDTH / (columns * size.width)).clamp(1, 6));
    let picture = zoomed_size(size, zoom)?;
    let widest_caption = cells.iter().map(|cell| cell.caption().len() as u32).max().unwrap_or(0)
        * Figure::GLYPH.width;
    let pitch =
        Size::new(picture.width.max(widest_caption) + GAP, picture.height + CAPTION_HEIGHT + GAP);
    let whole =
        Size::new(columns * pitch.width + GAP, count.div_ceil(columns) * pitch.height + GAP);

    let mut sheet = Canvas::new(zoomed_size(whole, 1)?, BACKGROUND);
    let mut captions = Vec::new();
    for (index, cell) in (0..).zip(&cells) {
        let at = Point::new(
            (GAP + index % columns * pitch.width) as i32,
            (GAP + index / columns * pitch.height) as i32,
        );
        sheet.paste(&cell.picture.zoomed(zoom), at + Point::new(0, CAPTION_HEIGHT as i32));
        captions.push(
            Figure::Text { at, anchor: Anchor::Left, text: cell.caption() }.colored(CAPTION_COLOR),
        );
    }
    shapes::draw(&mut sheet, &captions, BlendMode::Normal);
    Ok(sheet)
}

/// One cell for each run of equal frames. Past `max_cells`, only every 2nd, 4th or 8th run is kept.
fn choose_cells(frames: impl Iterator<Item = Canvas>, max_cells: usize) -> Vec<Cell> {
    let mut frames = (0..).zip(frames).peekable();
    let (mut cells, mut stride) = (Vec::new(), 1);
    for run in 0_u32.. {
        let Some((first, picture)) = frames.next() else { break };
        let same = std::iter::from_fn(|| frames.next_if(|(_, next)| !next.differs_from(&picture)));
        let last = same.last().map_or(first, |(number, _)| number);
        if run.is_multiple_of(stride) {
            cells.push(Cell { picture, frames: first..=last });
        }
        if cells.len() > max_cells {
            cells = cells.into_iter().step_by(2).collect();
            stride *= 2;
        }
    }
    cells
}
