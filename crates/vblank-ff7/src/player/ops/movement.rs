//! Scripted moves, turns and animations, which take a plausible time.

use super::{Flow, OpContext};
use crate::opcode::Op;
use crate::player::body::{Gait, ScriptedMove};
use crate::{Direction, Vec3};

/// Animations lie in files that a field does not hold, so each is taken to last half a second.
const ANIMATION_FRAMES: u16 = 15;
const CLIMBING_UNITS_A_FRAME: i32 = 4;

impl OpContext<'_> {
    /// Sends the entity's model on its way, and waits until it is there.
    fn travel(&mut self, goal: Vec3, gait: Gait) -> Flow {
        let in_init = self.in_init;
        let Some(body) = self.body().filter(|_| !in_init) else { return self.next() };
        let scripted = body.scripted.get_or_insert(ScriptedMove { goal, gait, arrived: false });
        scripted.goal = goal;
        if !scripted.arrived {
            return Flow::Yield;
        }
        body.scripted = None;
        self.next()
    }

    pub(super) fn walk_to_point(&mut self, turns: bool) -> Flow {
        let [x, y] = self.operands();
        self.travel(Vec3::new(x, y, 0), Gait::Walk { reach: 0, turns })
    }

    pub(super) fn walk_to_model(&mut self) -> Flow {
        let Some(other) = self.other_body() else { return self.next() };
        let reach = self.body().map_or(0, |body| body.radius).saturating_add(other.radius).max(1);
        self.travel(other.position(), Gait::Walk { reach, turns: true })
    }

    pub(super) fn leap(&mut self) -> Flow {
        let [x, y, triangle, frames] = self.operands();
        let (goal, triangle) = (Vec3::new(x, y, 0), triangle as u16);
        let goal = self.field.walkmesh.get(triangle).map_or(goal, |floor| floor.project(goal));
        self.travel(goal, Gait::Leap { frames_left: frames as u16, triangle: Some(triangle) })
    }

    /// The game lets the player climb by the keys. Here every model climbs by itself.
    pub(super) fn climb(&mut self) -> Flow {
        let [x, y, z, triangle] = self.operands();
        let goal = Vec3::new(x, y, z);
        let way = self.body().map_or(Vec3::default(), |body| goal - body.position());
        let frames = way.length() / CLIMBING_UNITS_A_FRAME;
        self.travel(
            goal,
            Gait::Leap { frames_left: frames as u16, triangle: Some(triangle as u16) },
        )
    }

    fn turn(&mut self, facing: Direction, frames: i32) -> Flow {
        let Some(body) = self.body() else { return self.next() };
        body.facing = facing;
        self.wait(frames as u16)
    }

    pub(super) fn turn_to_model(&mut self) -> Flow {
        let (Some(other), Some(&mut own)) = (self.other_body(), self.body()) else {
            return self.next();
        };
        let frames = self.get(1);
        self.turn(Direction::of(other.position() - own.position()), frames)
    }

    pub(super) fn turn_to_direction(&mut self) -> Flow {
        let frames = self.get(if self.instruction.op() == Op::Turngen { 2 } else { 1 });
        let facing = Direction(self.get(0) as u8);
        self.turn(facing, frames)
    }

    pub(super) fn animate(&mut self) -> Flow {
        if self.body().is_some() { self.wait(ANIMATION_FRAMES) } else { self.next() }
    }
}
