//! Scripted moves, approximated: models go straight to their goals, whatever is in the way.

use super::body::{FRACTION_BITS, Gait};
use super::{Body, Player};
use crate::{Direction, Field, Vec3, Walkmesh};

impl Player {
    pub(super) fn run_scripted_moves(&mut self, field: &Field) {
        if self.hero().scripted.is_some() {
            self.lines.iter_mut().for_each(|record| record.line.disarm());
        }
        for body in &mut self.bodies {
            let Some(mut scripted) = body.scripted.filter(|scripted| !scripted.arrived) else {
                continue;
            };
            scripted.arrived = match &mut scripted.gait {
                Gait::Walk { reach, turns } => {
                    body.walk(&field.walkmesh, scripted.goal, *reach, *turns)
                }
                Gait::Leap { frames_left, triangle } => {
                    let goal = scripted.goal.map(|n| n << FRACTION_BITS);
                    body.fine_position = body.fine_position.towards(goal, 1, (*frames_left).into());
                    *frames_left = frames_left.saturating_sub(1);
                    if *frames_left == 0 {
                        body.triangle = triangle.unwrap_or(body.triangle);
                    }
                    *frames_left == 0
                }
            };
            body.scripted = Some(scripted);
        }
    }
}

impl Body {
    /// Takes one step, and tells whether it has arrived.
    fn walk(&mut self, walkmesh: &Walkmesh, goal: Vec3, reach: u16, turns: bool) -> bool {
        let offset = goal - self.position();
        if reach > 0 && offset.floor_length() <= reach.into() {
            return true;
        }
        self.heading = Direction::of(offset);
        if turns && offset.floor_length() > 0 {
            self.face_heading();
        }
        let fine_goal = Vec3 { z: self.fine_position.z, ..goal.map(|n| n << FRACTION_BITS) };
        let distance = (fine_goal - self.fine_position).floor_length();
        // Speed is in 256ths of a unit. A speed of 0 would never arrive.
        let stride = i32::from(self.speed.max(16)) << (FRACTION_BITS - 8);
        // Rounding must not leave a sliver for one more frame.
        let step = if distance <= stride + stride / 16 { distance } else { stride };
        self.fine_position = self.fine_position.towards(fine_goal, step, distance);

        let (position, mut triangle) = (self.position(), self.triangle);
        let followed = walkmesh.follow(&mut triangle, position, |_| true).then_some(triangle);
        // A model that has gone through a wall finds the floor again on arriving.
        let landed = || {
            (step == distance)
                .then(|| walkmesh.locate(position))
                .flatten()
                .map(|(triangle, _)| triangle)
        };
        if let Some(triangle) = followed.or_else(landed) {
            self.triangle = triangle;
            self.fine_position.z =
                walkmesh.triangles[usize::from(triangle)].project(position).z << FRACTION_BITS;
        }
        step == distance
    }
}
