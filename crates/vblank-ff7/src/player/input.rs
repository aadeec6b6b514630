//! What the player does in one frame.

use crate::{Direction, Vec3};

/// The buttons that are held, as the mask that IFKEY tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub u16);

impl Buttons {
    /// Turns the walk an eighth to the left.
    pub const L1: Self = Self(0x4);
    /// Turns the walk an eighth to the right.
    pub const R1: Self = Self(0x8);
    /// Talks, and closes dialogue.
    pub const OK: Self = Self(0x20);
    /// Runs, while held.
    pub const CANCEL: Self = Self(0x40);
    /// Walks the field's control direction.
    pub const UP: Self = Self(0x1000);
    /// Walks to the right of it.
    pub const RIGHT: Self = Self(0x2000);
    /// Walks against it.
    pub const DOWN: Self = Self(0x4000);
    /// Walks to the left of it.
    pub const LEFT: Self = Self(0x8000);

    /// The buttons that have a name in setup files and field texts.
    pub(crate) const NAMED: [(&str, Self); 14] = [
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("ok", Self::OK),
        ("cancel", Self::CANCEL),
        ("menu", Self(0x10)),
        ("switch", Self(0x80)),
        ("l1", Self::L1),
        ("r1", Self::R1),
        ("l2", Self(0x1)),
        ("r2", Self(0x2)),
        ("select", Self(0x100)),
        ("start", Self(0x800)),
    ];

    /// The button with this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|&(_, button)| button)
    }

    /// Whether any button of `mask` is among these.
    pub fn any(self, mask: Self) -> bool {
        self.0 & mask.0 != 0
    }

    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The way that the held keys lead, counted from the field's control direction.
    pub(super) fn direction(self) -> Option<Direction> {
        let keys = [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT].map(|key| self.any(key));
        let angle: u8 = match keys {
            [true, _, _, true] => 224,
            [true, _, true, _] => 32,
            [true, ..] => 0,
            [_, true, _, true] => 160,
            [_, true, true, _] => 96,
            [_, true, ..] => 128,
            [_, _, true, _] => 64,
            [_, _, _, true] => 192,
            _ => return None,
        };
        let shoulder = if self.any(Self::R1) { -32 } else { 32 * i8::from(self.any(Self::L1)) };
        Some(Direction(angle).turned(shoulder))
    }

    /// The keys that lead most nearly along `heading` in a field with this control direction.
    pub(crate) fn leading(heading: Direction, control: Direction) -> Self {
        let [up, down, left, right] = [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT];
        let eighths = [up, up | left, left, down | left, down, down | right, right, up | right];
        eighths[usize::from(heading.0.wrapping_sub(control.0).wrapping_add(16) / 32)]
    }
}

impl core::ops::BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Self> for Buttons {
    fn from_iter<I: IntoIterator<Item = Self>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::default(), |held, button| held | button)
    }
}

/// How the player's model is asked to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// By the direction keys, as in the game.
    #[default]
    Keys,
    /// As by the keys, with walls, slopes and bumps, but along any of the 256 headings.
    Heading(Direction),
    /// By exactly this step, whatever is in the way.
    Step {
        /// The step, in whole units.
        by: Vec3,
        /// Its heading, which becomes the facing.
        facing: Direction,
        /// The step is tried, and lines see it, but the model stays.
        blocked: bool,
    },
}

/// One frame of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// What is held.
    pub buttons: Buttons,
    /// How to move.
    pub motion: Motion,
}

impl Input {
    /// These buttons, with this motion.
    pub fn new(buttons: Buttons, motion: Motion) -> Self {
        Self { buttons, motion }
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self::new(buttons, Motion::Keys)
    }
}
