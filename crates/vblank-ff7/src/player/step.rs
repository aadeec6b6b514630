//! One step of any model: slopes, walls, sliding and bumping (`FieldEntityMove`).

use alloc::vec::Vec;

use super::body::{FRACTION_BITS, Obstacle};
use super::{Body, Buttons, Event, Motion, Player};
use crate::field::Wall;
use crate::{Direction, Field, Vec3};

/// The turns from the heading at which a step looks ahead, by the model's radius.
const PROBES: [i8; 3] = [32, -32, 0];
/// How far a step turns aside from an obstacle in each try.
const DEFLECTION: i8 = 8;

/// What one of the [`PROBES`] meets.
#[derive(Clone, Copy)]
struct Probe {
    wall: Option<Wall>,
    /// A solid model.
    bump: Option<u8>,
}

impl Probe {
    fn obstacle(self) -> Option<Obstacle> {
        self.wall.map(Obstacle::Wall).or(self.bump.map(Obstacle::Model))
    }
}

impl Player {
    pub(super) fn move_hero(&mut self, field: &Field, motion: Motion, events: &mut Vec<Event>) {
        if self.locked || self.hero().scripted.is_some() {
            return;
        }
        let pace = if self.held.any(Buttons::CANCEL) { 8 } else { 2 };
        self.hero_mut().speed = field.script.scale().wrapping_mul(pace);
        let keys =
            self.held.direction().map(|keys| Direction(keys.0.wrapping_add(field.control.0)));
        let model = self.controlled.into();
        match (motion, keys) {
            (Motion::Keys, None) => {}
            (Motion::Keys, Some(heading)) | (Motion::Heading(heading), _) => {
                self.step(field, model, heading, events);
            }
            (Motion::Step { by, facing, blocked }, _) => {
                self.hero_mut().heading = facing;
                let to = self.hero().fine_position + by.map(|n| n << FRACTION_BITS);
                self.finish_step(field, model, to, !blocked, events);
            }
        }
    }

    /// Tries a step along `heading`, turning aside from whatever is in the way.
    pub(super) fn step(
        &mut self,
        field: &Field,
        model: usize,
        mut heading: Direction,
        events: &mut Vec<Event>,
    ) {
        let body = self.bodies[model];
        let is_hero = model == usize::from(self.controlled);
        let floor = field.walkmesh.get(body.triangle);
        let slope = floor.map_or([4096; 2], |floor| self.rules.slope_cosines(floor.normal()));
        let along = |unit: i32, cosine: i32| unit * cosine / 4096 * i32::from(body.speed) / 256;
        let (mut to, mut obstacle, mut first_obstacle) = (body.fine_position, None, None);
        // The game forgets to reset this between tries, so a later first probe starts where the
        // straight one ended.
        let mut triangle = body.triangle;
        let mut tries = if is_hero && self.near_no_slide { 2 } else { 16 };
        while tries > 0 {
            let unit = heading.unit();
            to =
                body.fine_position + Vec3::new(along(unit.x, slope[0]), along(unit.y, slope[1]), 0);
            let probes = PROBES.map(|turn| {
                if turn != PROBES[0] {
                    triangle = body.triangle;
                }
                self.probe(field, model, &mut triangle, to + body.reach(heading.turned(turn)))
            });
            obstacle = probes.into_iter().rev().find_map(Probe::obstacle);
            first_obstacle = first_obstacle.or(obstacle);
            match deflect(probes, body.reach(heading), is_hero && !self.locked) {
                Some(turn) => (heading, tries) = (heading.turned(turn), tries - 1),
                None => break,
            }
        }
        self.near_no_slide &= !is_hero || tries > 0;

        let mut triangle = body.triangle;
        let (spot, wall) = self.find_floor(field, &mut triangle, to);
        let body = &mut self.bodies[model];
        // The triangle changes even if the step then fails.
        (body.triangle, body.heading) = (triangle, heading);
        body.obstacle = first_obstacle.or(wall.map(Obstacle::Wall));
        let to = Vec3 { z: spot.z << FRACTION_BITS, ..to };
        self.finish_step(field, model, to, obstacle.is_none() && wall.is_none(), events);
    }

    fn finish_step(
        &mut self,
        field: &Field,
        model: usize,
        to: Vec3,
        moves: bool,
        events: &mut Vec<Event>,
    ) {
        if model == usize::from(self.controlled) && !self.locked {
            self.step_test(field, to.map(|n| n >> FRACTION_BITS), moves, events);
        }
        let body = &mut self.bodies[model];
        body.face_heading();
        if moves {
            body.fine_position = to;
        }
    }

    /// `FieldEntityCollisionCheck`, in which only the player's bumps raise a script.
    fn probe(&mut self, field: &Field, model: usize, triangle: &mut u16, fine_tip: Vec3) -> Probe {
        let (spot, wall) = self.find_floor(field, triangle, fine_tip);
        let (radius, is_hero) = (self.bodies[model].radius, model == usize::from(self.controlled));
        let mut bump = None;
        for (other, body) in self.bodies.iter_mut().enumerate() {
            if other != model && body.blocks(fine_tip, spot.z, radius) {
                body.bumped |= is_hero;
                bump = Some(other as u8);
            }
        }
        Probe { wall, bump }
    }

    /// Where the player would stand after a step from `triangle` that ends at `to`, if its probes
    /// meet nothing there.
    pub(crate) fn landing(
        &self,
        field: &Field,
        mut triangle: u16,
        to: Vec3,
        heading: Direction,
    ) -> Option<(u16, Vec3)> {
        let (fine, hero) = (to.map(|n| n << FRACTION_BITS), self.hero());
        let (spot, wall) = self.find_floor(field, &mut triangle, fine);
        let is_free = |turn| {
            let tip = fine + hero.reach(heading.turned(turn));
            let (spot, wall) = self.find_floor(field, &mut { triangle }, tip);
            let mut others =
                (0..=u8::MAX).zip(&self.bodies).filter(|&(model, _)| model != self.controlled);
            wall.is_none() && !others.any(|(_, body)| body.blocks(tip, spot.z, hero.radius))
        };
        (wall.is_none() && PROBES.into_iter().all(is_free)).then_some((triangle, spot))
    }

    /// Follows the mesh from `triangle` to a fine point. Gives the spot in whole units on the last
    /// triangle's plane, and any wall that lay between.
    fn find_floor(&self, field: &Field, triangle: &mut u16, fine: Vec3) -> (Vec3, Option<Wall>) {
        let point = fine.map(|n| n / (1 << FRACTION_BITS));
        let wall = field.walkmesh.follow(triangle, point, |next| !self.is_triangle_locked(next));
        (field.walkmesh.get(*triangle).map_or(point, |triangle| triangle.project(point)), wall)
    }
}

/// The turn before the next try, or `None` if the tries end. `reach` is the straight probe.
fn deflect([left, right, ahead]: [Probe; 3], reach: Vec3, is_steered: bool) -> Option<i8> {
    let ahead = Probe { bump: ahead.bump.filter(|_| ahead.wall.is_none()), ..ahead };
    let [meets_left, meets_right, meets_ahead] =
        [left, right, ahead].map(|it| it.obstacle().is_some());
    let side_bump = left.bump.or(right.bump).is_some();
    let is_stopped =
        left.wall.and(right.wall).is_some() || is_steered && (side_bump || ahead.bump.is_some());
    if is_stopped || !(meets_left || meets_right || meets_ahead) {
        return None;
    }
    // Only a scripted step turns away from what lies straight ahead.
    let from_ahead = match ahead.wall {
        _ if is_steered => 0,
        Some(Wall { edge, .. }) if left.wall.or(right.wall).is_none() => {
            if (edge.b - edge.a).dot(reach) >= 0 { -DEFLECTION } else { DEFLECTION }
        }
        _ if ahead.bump.is_some() && !side_bump => -DEFLECTION,
        _ => 0,
    };
    Some(from_ahead + if meets_left { -DEFLECTION } else { DEFLECTION * i8::from(meets_right) })
}

impl Body {
    /// From its middle to its rim, with the fraction bits of a position.
    fn reach(&self, direction: Direction) -> Vec3 {
        direction.unit().map(|n| n * i32::from(self.radius))
    }

    /// Whether a probe of a walker with this radius, ending at `fine_tip` and `height`, bumps it.
    fn blocks(&self, fine_tip: Vec3, height: i32, radius: u16) -> bool {
        let reach = (i32::from(radius) + i32::from(self.radius)) / 2;
        let gap = Vec3 { z: 0, ..(self.fine_position - fine_tip).map(|n| n >> FRACTION_BITS) };
        self.solid
            && (-126..=127).contains(&self.position().z.wrapping_sub(height))
            && gap.dot(gap) < reach.wrapping_mul(reach)
    }
}
