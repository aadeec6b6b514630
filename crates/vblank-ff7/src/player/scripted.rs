//! What scripts have set going, advanced by a frame in the order of `FieldEntityMovementUpdate`.

use alloc::vec::Vec;

use super::body::{FRACTION_BITS, Flight, MoveKind};
use super::tween::lerp;
use super::{Body, Buttons, Event, Motion, Player};
use crate::{Direction, Field, Rules, Vec3};

/// Half of what a jump's speed upwards loses in a frame, with the fraction bits of a position.
const HALF_GRAVITY: i32 = 8000;

impl Player {
    pub(super) fn move_models(&mut self, field: &Field, motion: Motion, events: &mut Vec<Event>) {
        let controlled = usize::from(self.controlled);
        if self.hero().offset_change.is_running() {
            self.disarm_lines();
        }
        for body in &mut self.bodies {
            if let Some([facing]) = body.turn.advance() {
                // The game counts a turn's frames in a byte.
                (body.facing, body.turn.step) = (Direction(facing as u8), body.turn.step & 0xFF);
            }
            body.offset = body.offset_change.advance().map_or(body.offset, Vec3::from);
        }
        self.move_hero(field, motion, events);
        for model in 0..self.bodies.len() {
            self.walk(field, model, events);
        }
        let disarms = self.hero().scripted.is_some_and(|scripted| match scripted.kind {
            MoveKind::Ladder(flight, _) => flight.fine_start.is_none(),
            _ => true,
        });
        if disarms {
            self.disarm_lines();
        }
        for (model, body) in self.bodies.iter_mut().enumerate() {
            body.fly(self.rules, (model == controlled && !self.locked).then_some(self.held));
        }
    }

    /// `FieldEntityLineClear`.
    fn disarm_lines(&mut self) {
        self.lines.iter_mut().for_each(|record| record.line.disarm());
    }

    /// `FieldEntityAutoMove`: arrives, or takes one ordinary step towards the goal.
    fn walk(&mut self, field: &Field, model: usize, events: &mut Vec<Event>) {
        let body = &mut self.bodies[model];
        let position = body.position();
        let Some(scripted) = &mut body.scripted else { return };
        let MoveKind::Walk { target_radius } = scripted.kind else { return };
        let way = Vec3 { z: 0, ..scripted.fine_goal.map(|n| n >> FRACTION_BITS) - position };
        let (squared, speed) = (way.dot(way), i32::from(body.speed));
        let reach = i32::from(body.radius) + i32::from(target_radius);
        if target_radius != 0 && squared <= reach.wrapping_mul(reach).wrapping_add(4096) {
            scripted.is_done = true;
        } else if squared < speed.wrapping_mul(speed) >> 16 || squared < 4 {
            // The last stretch goes even through a wall.
            body.fine_position = Vec3 { z: body.fine_position.z, ..scripted.fine_goal };
            scripted.is_done = true;
        } else {
            scripted.is_done = false;
            self.step(field, model, self.rules.bearing(way), events);
        }
    }
}

impl Body {
    /// Advances a jump or a ladder. `held` is given if the player steers this model.
    fn fly(&mut self, rules: Rules, held: Option<Buttons>) {
        let Some(scripted) = self.scripted.as_mut().filter(|it| !it.is_done) else { return };
        let goal = scripted.fine_goal;
        let (flight, keys) = match &mut scripted.kind {
            MoveKind::Walk { .. } => return,
            MoveKind::Jump(flight) => (flight, None),
            MoveKind::Ladder(flight, keys) => (flight, Some(*keys)),
        };
        let Some(start) = flight.fine_start else {
            flight.fine_start = Some(self.fine_position);
            if keys.is_some() {
                let way = (goal - self.fine_position).map(|n| n / (1 << FRACTION_BITS));
                flight.steps = (rules.length(way) / 4) as u16;
            }
            return;
        };
        let steered = keys.zip(held).map(|(keys, held)| keys.map(|key| held.any(key)));
        let [goes_on, goes_back] = steered.unwrap_or([true, false]);
        if goes_back {
            // Backing off the start ends a ladder too, on the old triangle.
            scripted.is_done = flight.step == 0;
            flight.step = flight.step.saturating_sub(1);
        }
        if goes_on && flight.step == flight.steps {
            (scripted.is_done, self.triangle) = (true, flight.triangle);
        } else if goes_on {
            flight.step += 1;
        }
        let Flight { steps, step, .. } = *flight;
        let along = |from, to| lerp(from, to, steps, step);
        let z = match keys {
            None if steps > 0 => arc(start.z, goal.z, steps.into(), step.into()),
            None => return,
            Some(_) => along(start.z, goal.z),
        };
        self.fine_position = Vec3::new(along(start.x, goal.x), along(start.y, goal.y), z);
    }
}

/// The height of a jump.
fn arc(from: i32, to: i32, steps: i32, step: i32) -> i32 {
    let speed = (to.wrapping_sub(from) / steps).wrapping_add(HALF_GRAVITY * steps);
    from.wrapping_add(step.wrapping_mul(speed.wrapping_sub(HALF_GRAVITY * step)))
}
