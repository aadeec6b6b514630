//! Finding a way over the walkmesh, by the same probes that stop the player.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use crate::player::Player;
use crate::{Direction, Field, Triangle, Vec3};

/// A search ends here, with the nearest place that it has found.
const MAX_PLACES: usize = 20_000;
/// A step within a line's zone counts as this many others, and one through a gateway as far more.
const ZONE_PENALTY: i32 = 12;
const GATEWAY_PENALTY: i32 = 1000;

/// A triangle, and a point on it.
pub(super) type Place = (u16, Vec3);

/// The floor as the player finds it now, with its locked triangles and solid models.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) field: &'a Field,
    pub(super) player: &'a Player,
}

impl<'a> Ground<'a> {
    pub(super) fn radius(self) -> i32 {
        self.player.hero().radius.into()
    }

    /// The spacing of the points that a search tries.
    pub(super) fn grain(self) -> i32 {
        (self.radius() / 2).max(4)
    }

    pub(super) fn here(self) -> Place {
        (self.player.hero().triangle, self.player.hero().position())
    }

    fn step(self, (triangle, from): Place, to: Vec3) -> Option<Place> {
        self.player.landing(self.field, triangle, to, Direction::of(to - from))
    }

    /// How much a step is to be avoided, for what it would set off.
    pub(super) fn penalty(self, from: Vec3, to: Vec3) -> i32 {
        let mut lines = self.player.lines().iter().map(|record| &record.line);
        let in_zone = lines
            .any(|line| line.is_enabled() && line.ends.foot_within(to, self.radius()).is_some());
        i32::from(in_zone) * ZONE_PENALTY + i32::from(self.leaves(from, to)) * GATEWAY_PENALTY
    }

    /// Whether a step goes through a gateway that works.
    pub(super) fn leaves(self, from: Vec3, to: Vec3) -> bool {
        let fires =
            self.field.gateways.iter().any(|gateway| gateway.fires(from, to, self.radius()));
        fires && self.player.gateways_work()
    }

    /// The penalties of walking straight to `goal`, if nothing is in the way.
    pub(super) fn straight(self, from: Place, goal: Vec3) -> Option<i32> {
        let steps = ((goal - from.1).floor_length() / (self.grain() / 2)).clamp(1, 4096);
        let step = |(place, penalties): (Place, i32), count| {
            let next = self.step(place, from.1.towards(goal, count, steps))?;
            Some((next, penalties + self.penalty(place.1, next.1)))
        };
        (1..=steps).try_fold((from, 0), step).map(|(_, penalties)| penalties)
    }

    /// The triangles that join the player's without a wall between.
    pub(super) fn connected(self) -> Vec<&'a Triangle> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = vec![self.player.hero().triangle];
        while let Some(index) = pending.pop() {
            if let Some(triangle) = self.field.walkmesh.get(index).filter(|_| seen.insert(index)) {
                found.push(triangle);
                pending.extend(
                    triangle
                        .neighbours
                        .into_iter()
                        .flatten()
                        .filter(|&next| !self.player.is_triangle_locked(next)),
                );
            }
        }
        found
    }

    /// Whether the player could walk straight to `goal`, whatever that sets off.
    pub(super) fn is_open_to(self, goal: Vec3) -> bool {
        self.straight(self.here(), goal).is_some()
    }

    /// The corners of a way to `goal` that keeps clear of lines and gateways where it can, and
    /// whether it gets there. If not, it leads as near as can be.
    pub(super) fn route(self, goal: Vec3) -> (Vec<Vec3>, bool) {
        if self.straight(self.here(), goal) == Some(0) {
            return (vec![goal], true);
        }
        let places = self.search(goal);
        let arrives = places.last().is_some_and(|&(_, end)| self.is_at(end, goal));
        let mut corners = Vec::new();
        let mut from = self.here();
        for pair in places.windows(2) {
            if self.straight(from, pair[1].1) != Some(0) {
                from = pair[0];
                corners.push(from.1);
            }
        }
        corners.extend(
            places
                .last()
                .map(|&(_, end)| end)
                .filter(|_| !arrives || self.straight(from, goal) != Some(0)),
        );
        corners.extend(arrives.then_some(goal));
        (corners, arrives)
    }

    fn is_at(self, point: Vec3, goal: Vec3) -> bool {
        (goal - point).floor_length() <= self.grain()
            && goal.z.abs_diff(point.z) < 2 * self.grain().unsigned_abs()
    }

    /// A* over a grid that starts at the player.
    fn search(self, goal: Vec3) -> Vec<Place> {
        let distance = |point: Vec3| i64::from((goal - point).length());
        let mut found: Vec<(Place, Option<usize>)> = vec![(self.here(), None)];
        let mut costs = HashMap::new();
        let mut frontier = BinaryHeap::from([(Reverse(0), 0i64, 0)]);
        let mut nearest = 0;
        while let Some((_, cost, index)) = frontier.pop() {
            let (place @ (_, point), _) = found[index];
            if self.is_at(point, goal) || distance(point) < distance(found[nearest].0.1) {
                nearest = index;
            }
            if self.is_at(point, goal) || costs.len() > MAX_PLACES {
                break;
            }
            for (x, y) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
                let stride = Vec3::new(x, y, 0).map(|n| n * self.grain());
                let Some(next) = self.step(place, point + stride) else { continue };
                let cost = cost
                    + i64::from(stride.floor_length()) * i64::from(1 + self.penalty(point, next.1));
                let best = costs.entry(next).or_insert(i64::MAX);
                if cost < *best {
                    *best = cost;
                    frontier.push((Reverse(cost + distance(next.1)), cost, found.len()));
                    found.push((next, Some(index)));
                }
            }
        }
        let back = std::iter::successors(Some(nearest), |&index| found[index].1);
        let mut places: Vec<Place> = back.map(|index| found[index].0).collect();
        places.reverse();
        places
    }

    /// Whether the player could turn round at a place, and would set nothing off there.
    pub(super) fn is_clear(self, (triangle, spot): Place) -> bool {
        let is_free = |quarter: u8| {
            self.player.landing(self.field, triangle, spot, Direction(quarter * 64)).is_some()
        };
        (0..4).all(is_free)
            && self.penalty(spot, spot) == 0
            && !self.player.is_triangle_locked(triangle)
    }

    /// The roomiest place to stand that sets nothing off, or failing that any place.
    pub(super) fn open_place(self) -> Option<Place> {
        let merit = |&(index, centre): &Place| {
            let free = (0..4).filter(|quarter| {
                self.player.landing(self.field, index, centre, Direction(quarter * 64)).is_some()
            });
            let area = self.field.walkmesh.get(index).map(|triangle| triangle.normal()[2].abs());
            (free.count(), Reverse(self.penalty(centre, centre)), area)
        };
        (0..)
            .zip(&self.field.walkmesh.triangles)
            .map(|(index, triangle)| (index, triangle.centre()))
            .max_by_key(merit)
    }
}
