//! The battle code's own player of affine commands, `RunAffineAnimFromTaskData`.

use serde::{Deserialize, Serialize};
use vblank_core::{Angle, Matrix};

use super::fault::Fault;
use crate::format::{AffineCmd, Command, Op};

/// Plays affine commands as battle animations do when they squash and stretch a battler.
///
/// The values go to the matrix without being inverted, so a positive step *shrinks* the sprite.
/// Rotation counts in 65,536ths of a turn, and every control command takes a frame.
///
/// ```
/// use vblank_gba::{AffineCmd, TaskPlayer};
///
/// let mut player = TaskPlayer::default();
/// player.tick(&[AffineCmd::frame(256, 0, 0, 1), AffineCmd::END])?;
/// assert_eq!(player.matrix().pa, 512, "half as wide");
/// # Ok::<(), vblank_gba::Fault>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TaskPlayer {
    position: u16,
    elapsed: u8,
    repeats: u16,
    x: i16,
    y: i16,
    angle: u16,
    ended: bool,
}

impl Default for TaskPlayer {
    fn default() -> Self {
        Self { position: 0, elapsed: 0, repeats: 0, x: 256, y: 256, angle: 0, ended: false }
    }
}

impl TaskPlayer {
    /// Plays one frame of `commands`.
    pub fn tick(&mut self, commands: &[AffineCmd]) -> Result<(), Fault> {
        self.tick_observed(commands, |_| {})
    }

    /// Like [`tick`](Self::tick), and tells `ran` the index of each command that acts.
    pub fn tick_observed(
        &mut self,
        commands: &[AffineCmd],
        mut ran: impl FnMut(u16),
    ) -> Result<(), Fault> {
        let mut read = |position: u16| {
            let command = commands.get(usize::from(position)).ok_or(Fault::PastTheEnd(position))?;
            ran(position);
            Ok(*command)
        };
        let command = read(self.position)?;
        match command.op() {
            Op::Frame if command.duration() == 0 => {
                (self.x, self.y, self.angle) = (0, 0, 0);
                self.add(command);
                self.move_on();
                // The next command is used at once, and as a FRAME whatever it is.
                self.step(read(self.position)?);
            }
            Op::Frame => self.step(command),
            Op::Jump(target) => self.position = target,
            Op::Loop(0) => self.move_on(),
            Op::Loop(count) => self.repeat(commands, count),
            Op::End => self.ended = true,
        }
        Ok(())
    }

    fn step(&mut self, command: AffineCmd) {
        self.add(command);
        self.elapsed = self.elapsed.saturating_add(1);
        if self.elapsed >= command.duration() {
            self.elapsed = 0;
            self.move_on();
        }
    }

    fn add(&mut self, command: AffineCmd) {
        self.x = self.x.wrapping_add(command.x_scale());
        self.y = self.y.wrapping_add(command.y_scale());
        // The byte is unsigned and unshifted, so -1 turns the sprite forwards by 255/65536.
        self.angle = self.angle.wrapping_add((command.rotation() as u8).into());
    }

    fn repeat(&mut self, commands: &[AffineCmd], count: u16) {
        self.repeats = self.repeats.checked_sub(1).unwrap_or(count);
        if self.repeats == 0 {
            return self.move_on();
        }
        let earlier = &commands[..self.position.into()];
        let mark = earlier.iter().rposition(|command| matches!(command.op(), Op::Loop(_)));
        self.position = mark.map_or(0, |index| index as u16 + 1);
    }

    fn move_on(&mut self) {
        self.position = self.position.wrapping_add(1);
    }

    /// The sprite's matrix. END puts the identity back.
    pub fn matrix(&self) -> Matrix {
        if self.ended { Matrix::IDENTITY } else { Matrix::from_bios(self.x, self.y, self.angle()) }
    }

    /// What the widths and heights are divided by, in 256ths.
    pub fn divisors(&self) -> [i16; 2] {
        [self.x, self.y]
    }

    /// How far the sprite is turned.
    pub fn angle(&self) -> Angle {
        Angle((self.angle >> 8) as u8)
    }

    /// Whether it has met END.
    pub fn ended(&self) -> bool {
        self.ended
    }
}
