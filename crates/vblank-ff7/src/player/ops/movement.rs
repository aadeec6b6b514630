//! The opcodes that start a move, turn or offset, and wait for it.

use super::{Flow, OpContext};
use crate::opcode::Op;
use crate::player::body::{FRACTION_BITS, Flight, MoveKind, ScriptedMove};
use crate::player::tween::{Mode, Tween};
use crate::player::{Body, Buttons};
use crate::{Direction, Rules, Vec3};

/// Animations lie in files that a field does not hold, so each is taken to last half a second.
const ANIMATION_FRAMES: u16 = 15;

/// By LADER's `keys`: the one that leads on, and the one that leads back.
const LADDER_KEYS: [[Buttons; 2]; 4] = [
    [Buttons::DOWN, Buttons::UP],
    [Buttons::UP, Buttons::DOWN],
    [Buttons::RIGHT, Buttons::LEFT],
    [Buttons::LEFT, Buttons::RIGHT],
];

/// TURNGEN's `rotation` that takes the shorter way round.
pub(super) const SHORTER_WAY: i32 = 2;

pub(super) fn fine(point: Vec3) -> Vec3 {
    point.map(|n| n << FRACTION_BITS)
}

/// The end of a turn from `from` to the direction `to`, past a whole turn where `rotation` asks.
pub(super) fn turn_end(from: Direction, to: Direction, rotation: i32) -> i32 {
    let (from, to) = (i32::from(from.0), i32::from(to.0));
    match rotation {
        0 if to < from => to + 256,
        1 if to > from => to - 256,
        SHORTER_WAY if (to - from).abs() > 128 => to - 256 * (to - from).signum(),
        _ => to,
    }
}

impl Body {
    /// `FieldEntityTurnToEntity` takes a model on the same spot to lie towards -x.
    pub(super) fn bearing_to(&self, other: &Self, rules: Rules) -> Direction {
        let way = other.position() - self.position();
        rules.bearing(if (way.x, way.y) == (0, 0) { Vec3::new(-1, 0, 0) } else { way })
    }
}

impl OpContext<'_> {
    /// The entity's model, unless it has none or nothing can wait, as in init.
    fn moving_body(&mut self) -> Option<&mut Body> {
        let in_init = self.in_init;
        self.body().filter(|_| !in_init)
    }

    /// Sends the entity's model on its way, and waits until it is there.
    fn travel(&mut self, fine_goal: Vec3, kind: MoveKind) -> Flow {
        let Some(body) = self.moving_body() else { return self.next() };
        match (&mut body.scripted, kind) {
            (Some(ScriptedMove { is_done: true, .. }), _) => {
                body.scripted = None;
                return self.next();
            }
            // Only a walk reads its operands again in every frame.
            (Some(_), MoveKind::Jump(_) | MoveKind::Ladder(..)) => {}
            (scripted, _) => *scripted = Some(ScriptedMove { fine_goal, kind, is_done: false }),
        }
        Flow::Yield
    }

    /// Every move sets the lock that FCFIX sets, and leaves it off.
    fn walk(&mut self, fine_goal: Vec3, target_radius: u16) -> Flow {
        let flow = self.travel(fine_goal, MoveKind::Walk { target_radius });
        let keeps_facing = self.instruction.op() == Op::Cmove && flow == Flow::Yield;
        if let Some(body) = self.body() {
            body.facing_fixed = keeps_facing;
        }
        flow
    }

    pub(super) fn walk_to_point(&mut self) -> Flow {
        let [x, y] = self.operands();
        self.walk(fine(Vec3::new(x, y, 0)), 0)
    }

    pub(super) fn walk_to_model(&mut self) -> Flow {
        let Some(other) = self.other_body() else { return self.next() };
        self.walk(other.fine_position, other.radius)
    }

    pub(super) fn jump_to_point(&mut self) -> Flow {
        let [x, y, triangle, frames] = self.operands();
        let (goal, triangle) = (Vec3::new(x, y, 0), triangle as u16);
        let goal = self.field.walkmesh.get(triangle).map_or(goal, |floor| floor.project(goal));
        self.travel(fine(goal), MoveKind::Jump(Flight::new(triangle, frames as u16)))
    }

    pub(super) fn climb(&mut self) -> Flow {
        let [x, y, z, triangle, keys, _, facing] = self.operands();
        if let Some(body) = self.body().filter(|body| body.scripted.is_none()) {
            body.facing = Direction(facing as u8);
        }
        match LADDER_KEYS.get(keys as usize) {
            Some(&keys) => {
                let ladder = MoveKind::Ladder(Flight::new(triangle as u16, 0), keys);
                self.travel(fine(Vec3::new(x, y, z)), ladder)
            }
            // `OpcodeFuncLader` starts nothing with any other keys, and waits for ever.
            None if self.moving_body().is_some() => Flow::Yield,
            None => self.next(),
        }
    }

    /// `OpcodeFuncTurn` and its kin. A turn that replaces a running one keeps its count of frames.
    fn turn(&mut self, mode: Mode, frames: i32, end: impl FnOnce(Direction) -> i32) -> Flow {
        let compares_end = self.instruction.op() == Op::Turn;
        let Some(body) = self.moving_body() else { return self.next() };
        let old = body.turn;
        if old.mode == Mode::Done {
            body.turn = Tween::IDLE;
            return self.next();
        }
        let new = Tween::new(mode, [body.facing.0.into()], [end(body.facing)], frames as u16);
        let is_same =
            (old.mode, old.steps) == (new.mode, new.steps) && (!compares_end || old.to == new.to);
        if old.step == 0 || !is_same {
            body.turn = Tween { step: old.step, ..new };
        }
        Flow::Yield
    }

    pub(super) fn turn_to_angle(&mut self) -> Flow {
        let [angle, frames, mode] = self.operands();
        self.turn(Mode::from_operand(mode), frames, |_| angle)
    }

    pub(super) fn turn_to_direction(&mut self) -> Flow {
        let [to, rotation, frames, mode] = self.operands();
        self.turn(Mode::from_operand(mode), frames, |from| {
            turn_end(from, Direction(to as u8), rotation)
        })
    }

    fn bearing_to_other(&mut self) -> Option<Direction> {
        let (other, rules) = (self.other_body()?, self.player.rules);
        Some(self.body()?.bearing_to(&other, rules))
    }

    pub(super) fn turn_to_model(&mut self) -> Flow {
        let Some(to) = self.bearing_to_other() else { return self.next() };
        let [_, frames, rotation] = self.operands();
        self.turn(Mode::Eased, frames, |from| turn_end(from, to, rotation))
    }

    pub(super) fn face_model(&mut self) -> Flow {
        let Some(facing) = self.bearing_to_other() else { return self.next() };
        self.face(facing)
    }

    pub(super) fn face_direction(&mut self) -> Flow {
        let facing = Direction(self.get(0) as u8);
        self.face(facing)
    }

    fn face(&mut self, facing: Direction) -> Flow {
        let Some(body) = self.body() else { return self.next() };
        (body.facing, body.turn) = (facing, Tween::IDLE);
        self.next_frame()
    }

    /// TURNW and OFSTW.
    pub(super) fn wait_for<const N: usize>(
        &mut self,
        tween: fn(&mut Body) -> &mut Tween<N>,
    ) -> Flow {
        match self.moving_body().map(tween) {
            Some(tween) if tween.is_running() => return Flow::Yield,
            Some(tween) => *tween = Tween::IDLE,
            None => {}
        }
        self.next()
    }

    pub(super) fn offset(&mut self) -> Flow {
        let [mode, x, y, z, frames] = self.operands();
        if let Some(body) = self.body() {
            let from = body.offset.into();
            body.offset_change =
                Tween::new(Mode::from_operand(mode), from, [x, y, z], frames as u16);
            if mode == 0 {
                body.offset = Vec3::new(x, y, z);
            }
        }
        self.next()
    }

    pub(super) fn animate(&mut self) -> Flow {
        if self.body().is_some() { self.wait(ANIMATION_FRAMES) } else { self.next() }
    }
}
