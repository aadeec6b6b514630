//! Whole-pixel geometry. x grows to the right and y downwards; sums wrap rather than panic.
//!
//! These, and the colours, are used for every pixel by other crates, so they are marked `#[inline]`.

use core::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A position or an offset in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at (`x`, `y`).
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// `width` by `height`.
    #[inline]
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    #[inline]
    pub const fn area(self) -> usize {
        (self.width as usize).saturating_mul(self.height as usize)
    }

    /// The offset of the middle from the top left corner.
    #[inline]
    pub const fn center(self) -> Point {
        Point::new((self.width / 2) as i32, (self.height / 2) as i32)
    }
}

/// A box that holds its left and top edges, but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Rect {
    /// The box with its top left corner at (`x`, `y`).
    #[inline]
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The box of `size` with its top left corner at `corner`.
    #[inline]
    pub const fn at(corner: Point, size: Size) -> Self {
        Self::new(corner.x, corner.y, size.width, size.height)
    }

    /// The box between two pairs of edges; empty if they are the wrong way round.
    #[inline]
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        const fn span(from: i32, to: i32) -> u32 {
            if to > from { to.abs_diff(from) } else { 0 }
        }
        Self::new(left, top, span(left, right), span(top, bottom))
    }

    /// The top left corner.
    #[inline]
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The middle, rounded towards the top left.
    #[inline]
    pub fn center(self) -> Point {
        self.corner() + self.size().center()
    }

    /// The first column past the box.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past the box.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether it holds this pixel.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The same box somewhere else.
    #[inline]
    pub fn moved(self, by: Point) -> Self {
        Self::at(self.corner() + by, self.size())
    }

    /// The box with `margin` more pixels on every side.
    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        Self::from_edges(
            self.x.saturating_sub(margin),
            self.y.saturating_sub(margin),
            self.right().saturating_add(margin),
            self.bottom().saturating_add(margin),
        )
    }

    /// The pixels in both boxes.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self::from_edges(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        )
    }

    /// The smallest box that holds the pixels of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::from_edges(
                self.x.min(other.x),
                self.y.min(other.y),
                self.right().max(other.right()),
                self.bottom().max(other.bottom()),
            ),
        }
    }
}

impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}

/// The axes along which a sprite is reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flip {
    /// Left and right change places.
    pub horizontal: bool,
    /// Top and bottom change places.
    pub vertical: bool,
}

impl Flip {
    /// Not reversed.
    pub const NONE: Self = Self::new(false, false);

    /// Reversed along the given axes.
    #[inline]
    pub const fn new(horizontal: bool, vertical: bool) -> Self {
        Self { horizontal, vertical }
    }
}

impl core::ops::BitXor for Flip {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self::new(self.horizontal ^ other.horizontal, self.vertical ^ other.vertical)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_that_only_touch_share_no_pixel() {
        assert!(Rect::new(0, 0, 4, 4).intersection(Rect::new(4, 0, 4, 4)).is_empty());
        assert_eq!(
            Rect::new(0, 0, 4, 4).intersection(Rect::new(3, -1, 4, 4)),
            Rect::new(3, 0, 1, 3)
        );
    }

    #[test]
    fn an_empty_box_adds_nothing_to_a_union() {
        let far = Rect::new(50, 60, 2, 2);
        assert_eq!(Rect::default().union(far), far);
        assert_eq!(far.union(Rect::new(48, 70, 1, 1)), Rect::new(48, 60, 4, 11));
    }
}
