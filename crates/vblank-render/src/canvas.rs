//! A picture being drawn.

use std::ops::Range;

use vblank_core::{Point, Rect, Rgba, Size};

/// A picture in RGBA.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Canvas {
    size: Size,
    pixels: Vec<Rgba>,
}

impl Canvas {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 8192;

    /// A picture of one colour. Each side is brought between 1 and [`Canvas::MAX_SIDE`].
    pub fn new(size: Size, color: Rgba) -> Self {
        let size =
            Size::new(size.width.clamp(1, Self::MAX_SIDE), size.height.clamp(1, Self::MAX_SIDE));
        Self { size, pixels: vec![color; size.area()] }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// The colour at `point`; transparent outside the picture.
    pub fn color(&self, point: Point) -> Rgba {
        if self.area().contains(point) {
            self.row(point.y)[point.x as usize]
        } else {
            Rgba::TRANSPARENT
        }
    }

    /// The smallest box that holds every pixel that is not transparent.
    pub fn drawn_area(&self) -> Rect {
        let rows = (0..self.size.height as i32).filter_map(|y| {
            let pixels = self.row(y).iter();
            Some((y, nonzero_stretch(pixels.map(|&pixel| bits(pixel) >> 24))?))
        });
        Self::box_round(rows)
    }

    /// A copy of part of it; transparent where `area` lies outside.
    pub fn cropped(&self, area: Rect) -> Self {
        let mut part = Self::new(area.size(), Rgba::TRANSPARENT);
        part.paste(self, Point::ZERO - area.corner());
        part
    }

    /// Lays `other` over it, with its top left corner at `corner`.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        let shared = Rect::at(corner, other.size).intersection(self.area());
        if shared.is_empty() {
            return;
        }
        for y in shared.y..shared.bottom() {
            let from =
                &other.row(y - corner.y)[(shared.x - corner.x) as usize..][..shared.width as usize];
            for (under, over) in self.row_mut(y)[shared.x as usize..].iter_mut().zip(from) {
                *under = over.over(*under);
            }
        }
    }

    /// A copy in which each pixel is a square of `zoom` pixels a side, or of as many as fit.
    pub fn zoomed(&self, zoom: u32) -> Self {
        let zoom = zoom.clamp(1, Self::MAX_SIDE / self.size.width.max(self.size.height));
        let size = Size::new(self.size.width * zoom, self.size.height * zoom);
        let (mut pixels, width) = (vec![Rgba::TRANSPARENT; size.area()], size.width as usize);
        let strips = pixels.chunks_mut(width * zoom as usize);
        for (row, strip) in self.pixels.chunks(self.size.width as usize).zip(strips) {
            magnify_row(row, zoom as usize, strip, width);
        }
        Self { size, pixels }
    }

    /// Each row that differs in `other`, which has the same size, with the columns from the first
    /// difference to the last.
    pub(crate) fn changed_rows(&self, other: &Self) -> impl Iterator<Item = (i32, Range<usize>)> {
        (0..self.size.height as i32).filter_map(|y| {
            let pairs = self.row(y).iter().zip(other.row(y));
            Some((y, nonzero_stretch(pairs.map(|(&a, &b)| bits(a) ^ bits(b)))?))
        })
    }

    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        self.changed_rows(other).next().is_some()
    }

    /// The smallest box that holds these columns of these rows.
    pub(crate) fn box_round(rows: impl Iterator<Item = (i32, Range<usize>)>) -> Rect {
        rows.map(|(y, columns)| Rect::new(columns.start as i32, y, columns.len() as u32, 1))
            .fold(Rect::default(), Rect::union)
    }

    pub(crate) fn area(&self) -> Rect {
        self.size.into()
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        Vec::from_iter(self.pixels.iter().map(|pixel| pixel.to_array())).into_flattened()
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Rgba] {
        &mut self.pixels
    }

    pub(crate) fn row(&self, y: i32) -> &[Rgba] {
        let width = self.size.width as usize;
        &self.pixels[y as usize * width..][..width]
    }

    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [Rgba] {
        let width = self.size.width as usize;
        &mut self.pixels[y as usize * width..][..width]
    }
}

/// From the first word that is not zero to the last.
fn nonzero_stretch(
    words: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
) -> Option<Range<usize>> {
    // Most rows have none, and this way of telling vectorises.
    if words.clone().fold(0, |any, word| any | word) == 0 {
        return None;
    }
    Some(words.clone().position(|word| word != 0)?..words.clone().rposition(|word| word != 0)? + 1)
}

/// A colour as one word, red lowest.
pub(crate) fn bits(color: Rgba) -> u32 {
    u32::from_le_bytes(color.to_array())
}

/// The colour that [`bits`] makes this word of.
pub(crate) fn from_bits(word: u32) -> Rgba {
    let [r, g, b, a] = word.to_le_bytes();
    Rgba::new(r, g, b, a)
}

/// Makes each sample of `row` a square of `zoom` a side, at the start of `picture`, whose rows are
/// `width` apart.
pub(crate) fn magnify_row<T: Copy>(row: &[T], zoom: usize, picture: &mut [T], width: usize) {
    let length = row.len() * zoom;
    match zoom {
        1 => picture[..length].copy_from_slice(row),
        2 => picture.as_chunks_mut().0.iter_mut().zip(row).for_each(|(two, &it)| *two = [it; 2]),
        _ => picture.chunks_mut(zoom).zip(row).for_each(|(square, &it)| square.fill(it)),
    }
    (1..zoom).for_each(|copy| picture.copy_within(..length, copy * width));
}
