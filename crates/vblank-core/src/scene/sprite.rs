//! A piece of an image, placed on the screen.

use alloc::borrow::Cow;

use super::effects::Tint;
use crate::{Flip, Image, Matrix, Point, Rect, Rgba};

/// A piece of an image, placed on the screen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sprite<'art> {
    /// The sheet.
    pub image: Cow<'art, Image>,
    /// The part of the sheet that is shown.
    pub region: Rect,
    /// Colours to use in place of an indexed image's own.
    pub palette: Option<Cow<'art, [Rgba]>>,
    /// Where the region's top left corner lies before any transform.
    pub position: Point,
    /// Reverses the region in place, before any transform.
    pub flip: Flip,
    /// Scales and turns it.
    pub transform: Option<Transform>,
    /// Changes its colours.
    pub tint: Option<Tint>,
    /// 255 is solid.
    pub opacity: u8,
}

impl<'art> Sprite<'art> {
    /// The whole of `image`, with its top left corner at `position`.
    pub fn new(image: &'art Image, position: Point) -> Self {
        Self::from_cow(Cow::Borrowed(image), position)
    }

    /// The whole of an image that was made for this frame.
    pub fn owning(image: Image, position: Point) -> Self {
        Self::from_cow(Cow::Owned(image), position)
    }

    fn from_cow(image: Cow<'art, Image>, position: Point) -> Self {
        let region = image.size().into();
        Self {
            image,
            region,
            palette: None,
            position,
            flip: Flip::NONE,
            transform: None,
            tint: None,
            opacity: 255,
        }
    }

    /// Shows only this part of the sheet.
    pub fn with_region(self, region: Rect) -> Self {
        Self { region, ..self }
    }

    /// Uses these colours in place of an indexed image's own.
    pub fn with_palette(self, palette: impl Into<Cow<'art, [Rgba]>>) -> Self {
        Self { palette: Some(palette.into()), ..self }
    }

    /// Reverses it in place.
    pub fn with_flip(self, flip: Flip) -> Self {
        Self { flip, ..self }
    }

    /// Scales and turns it.
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform: Some(transform), ..self }
    }

    /// The box on the screen outside which nothing of it is drawn.
    pub fn screen_box(&self) -> Rect {
        let own = Rect::at(self.position, self.region.size());
        let double = Rect::new(0, 0, own.width.saturating_mul(2), own.height.saturating_mul(2))
            .moved(self.position - own.size().center());
        match self.transform {
            None | Some(Transform { bounds: Bounds::Own, .. }) => own,
            Some(Transform { bounds: Bounds::Double, .. }) => double,
            // A singular matrix would stretch the sprite without end, so the double box bounds it.
            Some(transform) => transform.bounding_box(own).unwrap_or(double),
        }
    }
}

/// An affine transform, sampled as the Game Boy Advance does: no filtering and no half-pixel offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// From screen offsets to texture offsets, both counted from the pivot.
    pub matrix: Matrix,
    /// The point that stays in place, counted from the sprite's top left corner as it is shown.
    pub pivot: Point,
    /// Where the result is cut off.
    pub bounds: Bounds,
}

/// Where a transformed sprite is cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bounds {
    /// At its own box, like `ST_OAM_AFFINE_NORMAL`.
    Own,
    /// At a box twice as wide and high, like `ST_OAM_AFFINE_DOUBLE`.
    Double,
    /// Nowhere.
    Unlimited,
}

impl Transform {
    /// A box that holds all of `own` once transformed, unless the matrix is singular.
    fn bounding_box(self, own: Rect) -> Option<Rect> {
        const MAX_OFFSET: i64 = 1 << 28;
        let [pa, pb, pc, pd] = self.matrix.to_array().map(i64::from);
        let determinant = pa * pd - pb * pc;
        let (left, top) = (-i64::from(self.pivot.x), -i64::from(self.pivot.y));
        let (right, bottom) = (left + i64::from(own.width), top + i64::from(own.height));
        let mut bounds = Rect::default();
        for (u, v) in [(left, top), (right, top), (left, bottom), (right, bottom)] {
            let x =
                ((pd * u - pb * v) * 256).checked_div(determinant)?.clamp(-MAX_OFFSET, MAX_OFFSET);
            let y =
                ((pa * v - pc * u) * 256).checked_div(determinant)?.clamp(-MAX_OFFSET, MAX_OFFSET);
            bounds = bounds.union(Rect::new(x as i32, y as i32, 1, 1));
        }
        Some(bounds.grown(1).moved(own.corner() + self.pivot))
    }
}
