//! Art in memory.

use alloc::vec::Vec;

use crate::{Point, Rect, Rgba, Size};

/// The pixels of an [`Image`], row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pixels {
    /// Colour numbers. One whose palette entry has alpha 0, or that has no entry, is transparent.
    Indexed {
        /// A colour number for each pixel.
        indices: Vec<u8>,
        /// The image's own colours; a sprite may bring others.
        palette: Vec<Rgba>,
    },
    /// A colour for each pixel.
    Rgba(Vec<Rgba>),
}

/// A sprite sheet or a single picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    size: Size,
    pixels: Pixels,
}

impl Image {
    /// An image of colour numbers, or `None` unless there is one for each pixel.
    #[inline]
    pub fn indexed(size: Size, indices: Vec<u8>, palette: Vec<Rgba>) -> Option<Self> {
        (indices.len() == size.area())
            .then_some(Self { size, pixels: Pixels::Indexed { indices, palette } })
    }

    /// An image of colours, or `None` unless there is one for each pixel.
    #[inline]
    pub fn rgba(size: Size, colors: Vec<Rgba>) -> Option<Self> {
        (colors.len() == size.area()).then_some(Self { size, pixels: Pixels::Rgba(colors) })
    }

    /// An image whose colour numbers come from a function of the position.
    #[inline]
    pub fn indexed_with(
        size: Size,
        palette: Vec<Rgba>,
        mut index: impl FnMut(Point) -> u8,
    ) -> Self {
        let mut indices = Vec::with_capacity(size.area());
        for y in 0..size.height {
            indices.extend((0..size.width).map(|x| index(Point::new(x as i32, y as i32))));
        }
        Self { size, pixels: Pixels::Indexed { indices, palette } }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// All the pixels.
    #[inline]
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// The colour of each pixel, in rows from the top, as a texture wants them.
    pub fn colors(&self) -> impl Iterator<Item = Rgba> {
        let Size { width, height } = self.size;
        (0..height as i32)
            .flat_map(move |y| (0..width as i32).map(move |x| self.color(Point::new(x, y))))
    }

    /// The colour at `point`; transparent outside the image.
    #[inline]
    pub fn color(&self, point: Point) -> Rgba {
        if !Rect::from(self.size).contains(point) {
            return Rgba::TRANSPARENT;
        }
        let at = point.y as usize * self.size.width as usize + point.x as usize;
        match &self.pixels {
            Pixels::Indexed { indices, palette } => {
                palette.get(usize::from(indices[at])).copied().unwrap_or_default()
            }
            Pixels::Rgba(colors) => colors[at],
        }
    }
}
