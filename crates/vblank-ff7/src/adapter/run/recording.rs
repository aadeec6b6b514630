//! Plays back a setup's `input` list.

use std::sync::Arc;

use vblank_system::InputList;

use crate::adapter::setup::InputFrame;
use crate::player::{Input, Motion, Player};
use crate::{Direction, Vec3};

#[derive(Clone, Debug)]
pub(super) struct Recording {
    list: Arc<InputList<InputFrame>>,
    played: u32,
}

impl Recording {
    pub(super) fn new(list: InputList<InputFrame>) -> Self {
        Self { list: Arc::new(list), played: 0 }
    }

    pub(super) fn is_done(&self) -> bool {
        self.played == self.list.frames()
    }

    /// Sets this frame's variables, and gives its input.
    pub(super) fn next(&mut self, player: &mut Player) -> Input {
        let Some(frame) = self.list.at(self.played) else { return Input::default() };
        self.played += 1;
        frame.set.iter().for_each(|it| player.memory_mut().set(it.variable, it.value));
        let motion = frame.step.map_or(Motion::Keys, |step| {
            let by = Vec3::from(step.map(i32::from));
            let facing = frame.facing.unwrap_or(Direction::of(by));
            Motion::Step { by, facing, blocked: frame.blocked }
        });
        Input::new(frame.buttons.iter().map(|button| button.0).collect(), motion)
    }
}
