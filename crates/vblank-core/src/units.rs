//! The quantities that scripts count in.

use core::fmt;
use core::time::Duration;

use serde::{Deserialize, Serialize};

/// A scale factor in signed 8.8 fixed point: 256 is life size, and a negative one mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Scale(pub i16);

impl Scale {
    /// Life size.
    pub const ONE: Self = Self(256);

    /// The factor as people write it.
    #[inline]
    pub fn factor(self) -> f64 {
        f64::from(self.0) / 256.0
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::ONE
    }
}

/// An angle in 256ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(pub u8);

impl Angle {
    /// The angle as people write it, from 0 up to 360.
    #[inline]
    pub fn degrees(self) -> f64 {
        f64::from(self.0) * 360.0 / 256.0
    }
}

/// A 2x2 matrix in signed 8.8 fixed point.
///
/// It maps the *screen* to the *texture*, so it is the inverse of the transform that one sees:
/// `pa = 512` draws a sprite half as wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Matrix {
    /// Texture x for each step along screen x.
    pub pa: i16,
    /// Texture x for each step along screen y.
    pub pb: i16,
    /// Texture y for each step along screen x.
    pub pc: i16,
    /// Texture y for each step along screen y.
    pub pd: i16,
}

impl Matrix {
    /// Leaves a sprite as it is.
    pub const IDENTITY: Self = Self { pa: 256, pb: 0, pc: 0, pd: 256 };

    /// The terms in the hardware's order.
    #[inline]
    pub const fn to_array(self) -> [i16; 4] {
        [self.pa, self.pb, self.pc, self.pd]
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The number of a video frame. Frame 0 is the picture after the first tick.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Frame(pub u32);

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How fast an engine ticks, as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameRate {
    frames: u16,
    seconds: u16,
}

impl FrameRate {
    /// The Game Boy Advance, 59.7275 frames a second.
    pub const GBA: Self = Self { frames: 23_891, seconds: 400 };
    /// An NTSC Super Famicom, 60.099 frames a second.
    pub const SNES: Self = Self { frames: 60_099, seconds: 1000 };

    /// A whole number of frames a second, at least one.
    #[inline]
    pub const fn per_second(frames: u16) -> Self {
        Self { frames: if frames == 0 { 1 } else { frames }, seconds: 1 }
    }

    /// The length of one frame in seconds, as numerator and denominator.
    #[inline]
    pub const fn period(self) -> (u16, u16) {
        (self.seconds, self.frames)
    }

    /// How long this many frames last.
    #[inline]
    pub fn duration(self, frames: u32) -> Duration {
        Duration::from_secs(u64::from(frames) * u64::from(self.seconds)) / u32::from(self.frames)
    }
}
