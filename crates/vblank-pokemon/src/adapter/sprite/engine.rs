//! Either player, with the calls that a setup makes.

use vblank_core::Matrix;
use vblank_gba::{Channel, Fault, Sprite, SpriteFault, TaskPlayer, Template};

use super::setup::TimedCall;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Engine {
    Sprite(Sprite),
    Task(TaskPlayer),
}

impl Engine {
    /// Makes `calls` and plays one frame. `ran` is told the index of each command that acts.
    pub(super) fn tick(
        &mut self,
        template: &Template,
        calls: &[TimedCall],
        mut ran: impl FnMut(Channel, u16),
    ) -> Result<(), SpriteFault> {
        match self {
            Self::Sprite(sprite) => {
                calls.iter().try_for_each(|timed| sprite.call(template, timed.call))?;
                sprite.tick_observed(template, ran)
            }
            Self::Task(task) => task
                .tick_observed(&template.affine_anims[0], |index| ran(Channel::Affine, index))
                .map_err(|fault: Fault| SpriteFault { channel: Channel::Affine, fault }),
        }
    }

    /// Which entry of its table a channel plays.
    pub(super) fn selected(&self, channel: Channel) -> usize {
        match self {
            Self::Sprite(sprite) => sprite.selected(channel).into(),
            Self::Task(_) => 0,
        }
    }

    pub(super) fn has_ended(&self, channel: Channel) -> bool {
        match (self, channel) {
            (Self::Sprite(sprite), Channel::Anim) => sprite.anim().ended(),
            (Self::Sprite(sprite), Channel::Affine) => sprite.affine().ended(),
            (Self::Task(task), _) => task.ended(),
        }
    }

    pub(super) fn matrix(&self) -> Matrix {
        match self {
            Self::Sprite(sprite) => sprite.affine().matrix(),
            Self::Task(task) => task.matrix(),
        }
    }

    /// The x scale, y scale and degrees that are seen.
    pub(super) fn pose(&self) -> [f64; 3] {
        match self {
            Self::Sprite(sprite) => {
                let pose = sprite.affine().pose();
                [pose.x_scale.factor(), pose.y_scale.factor(), pose.angle.degrees()]
            }
            Self::Task(task) if task.ended() => [1.0, 1.0, 0.0],
            Self::Task(task) => {
                let [x, y] = task
                    .divisors()
                    .map(|divisor| if divisor == 0 { 0.0 } else { 256.0 / f64::from(divisor) });
                [x, y, task.angle().degrees()]
            }
        }
    }
}
