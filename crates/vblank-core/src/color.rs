//! Colours as the consoles store them, and as picture files do.

use serde::{Deserialize, Serialize};

/// Eight bits a channel, with alpha that is not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(C, align(4))]
pub struct Rgba {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// 0 is transparent and 255 opaque.
    pub a: u8,
}

impl Rgba {
    /// Shows what lies behind.
    pub const TRANSPARENT: Self = Self::new(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x00_00_00);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xFF_FF_FF);

    /// A colour from its four channels.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from its three channels.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::new(r, g, b, 255)
    }

    /// An opaque colour written `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another alpha.
    #[inline]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// Changes red, green and blue alike, keeping alpha.
    #[inline]
    pub fn map(self, channel: impl Fn(u8) -> u8) -> Self {
        Self::new(channel(self.r), channel(self.g), channel(self.b), self.a)
    }

    /// Combines red, green and blue with those of `other`, keeping alpha.
    #[inline]
    pub fn zip(self, other: Self, channel: impl Fn(u8, u8) -> u8) -> Self {
        Self::new(
            channel(self.r, other.r),
            channel(self.g, other.g),
            channel(self.b, other.b),
            self.a,
        )
    }

    /// This colour laid over `under`.
    #[inline]
    pub fn over(self, under: Self) -> Self {
        match (self.a, under.a) {
            (0, _) => under,
            (255, _) | (_, 0) => self,
            (top, bottom) => {
                let top = u32::from(top) * 255;
                let bottom = u32::from(bottom) * (255 - u32::from(self.a));
                let total = top + bottom;
                let mix =
                    |a, b| ((u32::from(a) * top + u32::from(b) * bottom + total / 2) / total) as u8;
                self.zip(under, mix).with_alpha(((total + 127) / 255) as u8)
            }
        }
    }
}

/// Five bits a channel with red lowest, as the Game Boy Advance and Super Famicom store colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rgb555(pub u16);

impl Rgb555 {
    /// A colour from the low five bits of each channel.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self((r as u16 & 31) | (g as u16 & 31) << 5 | (b as u16 & 31) << 10)
    }

    /// Red, green and blue, each 0 to 31.
    #[inline]
    pub const fn channels(self) -> [u8; 3] {
        [(self.0 & 31) as u8, (self.0 >> 5 & 31) as u8, (self.0 >> 10 & 31) as u8]
    }
}

impl From<Rgba> for Rgb555 {
    /// Rounds down, as the games' converters do.
    #[inline]
    fn from(color: Rgba) -> Self {
        Self::new(color.r >> 3, color.g >> 3, color.b >> 3)
    }
}

impl From<Rgb555> for Rgba {
    /// Repeats the top bits, as emulators do; that is not quite `c * 255 / 31`.
    #[inline]
    fn from(color: Rgb555) -> Self {
        let [r, g, b] = color.channels().map(|channel| channel << 3 | channel >> 2);
        Self::rgb(r, g, b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_console_colour_survives_eight_bits() {
        assert!((0..0x8000).map(Rgb555).all(|color| Rgb555::from(Rgba::from(color)) == color));
    }

    #[test]
    fn half_white_over_black_is_grey() {
        assert_eq!(Rgba::WHITE.with_alpha(128).over(Rgba::BLACK), Rgba::rgb(128, 128, 128));
        assert_eq!(Rgba::WHITE.with_alpha(128).over(Rgba::WHITE.with_alpha(128)).a, 192);
    }
}
