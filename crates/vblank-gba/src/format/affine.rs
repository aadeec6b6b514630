//! `union AffineAnimCmd`.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::command::{self, Command, Op, sealed::Sealed};

const LOOP: i16 = 0x7FFD;
const JUMP: i16 = 0x7FFE;
const END: i16 = 0x7FFF;

/// A command of the affine channel or the task player.
///
/// It stays in its stored form, because the engine reads some control commands as if they were
/// frames.
///
/// ```
/// use vblank_gba::AffineCmd;
///
/// let command = AffineCmd::frame(-16, -16, -4, 16);
/// assert_eq!(command.to_string(), "AFFINEANIMCMD_FRAME(-16, -16, -4, 16)");
/// assert_eq!(command.to_bytes(), [0xF0, 0xFF, 0xF0, 0xFF, 0xFC, 16, 0, 0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AffineCmd {
    x_scale: i16,
    y_scale: i16,
    rotation: i8,
    duration: u8,
    /// The games' ABI rounds the six bytes up to eight.
    padding: [u8; 2],
}

impl AffineCmd {
    /// `AFFINEANIMCMD_END`.
    pub const END: Self = Self::end_alt(0);
    /// The largest x scale that a FRAME can hold; the three above it select the other commands.
    pub const MAX_X_SCALE: i16 = LOOP - 1;

    /// `AFFINEANIMCMD_FRAME`: adds the values on each of `duration` frames, or with 0 sets them.
    pub const fn frame(x_scale: i16, y_scale: i16, rotation: i8, duration: u8) -> Self {
        Self { x_scale, y_scale, rotation, duration, padding: [0; 2] }
    }

    /// `AFFINEANIMCMD_LOOP`. The affine channel uses only eight bits of the count.
    pub const fn repeat(count: u16) -> Self {
        Self::frame(LOOP, count as i16, 0, 0)
    }

    /// `AFFINEANIMCMD_JUMP`. The affine channel uses only eight bits of the target.
    pub const fn jump(target: u16) -> Self {
        Self::frame(JUMP, target as i16, 0, 0)
    }

    /// `AFFINEANIMCMD_END_ALT`.
    pub const fn end_alt(value: u16) -> Self {
        Self::frame(END, value as i16, 0, 0)
    }

    /// The command that these bytes of a ROM hold.
    pub const fn from_bytes([x0, x1, y0, y1, rotation, duration, padding @ ..]: [u8; 8]) -> Self {
        let (x_scale, y_scale) = (i16::from_le_bytes([x0, x1]), i16::from_le_bytes([y0, y1]));
        Self { x_scale, y_scale, rotation: rotation as i8, duration, padding }
    }

    /// Its bytes in a ROM.
    pub const fn to_bytes(self) -> [u8; 8] {
        let ([x0, x1], [y0, y1]) = (self.x_scale.to_le_bytes(), self.y_scale.to_le_bytes());
        [x0, x1, y0, y1, self.rotation as u8, self.duration, self.padding[0], self.padding[1]]
    }

    /// Its x scale or step in 256ths, read as a FRAME.
    pub const fn x_scale(self) -> i16 {
        self.x_scale
    }

    /// Its y scale or step in 256ths, read as a FRAME.
    pub const fn y_scale(self) -> i16 {
        self.y_scale
    }

    /// Its angle or step in 256ths of a turn, read as a FRAME.
    pub const fn rotation(self) -> i8 {
        self.rotation
    }

    /// Its duration, read as a FRAME.
    pub const fn duration(self) -> u8 {
        self.duration
    }
}

impl Sealed for AffineCmd {}

impl Command for AffineCmd {
    #[inline]
    fn op(self) -> Op {
        match self.x_scale {
            LOOP => Op::Loop(self.y_scale as u16),
            JUMP => Op::Jump(self.y_scale as u16),
            END => Op::End,
            _ => Op::Frame,
        }
    }
}

impl fmt::Display for AffineCmd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x_scale, y_scale, rotation, duration, .. } = *self;
        match self.op() {
            Op::Frame => {
                let name = command::AFFINE_FRAME.name;
                write!(f, "{name}({x_scale}, {y_scale}, {rotation}, {duration})")
            }
            Op::Loop(count) => write!(f, "{}({count})", command::AFFINE_LOOP.name),
            Op::Jump(target) => write!(f, "{}({target})", command::AFFINE_JUMP.name),
            Op::End if y_scale == 0 => f.write_str(command::AFFINE_END.name),
            Op::End => write!(f, "{}({})", command::AFFINE_END_ALT.name, y_scale as u16),
        }
    }
}
