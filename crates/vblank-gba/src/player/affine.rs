//! The channel that scales and turns a sprite.

use serde::{Deserialize, Serialize};
use vblank_core::{Angle, Matrix, Scale};

use super::cursor::Cursor;
use super::fault::Fault;
use super::pose::Pose;
use crate::format::{AffineCmd, Command, Op};

/// The state of one affine animation. The default is about to start, at life size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AffineChannel {
    cursor: Cursor,
    pose: Pose,
    begun: bool,
    ended: bool,
    paused: bool,
}

impl AffineChannel {
    /// `StartSpriteAffineAnim`: the next tick begins again, from life size and upright.
    pub fn start(&mut self) {
        *self = Self { paused: self.paused, ..Self::default() };
    }

    /// `ChangeSpriteAffineAnim`: the next tick begins again, from the present pose.
    pub fn change(&mut self) {
        (self.begun, self.ended) = (false, false);
    }

    /// Sets `affineAnimPaused`. A paused channel still takes the first step of a new animation.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Plays one frame of `commands`.
    ///
    /// As in the game, an animation that begins with END does nothing and never ends.
    #[inline]
    pub fn tick(&mut self, commands: &[AffineCmd]) -> Result<(), Fault> {
        self.tick_observed(commands, |_| {})
    }

    /// Like [`tick`](Self::tick), and tells `ran` the index of each command that acts.
    #[inline]
    pub fn tick_observed(
        &mut self,
        commands: &[AffineCmd],
        ran: impl FnMut(u16),
    ) -> Result<(), Fault> {
        if self.is_held_by(commands) { Ok(()) } else { self.step(commands, ran) }
    }

    /// Whether the channel is waiting to start and `first_of_table` keeps it from doing so.
    #[inline]
    pub(super) fn is_held_by(&self, first_of_table: &[AffineCmd]) -> bool {
        !self.begun && first_of_table.first().is_some_and(|command| command.op() == Op::End)
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        commands: &[AffineCmd],
        mut ran: impl FnMut(u16),
    ) -> Result<(), Fault> {
        if !self.begun {
            self.cursor = Cursor::default();
            self.enter(self.cursor.current(commands)?);
            (self.begun, self.ended) = (true, false);
            ran(0);
        } else if self.paused {
        } else if self.cursor.wait > 0 {
            self.cursor.wait -= 1;
            self.add(self.cursor.current(commands)?);
            ran(self.cursor.position.into());
        } else {
            match self.cursor.fetch(commands, &mut ran)? {
                Some(fetched) => self.enter(fetched.command),
                None => self.ended = true,
            }
        }
        Ok(())
    }

    #[inline]
    fn enter(&mut self, command: AffineCmd) {
        if command.duration() == 0 {
            self.pose = Pose { x_scale: Scale(0), y_scale: Scale(0), angle: Angle(0) };
        }
        self.add(command);
        self.cursor.wait = command.duration().saturating_sub(1);
    }

    #[inline]
    fn add(&mut self, command: AffineCmd) {
        let Pose { x_scale, y_scale, angle } = &mut self.pose;
        x_scale.0 = x_scale.0.wrapping_add(command.x_scale());
        y_scale.0 = y_scale.0.wrapping_add(command.y_scale());
        angle.0 = angle.0.wrapping_add_signed(command.rotation());
    }

    /// The scale and angle.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The matrix of the present pose.
    #[inline]
    pub fn matrix(&self) -> Matrix {
        self.pose.matrix()
    }

    /// `affineAnimEnded`, which rises one tick after the last step.
    pub fn ended(&self) -> bool {
        self.ended
    }
}
