//! The player's step: slopes, walls, sliding and bumping.

use alloc::vec::Vec;

use super::body::FRACTION_BITS;
use super::{Body, Buttons, Event, Motion, Player};
use crate::{Direction, Field, Vec3};

/// What one of the three feelers ahead of a step meets.
#[derive(Clone, Copy)]
struct Feeler {
    wall: bool,
    bump: bool,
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
        let (to, moves) = match (motion, keys) {
            (Motion::Keys, None) => return,
            (Motion::Keys, Some(heading)) | (Motion::Heading(heading), _) => {
                self.stride(field, heading)
            }
            (Motion::Step { by, facing, blocked }, _) => {
                let hero = self.hero_mut();
                hero.heading = facing;
                (hero.fine_position + by.map(|n| n << FRACTION_BITS), !blocked)
            }
        };
        self.step_test(field, to.map(|n| n >> FRACTION_BITS), moves, events);
        let hero = self.hero_mut();
        hero.face_heading();
        if moves {
            hero.fine_position = to;
        }
    }

    /// Finds the step to try, turning along walls. Gives its fine end, and whether the way is clear.
    fn stride(&mut self, field: &Field, mut heading: Direction) -> (Vec3, bool) {
        let hero = *self.hero();
        let slope = field
            .walkmesh
            .get(hero.triangle)
            .map_or([4096; 2], |triangle| triangle.slope_cosines());
        let (mut to, mut clear) = (hero.fine_position, false);
        // The game forgets to reset this between tries, so a later first feeler starts where the
        // straight one ended.
        let mut triangle = hero.triangle;
        for _ in 0..if self.near_no_slide { 2 } else { 16 } {
            let along = |unit: i32, cosine: i32| unit * cosine / 4096 * i32::from(hero.speed) / 256;
            to = hero.fine_position
                + Vec3::new(
                    along(heading.unit().x, slope[0]),
                    along(heading.unit().y, slope[1]),
                    0,
                );
            let [left, right, ahead] = [32, -32, 0].map(|turn| {
                if turn != 32 {
                    triangle = hero.triangle;
                }
                self.feel(
                    field,
                    &mut triangle,
                    to + heading.turned(turn).unit().map(|n| n * i32::from(hero.radius)),
                )
            });
            let bumps = left.bump || right.bump || ahead.bump && !ahead.wall;
            clear = !(bumps || left.wall || right.wall || ahead.wall);
            if clear || bumps || left.wall && right.wall {
                break;
            }
            heading = heading.turned(8 * (i8::from(right.wall) - i8::from(left.wall)));
        }
        let mut triangle = hero.triangle;
        let (spot, on_floor) = self.find_floor(field, &mut triangle, to);
        // The triangle changes even if the step then fails.
        (self.hero_mut().triangle, self.hero_mut().heading) = (triangle, heading);
        (Vec3 { z: spot.z << FRACTION_BITS, ..to }, clear && on_floor)
    }

    fn feel(&mut self, field: &Field, triangle: &mut u16, fine_tip: Vec3) -> Feeler {
        let (spot, on_floor) = self.find_floor(field, triangle, fine_tip);
        let (radius, controlled) = (self.hero().radius, usize::from(self.controlled));
        let mut bump = false;
        for (model, body) in self.bodies.iter_mut().enumerate() {
            if model != controlled && body.blocks(fine_tip, spot.z, radius) {
                (body.bumped, bump) = (true, true);
            }
        }
        Feeler { wall: !on_floor, bump }
    }

    /// Where the player would stand after a step from `triangle` that ends at `to`, if its feelers
    /// meet nothing there.
    pub(crate) fn footing(
        &self,
        field: &Field,
        mut triangle: u16,
        to: Vec3,
        heading: Direction,
    ) -> Option<(u16, Vec3)> {
        let (fine, radius) = (to.map(|n| n << FRACTION_BITS), self.hero().radius);
        let (spot, on_floor) = self.find_floor(field, &mut triangle, fine);
        let is_free = |turn| {
            let tip = fine + heading.turned(turn).unit().map(|n| n * i32::from(radius));
            let (spot, on_floor) = self.find_floor(field, &mut { triangle }, tip);
            let mut others =
                (0..=u8::MAX).zip(&self.bodies).filter(|&(model, _)| model != self.controlled);
            on_floor && !others.any(|(_, body)| body.blocks(tip, spot.z, radius))
        };
        (on_floor && [32, -32, 0].into_iter().all(is_free)).then_some((triangle, spot))
    }

    /// Follows the mesh from `triangle` to a fine point. Gives the spot in whole units on the last
    /// triangle's plane, and whether no wall lay between.
    fn find_floor(&self, field: &Field, triangle: &mut u16, fine: Vec3) -> (Vec3, bool) {
        let point = fine.map(|n| n / (1 << FRACTION_BITS));
        let on_floor =
            field.walkmesh.follow(triangle, point, |next| !self.is_triangle_locked(next));
        (field.walkmesh.get(*triangle).map_or(point, |triangle| triangle.project(point)), on_floor)
    }
}

impl Body {
    /// Whether a feeler of a walker with this radius, ending at `fine_tip` and `height`, bumps it.
    fn blocks(&self, fine_tip: Vec3, height: i32, radius: u16) -> bool {
        let reach = (i32::from(radius) + i32::from(self.radius)) / 2;
        let gap = Vec3 { z: 0, ..(self.fine_position - fine_tip).map(|n| n >> FRACTION_BITS) };
        self.solid
            && (-126..=127).contains(&self.position().z.wrapping_sub(height))
            && gap.dot(gap) < reach.wrapping_mul(reach)
    }
}
