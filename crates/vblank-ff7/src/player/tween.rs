//! Values that change over some frames: turns, offsets and scrolls.

use crate::Direction;

/// `FieldCalcLinearStep`. With no steps, where the game divides by zero, it is at its end.
pub(super) fn lerp(from: i32, to: i32, steps: u16, step: u16) -> i32 {
    let (way, steps, step) = (to.wrapping_sub(from), i32::from(steps), i32::from(step));
    from.wrapping_add(match steps {
        0 => way,
        // The product would overflow, so the game divides first, and can end short of the goal.
        _ if way.unsigned_abs() >= 0x8_0000 => (way / steps).wrapping_mul(step),
        _ => way.wrapping_mul(step) / steps,
    })
}

/// `FieldCalcEaseInOut`.
pub(super) fn ease(from: i32, to: i32, steps: u16, step: u16) -> i32 {
    let Some(share) = (i32::from(step) << 12).checked_div(steps.into()) else { return to };
    let cosine = Direction((share / 32 - 128) as u8).turned(64).sine();
    from.wrapping_add((4096 + cosine).wrapping_mul(to.wrapping_sub(from)) / 8192)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    #[default]
    Idle,
    Linear,
    Eased,
    /// It has ended, and no opcode has taken note of that yet.
    Done,
}

impl Mode {
    pub(super) fn from_operand(mode: i32) -> Self {
        match mode {
            1 => Self::Linear,
            2 => Self::Eased,
            3 => Self::Done,
            _ => Self::Idle,
        }
    }
}

/// `N` values on their way. Step 0 gives `from`, and the last step `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tween<const N: usize> {
    pub(super) mode: Mode,
    pub(super) from: [i32; N],
    pub(super) to: [i32; N],
    pub(super) steps: u16,
    pub(super) step: u16,
}

impl<const N: usize> Tween<N> {
    pub(super) const IDLE: Self = Self::new(Mode::Idle, [0; N], [0; N], 0);

    pub(super) const fn new(mode: Mode, from: [i32; N], to: [i32; N], steps: u16) -> Self {
        Self { mode, from, to, steps, step: 0 }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Linear | Mode::Eased)
    }

    /// This frame's values, if it is running.
    pub(super) fn advance(&mut self) -> Option<[i32; N]> {
        let curve = match self.mode {
            Mode::Linear => lerp,
            Mode::Eased => ease,
            Mode::Idle | Mode::Done => return None,
        };
        let values =
            core::array::from_fn(|n| curve(self.from[n], self.to[n], self.steps, self.step));
        if self.step == self.steps {
            self.mode = Mode::Done;
        } else {
            self.step = self.step.wrapping_add(1);
        }
        Some(values)
    }
}
