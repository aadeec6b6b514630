//! Steers the player to points and across lines, and reads dialogue on the way.

use std::collections::VecDeque;

use super::route::Ground;
use super::tour::Tour;
use crate::player::{Buttons, Input, Motion, Player};
use crate::{Direction, Vec3};

/// How long a page of dialogue stays up.
const READING_FRAMES: u32 = 30;
/// How long the player pushes against an obstacle.
const PUSHING_FRAMES: u32 = 8;
/// How long to wait for control to come back, or for a LINE that has yet to run.
const CONTROL_PATIENCE: u32 = 900;
const LINE_PATIENCE: u32 = 60;
/// A script that turns the player back would otherwise do so for ever.
const MAX_PLANS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leg {
    To(Vec3),
    /// The line of this entity.
    Across(u8),
}

/// Why a leg was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WalkFailure {
    Blocked(Vec3),
    TurnedBack,
    NoLine,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Report {
    GaveUp(Leg, WalkFailure),
    /// The tour could not get to the lines of these entities.
    LeftOut(Vec<u8>),
    NoControl,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Autopilot {
    legs: VecDeque<Leg>,
    tour: Tour,
    runs: bool,
    presses_ok: bool,
    progress: Progress,
    /// The line records that were touched a frame ago, and those that have had their OK, as bits.
    touched: u32,
    greeted: u32,
    read_for: u32,
    held_ok: bool,
    halted_for: u32,
    /// What went wrong in this frame.
    pub(super) report: Option<Report>,
}

/// How the first leg is going.
#[derive(Clone, Debug, Default)]
struct Progress {
    corners: VecDeque<Vec3>,
    plans: u8,
    /// Where the player stood when a script took control.
    halted_at: Option<Vec3>,
    /// The line to be crossed has been touched.
    has_touched: bool,
    waited: u32,
    /// The least distance to the next corner so far, and the frames since it last fell.
    closest: Option<(i32, u32)>,
}

/// What a leg calls for in this frame.
enum Course {
    Head(Direction),
    Wait,
    Arrived,
}

impl Autopilot {
    pub(super) fn new(legs: Vec<Leg>, tour: Tour, runs: bool, presses_ok: bool) -> Self {
        Self { legs: legs.into(), tour, runs, presses_ok, ..Self::default() }
    }

    pub(super) fn is_done(&self) -> bool {
        self.legs.is_empty() && self.tour.is_empty()
    }

    pub(super) fn steer(&mut self, ground: Ground) -> Input {
        let player = ground.player;
        let (course, ends_at_point) = self.course(ground);
        // At a point, OK talks to whoever stands there or is in the way.
        let greets = self.nears_a_line(player) || ends_at_point;
        // Only a fresh press counts.
        self.held_ok = (self.has_read(player) || greets && self.presses_ok) && !self.held_ok;

        let keys = course.map(|heading| Buttons::leading(heading, ground.field.control));
        let runs = keys.filter(|_| self.runs).map(|_| Buttons::CANCEL);
        let held = [keys, runs, self.held_ok.then_some(Buttons::OK)].into_iter().flatten();
        Input::new(held.collect(), course.map_or(Motion::Keys, Motion::Heading))
    }

    /// The way to go in this frame, and whether a leg to a point has just ended.
    fn course(&mut self, ground: Ground) -> (Option<Direction>, bool) {
        let hero = ground.player.hero();
        if ground.player.is_locked() || hero.goal().is_some() {
            self.progress.halted_at.get_or_insert(hero.position());
            self.halted_for = self.halted_for.saturating_add(1);
            if self.halted_for > CONTROL_PATIENCE && !self.is_done() {
                (self.legs, self.tour, self.report) =
                    (VecDeque::new(), Tour::default(), Some(Report::NoControl));
            }
            return (None, false);
        }
        self.halted_for = 0;
        if self.legs.is_empty() && !self.tour.is_empty() {
            match self.tour.next(ground) {
                Ok(entity) => self.legs.push_back(Leg::Across(entity)),
                Err(entities) => self.report = Some(Report::LeftOut(entities)),
            }
        }
        let Some(&leg) = self.legs.front() else { return (None, false) };
        let pace = if self.runs { 8 } else { 2 };
        match self.progress.follow(leg, ground, i32::from(ground.field.script.scale()) * pace / 256)
        {
            Ok(Course::Wait) => (None, false),
            Ok(Course::Head(heading)) => (Some(heading), false),
            ending => {
                self.report = ending.err().map(|failure| Report::GaveUp(leg, failure));
                self.progress = Progress::default();
                self.legs.pop_front();
                (None, matches!(leg, Leg::To(_)))
            }
        }
    }

    fn has_read(&mut self, player: &Player) -> bool {
        self.read_for = if player.awaits_ok() { self.read_for + 1 } else { 0 };
        self.read_for > 0 && self.read_for.is_multiple_of(READING_FRAMES)
    }

    /// True once for each zone that is entered, after the step from within it that arms the line.
    fn nears_a_line(&mut self, player: &Player) -> bool {
        let touched = player
            .lines()
            .iter()
            .rev()
            .fold(0, |bits, record| bits << 1 | u32::from(record.line.is_touching()));
        let armed = touched & std::mem::replace(&mut self.touched, touched);
        armed & !std::mem::replace(&mut self.greeted, armed) != 0
    }
}

impl Progress {
    fn follow(&mut self, leg: Leg, ground: Ground, stride: i32) -> Result<Course, WalkFailure> {
        let position = ground.player.hero().position();
        if let Leg::Across(entity) = leg {
            self.has_touched |=
                ground.player.line_of(entity).is_some_and(|line| line.is_touching());
        }
        let was_moved = self.halted_at.take().is_some_and(|place| place != position);
        if self.plans == 0 || was_moved {
            if self.plans > 0 && self.has_touched {
                // The line's own script has carried the player off, which is what it is for.
                return Ok(Course::Arrived);
            } else if self.plans == MAX_PLANS {
                return Err(WalkFailure::TurnedBack);
            }
            let Some(corners) = plan(leg, ground) else {
                self.waited += 1;
                return if self.waited > LINE_PATIENCE {
                    Err(WalkFailure::NoLine)
                } else {
                    Ok(Course::Wait)
                };
            };
            *self = Self { corners: corners.into(), plans: self.plans + 1, ..Self::default() };
        }
        while let Some(&corner) = self.corners.front() {
            let distance = (corner - position).floor_length();
            let (least, idle) = self
                .closest
                .filter(|&(least, _)| least <= distance)
                .map_or((distance, 0), |(least, idle)| (least, idle + 1));
            let is_stuck = idle > PUSHING_FRAMES;
            if distance > stride / 2 && !is_stuck {
                self.closest = Some((least, idle));
                return Ok(Course::Head(Direction::of(corner - position)));
            } else if is_stuck && self.corners.len() == 1 && distance > stride {
                return Err(WalkFailure::Blocked(position));
            }
            self.closest = None;
            self.corners.pop_front();
        }
        Ok(Course::Arrived)
    }
}

/// The corners of a leg, or `None` while its entity has no line.
fn plan(leg: Leg, ground: Ground) -> Option<Vec<Vec3>> {
    /// Each try may search the whole floor.
    const MAX_CROSSINGS_TRIED: usize = 2;
    let via = |mut corners: Vec<Vec3>, last| {
        corners.push(last);
        corners.dedup();
        corners
    };
    let ends = match leg {
        Leg::To(goal) if ground.is_open_to(goal) => return Some(vec![goal]),
        Leg::To(goal) => return Some(via(ground.route(goal).0, goal)),
        Leg::Across(entity) => ground.player.line_of(entity)?.ends,
    };
    let mut crossings = ground.crossings(ends).into_iter().take(MAX_CROSSINGS_TRIED);
    let reachable = crossings.find_map(|crossing| {
        let (corners, arrives) = ground.route(crossing.entry.1);
        arrives.then(|| via(corners, crossing.exit))
    });
    Some(reachable.unwrap_or_else(|| via(ground.route(ends.middle()).0, ends.middle())))
}
