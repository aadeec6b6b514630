//! The buttons that are down during a tick.

use core::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

/// The buttons that are down on one pad.
///
/// ```
/// use vblank_stage::Buttons;
///
/// let jumping = Buttons::RIGHT | Buttons::A;
/// assert!(jumping.contains(Buttons::A));
/// assert_eq!(Buttons::named("right"), Some(Buttons::RIGHT));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons(u16);

macro_rules! buttons {
    ($($bit:literal $constant:ident $name:literal)*) => {
        impl Buttons {
            $(#[doc = concat!("The button that scripts call `", $name, "`.")]
            pub const $constant: Self = Self(1 << $bit);)*

            /// What scripts call the buttons, from the lowest bit up.
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

buttons! {
    0 UP "up" 1 DOWN "down" 2 LEFT "left" 3 RIGHT "right" 4 A "a" 5 B "b" 6 X "x" 7 Y "y"
    8 L "l" 9 R "r" 10 START "start" 11 SELECT "select"
}

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// The button that scripts call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|bit| Self(1 << bit))
    }

    /// Buttons from what [`Buttons::bits`] gave.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// One bit for each button, to send or to store.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether all of `other` are down.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for Buttons {
    fn from_iter<I: IntoIterator<Item = Self>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::bitor)
    }
}

pub(crate) const PADS: usize = 4;

/// The buttons of up to four pads. One [`Buttons`] converts to it, and so does an array of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input(pub(crate) [Buttons; PADS]);

impl Input {
    pub(crate) fn with(self, other: Self) -> Self {
        Self(core::array::from_fn(|pad| self.0[pad] | other.0[pad]))
    }
}

impl From<Buttons> for Input {
    fn from(first: Buttons) -> Self {
        [first].into()
    }
}

impl<const N: usize> From<[Buttons; N]> for Input {
    fn from(pads: [Buttons; N]) -> Self {
        const { assert!(N <= PADS, "a stage has four pads") };
        Self(core::array::from_fn(|pad| pads.get(pad).copied().unwrap_or_default()))
    }
}
