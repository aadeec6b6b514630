//! A picture being drawn.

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
        self.extent(
            |y, x| self.row(y)[x].a != 0,
            |y| self.row(y).iter().fold(0, |any, pixel| any | pixel.a) != 0,
        )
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
        Self { size, pixels: magnify(&self.pixels, self.size.width, zoom) }
    }

    /// The smallest box that holds every pixel that differs in `other`, which has the same size.
    pub(crate) fn changed_area(&self, other: &Self) -> Rect {
        let row_differs = |y| {
            self.row(y).iter().zip(other.row(y)).fold(0, |any, (a, b)| any | (bits(*a) ^ bits(*b)))
                != 0
        };
        self.extent(|y, x| self.row(y)[x] != other.row(y)[x], row_differs)
    }

    pub(crate) fn area(&self) -> Rect {
        self.size.into()
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.to_array()).collect()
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

    /// The box round the pixels that pass `test`. `row_test` rules out whole rows, which vectorises.
    fn extent(&self, test: impl Fn(i32, usize) -> bool, row_test: impl Fn(i32) -> bool) -> Rect {
        let columns = 0..self.size.width as usize;
        let spans = (0..self.size.height as i32).filter(|&y| row_test(y)).filter_map(|y| {
            let (first, last) =
                (columns.clone().find(|&x| test(y, x))?, columns.clone().rfind(|&x| test(y, x))?);
            Some(Rect::from_edges(first as i32, y, last as i32 + 1, y + 1))
        });
        spans.fold(Rect::default(), Rect::union)
    }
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

/// Rows of `width` samples, with each sample made a square of `zoom` a side.
pub(crate) fn magnify<T: Copy>(samples: &[T], width: u32, zoom: u32) -> Vec<T> {
    let zoom = zoom as usize;
    let mut large = Vec::with_capacity(samples.len() * zoom * zoom);
    for row in samples.chunks(width as usize) {
        let start = large.len();
        row.iter().for_each(|&sample| large.extend(std::iter::repeat_n(sample, zoom)));
        let end = large.len();
        (1..zoom).for_each(|_| large.extend_from_within(start..end));
    }
    large
}
