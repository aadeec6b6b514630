//! Frames without their transparent borders, packed onto sheets that any host can upload.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::{
    cmp::Reverse,
    hash::{Hash, Hasher},
};

use vblank_core::{Image, Point, Rect, Rgba, Size};

use super::{Checked, Compiler, within};
use crate::{
    hash::StableHasher,
    limits::{self, SHEET_SIDE},
    problem::Span,
    program::art::SpriteFrame,
};

/// The box around the pixels of `area` that are not transparent.
pub(super) fn drawn_part(area: Rect, color: impl Fn(Point) -> Rgba) -> Rect {
    let rows = (area.y..area.bottom()).filter_map(|y| {
        let mut drawn = (area.x..area.right()).filter(|&x| color(Point::new(x, y)).a > 0);
        let left = drawn.next()?;
        Some(Rect::from_edges(left, y, drawn.next_back().unwrap_or(left) + 1, y + 1))
    });
    rows.fold(Rect::default(), Rect::union)
}

/// Frames that wait for their sheets. Equal pictures are stored once.
#[derive(Default)]
pub(super) struct Packer {
    pictures: Vec<(Size, Vec<Rgba>)>,
    by_hash: BTreeMap<u64, usize>,
    /// The picture of each frame, and where that lies in a frame of this size.
    frames: Vec<(usize, Point, Size)>,
}

impl Compiler<'_> {
    pub(super) fn spend_pixels(&mut self, pixels: usize, span: Span) -> Checked {
        self.spent.pixels = self.spent.pixels.saturating_add(pixels);
        within(self.spent.pixels, limits::PIXELS, "pixels of art", span)
    }

    /// Counts pixels that are read or blended, and perhaps not kept.
    pub(super) fn spend_drawing(&mut self, pixels: usize, span: Span) -> Checked {
        self.spent.drawn_pixels = self.spent.drawn_pixels.saturating_add(pixels);
        within(self.spent.drawn_pixels, 16 * limits::PIXELS, "pixels to draw as it loads", span)
    }

    /// Adds a frame of `size`, which draws nothing outside `area`.
    pub(super) fn add_frame(
        &mut self,
        packer: &mut Packer,
        size: Size,
        area: Rect,
        color: impl Fn(Point) -> Rgba,
        span: Span,
    ) -> Checked {
        self.spend_drawing(area.size().area(), span)?;
        within(packer.frames.len() + 1, limits::SPRITES, "sprite frames", span)?;
        let drawn = drawn_part(area, &color);
        within(drawn.size().area(), limits::PIXELS, "pixels of art", span)?;
        let points = (drawn.y..drawn.bottom())
            .flat_map(|y| (drawn.x..drawn.right()).map(move |x| Point::new(x, y)));
        // A host may not be able to draw a region of no size.
        let picture = if drawn.is_empty() {
            (Size::new(1, 1), vec![Rgba::TRANSPARENT])
        } else {
            (drawn.size(), points.map(color).collect())
        };
        let mut hasher = StableHasher::default();
        picture.0.hash(&mut hasher);
        picture.1.iter().for_each(|color| hasher.write_u32(u32::from_le_bytes(color.to_array())));
        let known = packer.by_hash.entry(hasher.finish()).or_insert(packer.pictures.len());
        if packer.pictures.get(*known) != Some(&picture) {
            self.spend_pixels(picture.1.len(), span)?;
            *known = packer.pictures.len();
            packer.pictures.push(picture);
        }
        packer.frames.push((*known, drawn.corner(), size));
        Ok(())
    }

    /// Makes the sheets, and gives the frames in the order in which they were added.
    pub(super) fn pack(&mut self, packer: Packer, span: Span) -> Checked<Vec<SpriteFrame>> {
        let (sheets, places) =
            lay_out(&Vec::from_iter(packer.pictures.iter().map(|picture| picture.0)));
        self.spent.sheet_pixels = sheets
            .iter()
            .map(|size| size.area())
            .fold(self.spent.sheet_pixels, usize::saturating_add);
        within(self.spent.sheet_pixels, 3 * limits::PIXELS, "pixels of packed sheets", span)?;
        let mut canvases: Vec<_> =
            sheets.iter().map(|size| vec![Rgba::TRANSPARENT; size.area()]).collect();
        for ((size, pixels), &(sheet, at)) in packer.pictures.iter().zip(&places) {
            let lines =
                canvases[sheet].chunks_mut(sheets[sheet].width as usize).skip(at.y as usize);
            for (line, row) in lines.zip(pixels.chunks(size.width as usize)) {
                line[at.x as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let first = self.out.images.len();
        self.out.images.extend(
            sheets.into_iter().zip(canvases).filter_map(|(size, pixels)| Image::rgba(size, pixels)),
        );
        let frames = packer.frames.iter().map(|&(picture, trim, size)| {
            let (sheet, at) = places[picture];
            let region = Rect::at(at, packer.pictures[picture].0);
            SpriteFrame {
                image: (first + sheet) as u32,
                region,
                trim,
                size,
                ..SpriteFrame::default()
            }
        });
        Ok(frames.collect())
    }
}

/// Fills rows from the tallest picture down. Gives the size of each sheet, and each picture's place.
fn lay_out(pictures: &[Size]) -> (Vec<Size>, Vec<(usize, Point)>) {
    let (mut sheets, mut places) = (Vec::new(), vec![(0, Point::ZERO); pictures.len()]);
    let (mut order, oversized): (Vec<usize>, Vec<usize>) = (0..pictures.len())
        .partition(|&index| pictures[index].width.max(pictures[index].height) <= SHEET_SIDE);
    order.sort_by_key(|&index| Reverse(pictures[index].height));
    let square = order.iter().map(|&index| pictures[index].area()).sum::<usize>().isqrt() as u32;
    let width = order
        .iter()
        .map(|&index| pictures[index].width)
        .fold(square + square / 4, u32::max)
        .min(SHEET_SIDE);
    let (mut x, mut y) = (0, 0);
    for index in order {
        let picture = pictures[index];
        if x + picture.width > width {
            (x, y) = (0, sheets.last().map_or(0, |sheet: &Size| sheet.height));
        }
        if sheets.is_empty() || y + picture.height > SHEET_SIDE {
            sheets.push(Size::default());
            (x, y) = (0, 0);
        }
        let sheet = sheets.len() - 1;
        places[index] = (sheet, Point::new(x as i32, y as i32));
        x += picture.width;
        sheets[sheet] =
            Size::new(sheets[sheet].width.max(x), sheets[sheet].height.max(y + picture.height));
    }
    for index in oversized {
        places[index].0 = sheets.len();
        sheets.push(pictures[index]);
    }
    (sheets, places)
}
