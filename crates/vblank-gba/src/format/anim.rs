//! `union AnimCmd`.

use core::fmt;

use serde::{Deserialize, Serialize};
use vblank_core::Flip;

use super::command::{self, Command, Op, sealed::Sealed};

const LOOP: u16 = 0xFFFD;
const JUMP: u16 = 0xFFFE;
const END: u16 = 0xFFFF;

/// A command of the frame channel.
///
/// It stays in its stored form, because the engine reads some control commands as if they were
/// frames.
///
/// ```
/// use vblank_gba::AnimCmd;
///
/// let command = AnimCmd::frame(4, 70);
/// assert_eq!(command.to_string(), "ANIMCMD_FRAME(4, 6)");
/// assert_eq!(AnimCmd::from_bytes(command.to_bytes()), command);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnimCmd(
    /// Its four bytes, and above them the top two bits of a duration that a project has widened.
    u64,
);

impl AnimCmd {
    /// `ANIMCMD_END`.
    pub const END: Self = Self::frame(END, 0);

    /// `ANIMCMD_FRAME`. Only six bits of the duration are kept.
    pub const fn frame(image: u16, duration: u8) -> Self {
        Self(image as u64 | (duration as u64 & 63) << 16)
    }

    /// `ANIMCMD_LOOP`. Only six bits of the count are kept.
    pub const fn repeat(count: u8) -> Self {
        Self::frame(LOOP, count)
    }

    /// `ANIMCMD_JUMP`. Only six bits of the target are kept.
    pub const fn jump(target: u8) -> Self {
        Self::frame(JUMP, target)
    }

    /// The same command with all eight bits of `duration`, for a project that has widened the field.
    #[cfg(feature = "std")]
    pub(crate) const fn with_wide_duration(self, duration: u8) -> Self {
        let (low, high) = (duration as u64 & 63, duration as u64 >> 6);
        Self(self.0 & 0xFFC0_FFFF | low << 16 | high << 32)
    }

    /// The same command with these flips.
    #[must_use]
    pub const fn with_flip(self, flip: Flip) -> Self {
        Self(self.0 & !(3 << 22) | (flip.horizontal as u64) << 22 | (flip.vertical as u64) << 23)
    }

    /// The command that these bytes of a ROM hold.
    pub const fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes) as u64)
    }

    /// Its bytes in a ROM.
    pub const fn to_bytes(self) -> [u8; 4] {
        (self.0 as u32).to_le_bytes()
    }

    /// Its image value, read as a FRAME.
    pub const fn image(self) -> u16 {
        self.0 as u16
    }

    /// Its duration, read as a FRAME.
    pub const fn duration(self) -> u8 {
        (self.0 >> 16) as u8 & 63 | ((self.0 >> 32) as u8) << 6
    }

    /// Its flips, read as a FRAME.
    pub const fn flip(self) -> Flip {
        Flip::new(self.0 & 1 << 22 != 0, self.0 & 1 << 23 != 0)
    }
}

impl Sealed for AnimCmd {}

impl Command for AnimCmd {
    #[inline]
    fn op(self) -> Op {
        match self.image() {
            LOOP => Op::Loop(self.duration().into()),
            JUMP => Op::Jump(self.duration().into()),
            END => Op::End,
            _ => Op::Frame,
        }
    }
}

impl fmt::Display for AnimCmd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.op() {
            Op::Frame => {
                let (name, flip) = (command::ANIM_FRAME.name, self.flip());
                let horizontal = if flip.horizontal { ", .hFlip = TRUE" } else { "" };
                let vertical = if flip.vertical { ", .vFlip = TRUE" } else { "" };
                write!(f, "{name}({}, {}{horizontal}{vertical})", self.image(), self.duration())
            }
            Op::Loop(count) => write!(f, "{}({count})", command::ANIM_LOOP.name),
            Op::Jump(target) => write!(f, "{}({target})", command::ANIM_JUMP.name),
            Op::End => f.write_str(command::ANIM_END.name),
        }
    }
}
