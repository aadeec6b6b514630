//! What a console's picture processor can do to a whole layer or screen.

use alloc::vec::Vec;

use crate::{Point, Rect, Rgba, Size};

/// Screen effects on one layer. The default has none.
///
/// The layer is drawn on a map; each screen pixel then shows the map's pixel at its own position
/// plus the scrolls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effects {
    /// The size of a map that repeats. Without one, the map is the screen and is empty beyond it.
    pub map: Option<Size>,
    /// A positive scroll moves the picture left or up.
    pub scroll: Point,
    /// More scroll for each screen line; the list repeats down the screen.
    pub line_scroll: Vec<Point>,
    /// More vertical scroll for each 8-pixel column; the list repeats across the screen.
    pub column_scroll: Vec<i32>,
    /// The side of a mosaic block; 0 and 1 are off.
    pub mosaic: u8,
    /// Changes the layer's colours.
    pub tint: Option<Tint>,
    /// The part of the screen where the layer shows.
    pub window: Option<Rect>,
}

/// Colour arithmetic with a fixed colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tint {
    /// Adds the fixed colour, stopping at white.
    Add(Rgba),
    /// Subtracts the fixed colour, stopping at black.
    Subtract(Rgba),
    /// Averages with the fixed colour.
    HalfAdd(Rgba),
    /// Multiplies by the first, and then adds the second.
    MultiplyAdd(Rgba, Rgba),
}

impl Tint {
    /// `color` under this tint.
    pub fn apply(self, color: Rgba) -> Rgba {
        match self {
            Self::Add(fixed) => color.zip(fixed, u8::saturating_add),
            Self::Subtract(fixed) => color.zip(fixed, u8::saturating_sub),
            Self::HalfAdd(fixed) => color.zip(fixed, u8::midpoint),
            Self::MultiplyAdd(factor, term) => color
                .zip(factor, |a, b| ((u16::from(a) * u16::from(b) + 127) / 255) as u8)
                .zip(term, u8::saturating_add),
        }
    }
}

/// The brightness of the whole screen in fifteenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Brightness(pub u8);

impl Brightness {
    /// Colours as they are.
    pub const FULL: Self = Self(15);

    /// `color` at this brightness.
    pub fn apply(self, color: Rgba) -> Rgba {
        color.map(|channel| (u16::from(channel) * u16::from(self.0.min(15)) / 15) as u8)
    }
}
