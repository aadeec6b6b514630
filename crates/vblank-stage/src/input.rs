//! The buttons, sticks and triggers during a tick.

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

/// The buttons of up to four pads. One [`Buttons`] converts to it, and so does an array of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input(pub(crate) [Buttons; Input::PADS]);

impl Input {
    /// How many pads a stage has.
    pub const PADS: usize = 4;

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
        const { assert!(N <= Self::PADS, "a stage has four pads") };
        Self(core::array::from_fn(|pad| pads.get(pad).copied().unwrap_or_default()))
    }
}

/// A direction of a stick, or a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axis {
    /// The left stick, from -256 at the left to 256 at the right.
    LeftX,
    /// The left stick, from -256 at the top to 256 at the bottom.
    LeftY,
    /// The right stick, from left to right.
    RightX,
    /// The right stick, from top to bottom.
    RightY,
    /// The left trigger, from 0 to 256.
    L,
    /// The right trigger.
    R,
}

impl Axis {
    /// How far an axis goes. It is also the speed of one pixel a tick.
    pub const FULL: i32 = 256;

    /// Every axis.
    pub const ALL: [Self; 6] =
        [Self::LeftX, Self::LeftY, Self::RightX, Self::RightY, Self::L, Self::R];

    /// What scripts call it.
    pub const fn name(self) -> &'static str {
        ["left_x", "left_y", "right_x", "right_y", "l", "r"][self as usize]
    }

    /// The axis that scripts call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|axis| axis.name() == name)
    }

    /// The buttons that pull it down and up, so that a keyboard and `press` can stand in for it.
    pub(crate) fn buttons(self) -> [Buttons; 2] {
        match self {
            Self::LeftX => [Buttons::LEFT, Buttons::RIGHT],
            Self::LeftY => [Buttons::UP, Buttons::DOWN],
            Self::RightX | Self::RightY => [Buttons::NONE; 2],
            Self::L => [Buttons::NONE, Buttons::L],
            Self::R => [Buttons::NONE, Buttons::R],
        }
    }

    pub(crate) fn of_buttons(self, down: Buttons) -> i32 {
        let [less, more] = self.buttons().map(|button| i32::from(down.0 & button.0 != 0));
        (more - less) * Self::FULL
    }
}

/// Each axis of each pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Axes(pub [[i16; Axis::ALL.len()]; Input::PADS]);

/// The buttons, sticks and triggers of up to four pads. All that converts to an [`Input`] converts to it.
///
/// ```
/// use vblank_stage::{AnalogInput, Axis, Buttons};
///
/// let half_right = AnalogInput::from(Buttons::A).with_axis(0, Axis::LeftX, 128);
/// assert_eq!(half_right.axis(0, Axis::LeftX), 128);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnalogInput {
    pub(crate) buttons: Input,
    pub(crate) axes: Axes,
}

impl AnalogInput {
    /// The same, with one axis moved as near to `value` as it goes. There is no pad past the fourth to change.
    #[must_use]
    pub fn with_axis(mut self, pad: usize, axis: Axis, value: i32) -> Self {
        let least = if matches!(axis, Axis::L | Axis::R) { 0 } else { -Axis::FULL };
        if let Some(axes) = self.axes.0.get_mut(pad) {
            axes[axis as usize] = value.clamp(least, Axis::FULL) as i16;
        }
        self
    }

    /// The same, with more buttons down.
    #[must_use]
    pub fn with_buttons(mut self, pad: usize, buttons: Buttons) -> Self {
        self.buttons.0.get_mut(pad).into_iter().for_each(|down| *down |= buttons);
        self
    }

    /// Where one axis is.
    pub fn axis(self, pad: usize, axis: Axis) -> i32 {
        self.axes.0.get(pad).map_or(0, |axes| axes[axis as usize].into())
    }
}

impl<T: Into<Input>> From<T> for AnalogInput {
    fn from(buttons: T) -> Self {
        Self { buttons: buttons.into(), axes: Axes::default() }
    }
}
