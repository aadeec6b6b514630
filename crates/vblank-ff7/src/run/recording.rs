//! Plays back a setup's `input` list.

use std::sync::Arc;

use super::setup::Stretch;
use crate::player::{Input, Motion, Player};
use crate::{Direction, Vec3};

#[derive(Clone, Debug)]
pub(super) struct Recording {
    stretches: Arc<[Stretch]>,
    index: usize,
    /// The frames of that stretch that have been played.
    played: u32,
}

impl Recording {
    pub(super) fn new(stretches: &[Stretch]) -> Self {
        let stretches =
            stretches.iter().filter(|stretch| stretch.repeat != Some(0)).cloned().collect();
        Self { stretches, index: 0, played: 0 }
    }

    pub(super) fn is_done(&self) -> bool {
        self.index == self.stretches.len()
    }

    /// Sets this frame's variables, and gives its input.
    pub(super) fn next(&mut self, player: &mut Player) -> Input {
        let Some(stretch) = self.stretches.get(self.index) else { return Input::default() };
        self.played += 1;
        if self.played == stretch.repeat.unwrap_or(1) {
            (self.index, self.played) = (self.index + 1, 0);
        }
        stretch
            .set
            .iter()
            .for_each(|assignment| player.memory_mut().set(assignment.variable, assignment.value));
        let motion = stretch.step.map_or(Motion::Keys, |step| {
            let by = Vec3::from(step.map(i32::from));
            Motion::Step {
                by,
                facing: stretch.facing.unwrap_or(Direction::of(by)),
                blocked: stretch.blocked,
            }
        });
        Input::new(stretch.buttons.iter().map(|button| button.0).collect(), motion)
    }
}
