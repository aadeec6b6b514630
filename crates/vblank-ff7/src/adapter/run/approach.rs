//! Ways to walk at a line, each tried on a copy of the field before the walk takes it.

use super::gamepad::{Course, Gamepad, Path};
use super::route::{Ground, Place};
use crate::line::{Outcome, Slot};
use crate::player::{Event, Player, Trigger};
use crate::{Direction, Field, Segment, Vec3};

const MAX_TRIALS: usize = 96;
const MAX_TRIAL_FRAMES: u32 = 120;
/// A slot that the last step raises is offered in the next frame, and one that OK raises after that.
pub(super) const OFFER_FRAMES: u32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Approach {
    /// Where the player can stand, on the line's own floor.
    pub(super) start: Place,
    /// The first lies beyond the line.
    pub(super) corners: Vec<Vec3>,
}

impl Approach {
    pub(super) fn facing(&self) -> Direction {
        Direction::of(self.corners[0] - self.start.1)
    }

    pub(super) fn begin(&self, player: &mut Player) {
        player.place_hero(self.start.0, self.start.1, self.facing());
    }

    /// Whether it fires the line before anything else takes the player away.
    fn works(&self, Ground { field, player }: Ground, gamepad: Gamepad, entity: u8) -> bool {
        let (mut player, mut gamepad, mut events) = (player.clone(), gamepad.afresh(), Vec::new());
        let (mut path, mut frames_at_end) = (Path::new(self.corners.clone()), 0);
        self.begin(&mut player);
        for _ in 0..MAX_TRIAL_FRAMES {
            let course = path.course(player.hero().position(), gamepad.stride(field));
            let heading = if let Course::Head(heading) = course { Some(heading) } else { None };
            frames_at_end += u32::from(heading.is_none());
            let input = gamepad.input(field, &player, heading, false);
            events.clear();
            player.tick(field, input, &mut events);
            if has_fired(field, &player, &events, entity) {
                return true;
            } else if player.is_locked()
                || player.destination().is_some()
                || frames_at_end > OFFER_FRAMES
            {
                break;
            }
        }
        false
    }
}

/// Whether an entity's line started a script in this frame, or is touched and has none.
pub(super) fn has_fired(field: &Field, player: &Player, events: &[Event], line: u8) -> bool {
    let is_start = |event: &Event| match *event {
        Event::Offered { trigger: Trigger::Line(_), entity, outcome, .. } => {
            entity == line && outcome == Outcome::Started
        }
        _ => false,
    };
    let is_empty = || Slot::ALL.iter().all(|slot| !field.script.has_script(line, slot.number()));
    events.iter().any(is_start)
        || player.line_of(line).is_some_and(|it| it.is_touching() && is_empty())
}

impl Ground<'_> {
    /// Those of `approaches` that fire the line of `entity`.
    pub(super) fn working(
        self,
        approaches: &[Approach],
        gamepad: Gamepad,
        entity: u8,
    ) -> impl Iterator<Item = &Approach> {
        approaches.iter().take(MAX_TRIALS).filter(move |it| it.works(self, gamepad, entity))
    }

    /// Ways to walk at an entity's line, at right angles. Those from outside its zone come first,
    /// then those that set nothing else off, that get across, that are near its middle, and that
    /// are near the player.
    pub(super) fn approaches(self, entity: u8) -> Vec<Approach> {
        let Some(line) = self.player.line_of(entity).map(|line| line.ends) else {
            return Vec::new();
        };
        let radius = self.radius();
        let coarse =
            self.sample(line, entity, 8, &[radius + 2 * self.grain(), radius * 3 / 4, radius / 4]);
        if coarse.iter().filter(|it| line.foot_within(it.start.1, radius).is_some()).count() >= 4 {
            return coarse;
        }
        // Hardly any floor lies by the line, so look closer.
        let distances = [15, 13, 10, 8, 6, 2, 0].map(|sixteenths| radius * sixteenths / 16);
        [coarse, self.sample(line, entity, 32, &distances)].concat()
    }

    /// Approaches from these distances, at the points that cut the line into `parts`.
    fn sample(self, line: Segment, entity: u8, parts: i32, distances: &[i32]) -> Vec<Approach> {
        let along = line.b - line.a;
        let aside =
            |by| Vec3::default().towards(Vec3::new(-along.y, along.x, 0), by, along.floor_length());
        let wants_go_away = self.field.script.has_script(entity, Slot::GoAway.number());
        let mut found = Vec::new();
        for (part, side) in (1..parts).flat_map(|part| [(part, -1), (part, 1)]) {
            let foot = line.a.towards(line.b, part, parts);
            let outside = aside(side * (self.radius() + 2 * self.grain()));
            for &distance in distances {
                let Some(start) =
                    self.standing_place(foot + aside(side * distance), foot - outside)
                else {
                    continue;
                };
                // On a slope the floor falls away from the line, but not further than it leads.
                if start.1.z.abs_diff(foot.z) >= (self.radius() + 2 * distance) as u32 {
                    continue;
                }
                let (exit, is_inside) =
                    (self.short_of_gateways(foot, foot - outside), distance < self.radius());
                let is_blocked = self.straight(start, exit).is_none();
                let back = (is_blocked && wants_go_away).then_some(foot + outside);
                let off_middle = (2 * part - parts).abs();
                let merit =
                    (is_inside, self.penalty(start.1, start.1), is_blocked, -distance, off_middle);
                let corners = [exit].into_iter().chain(back).collect();
                found.push((
                    (merit, (start.1 - self.here().1).length()),
                    Approach { start, corners },
                ));
            }
        }
        found.sort_by_key(|&(merit, _)| merit);
        found.into_iter().map(|(_, approach)| approach).collect()
    }

    /// The floor at `point`, if a step towards `goal`, or any other way, could end there.
    fn standing_place(self, point: Vec3, goal: Vec3) -> Option<Place> {
        let (triangle, spot) = self.field.walkmesh.locate(point)?;
        let mut headings =
            (0..8).map(|eighth| Direction(Direction::of(goal - spot).0.wrapping_add(32 * eighth)));
        let place =
            headings.find_map(|heading| self.player.landing(self.field, triangle, spot, heading));
        place.filter(|_| !self.player.is_triangle_locked(triangle))
    }

    /// `exit`, or the furthest point on the way there from `foot` that is not through a gateway.
    fn short_of_gateways(self, foot: Vec3, exit: Vec3) -> Vec3 {
        const STEPS: i32 = 16;
        let point = |step| foot.towards(exit, step, STEPS);
        let leaves = (2..=STEPS).find(|&step| self.leaves(point(step - 1), point(step)));
        leaves.map_or(exit, |step| point((step - 2).max(1)))
    }
}
