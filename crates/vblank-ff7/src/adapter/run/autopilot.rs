//! Steers the player to points and across lines, and says where that fails.

use std::collections::VecDeque;

use super::approach::{OFFER_FRAMES, has_fired};
use super::gamepad::{Course, Gamepad, Path};
use super::route::Ground;
use super::tour::Tour;
use crate::adapter::setup::PlayKeys;
use crate::line::{Outcome, Slot};
use crate::player::{Event, Input, Player};
use crate::{Direction, Field, Vec3};

/// How long to wait for control to come back, once the scripts come to no new instruction.
const CONTROL_PATIENCE: u32 = 900;
/// Likewise for a line to be switched on.
const LINE_PATIENCE: u32 = 60;
/// A script that turns the player back would otherwise do so for ever.
const MAX_PLANS: u8 = 5;
/// Each may search the whole floor.
const MAX_ROUTES_TRIED: usize = 2;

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
    /// The line is off, or its LINE has not run.
    LineOff,
    NoControl,
    FieldLeft,
    /// The player can stand nowhere near the line.
    NoFloor,
    /// Its zone was entered, and no slot that has a script started.
    NotRaised,
    /// Only OK has a script, and the walk does not press it.
    NeedsOk,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Report {
    GaveUp(Leg, WalkFailure),
    /// The player was put here, before the line of this entity.
    Placed(u8, Vec3),
    /// The tour could not get to the lines of these entities.
    LeftOut(Vec<u8>),
    NoControl,
}

#[derive(Clone, Debug)]
pub(super) struct Autopilot {
    legs: VecDeque<Leg>,
    tour: Tour,
    gamepad: Gamepad,
    /// The setup names no start, so the player may be put before a line that it names.
    may_place: bool,
    /// Whether a ladder is climbed even after the last leg, since the walk has led to it.
    climbs: bool,
    /// For how long the tour has found no line to go to.
    tour_waited: u32,
    progress: Progress,
    halted_for: u32,
    reports: Vec<Report>,
    /// Whether the first leg fired its line, once that is known. `None` within if a scene kept it
    /// from being tried.
    pub(super) first_outcome: Option<Option<bool>>,
    /// Only [`Self::first_outcome`] is wanted of this run.
    pub(super) is_on_trial: bool,
    is_first_leg: bool,
}

/// How the leg in front is going.
#[derive(Clone, Debug, Default)]
struct Progress {
    path: Option<Path>,
    plans: u8,
    /// Where the player stood when a script took control.
    halted_at: Option<Vec3>,
    has_touched: bool,
    has_fired: bool,
    /// For the line to be switched on, or at the end of the path for it to fire.
    waited: u32,
}

enum Step {
    Head(Direction),
    Wait,
    Done,
}

impl Autopilot {
    pub(super) fn new(field: &Field, legs: &[Leg], keys: &PlayKeys) -> Self {
        Self {
            legs: legs.iter().copied().collect(),
            tour: if keys.is_tour() { Tour::new(&field.script) } else { Tour::default() },
            gamepad: Gamepad::new(keys),
            may_place: keys.from.is_none() && keys.player.is_none() && !keys.is_tour(),
            climbs: keys.is_tour(),
            tour_waited: 0,
            progress: Progress::default(),
            halted_for: 0,
            reports: Vec::new(),
            first_outcome: None,
            is_on_trial: false,
            is_first_leg: true,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.legs.is_empty() && self.tour.is_empty()
    }

    /// This frame's input. `idle_frames` have passed since the scripts came to a new instruction.
    pub(super) fn steer(&mut self, field: &Field, player: &mut Player, idle_frames: u32) -> Input {
        let leg = self.legs.front().copied();
        let step = if player.is_locked() || player.hero().goal().is_some() {
            self.wait_for_control(player, idle_frames);
            Step::Wait
        } else {
            self.halted_for = 0;
            self.walk(field, player, idle_frames)
        };
        let heading = if let Step::Head(heading) = step { Some(heading) } else { None };
        let is_at_point = matches!((step, leg), (Step::Done, Some(Leg::To(_))));
        let mut input = self.gamepad.input(field, player, heading, is_at_point);
        let climbs = (self.climbs || !self.is_done()) && !player.is_locked();
        if let Some(key) = player.hero().ladder_key().filter(|_| climbs) {
            input.buttons = input.buttons | key;
        }
        input
    }

    /// Takes note of the frame that was just played, and gives what there is to report of it.
    pub(super) fn observe(
        &mut self,
        field: &Field,
        player: &Player,
        events: &[Event],
    ) -> Vec<Report> {
        self.climbs |=
            events.iter().any(|it| matches!(it, Event::Offered { outcome: Outcome::Started, .. }));
        if let Some(&Leg::Across(entity)) = self.legs.front() {
            self.progress.has_touched |=
                player.line_of(entity).is_some_and(|line| line.is_touching());
            self.progress.has_fired |= has_fired(field, player, events, entity);
            if self.progress.has_fired && self.is_first_leg {
                self.first_outcome = Some(Some(true));
            }
        }
        if player.destination().is_some() {
            // A point may lie beyond the exit, and those after it in the next field. Lines do not.
            if matches!(self.legs.front(), Some(Leg::To(_))) || self.progress.has_fired {
                self.end_leg(None);
            }
            while let Some(Leg::Across(_)) = self.legs.front() {
                self.end_leg(Some(WalkFailure::FieldLeft));
            }
            self.tour = Tour::default();
        }
        std::mem::take(&mut self.reports)
    }

    fn wait_for_control(&mut self, player: &Player, idle_frames: u32) {
        self.progress.halted_at.get_or_insert(player.hero().position());
        self.halted_for = self.halted_for.saturating_add(1);
        if self.halted_for.min(idle_frames) > CONTROL_PATIENCE && !self.is_done() {
            match self.legs.front() {
                Some(Leg::Across(_)) if !self.progress.has_fired => {
                    self.end_leg(Some(WalkFailure::NoControl))
                }
                _ => self.reports.push(Report::NoControl),
            }
            (self.legs, self.tour) = (VecDeque::new(), Tour::default());
        }
    }

    fn end_leg(&mut self, failure: Option<WalkFailure>) {
        let leg = self.legs.pop_front();
        self.reports.extend(leg.zip(failure).map(|(leg, failure)| Report::GaveUp(leg, failure)));
        let was_tried = !matches!(failure, Some(WalkFailure::NoControl | WalkFailure::FieldLeft));
        self.first_outcome.get_or_insert(was_tried.then_some(failure.is_none()));
        (self.progress, self.is_first_leg) = (Progress::default(), false);
    }

    fn walk(&mut self, field: &Field, player: &mut Player, idle_frames: u32) -> Step {
        if self.legs.is_empty() && !self.tour.is_empty() {
            let next = self.tour.next(Ground { field, player });
            self.legs.extend(next.map(Leg::Across));
            self.tour_waited = if next.is_some() { 0 } else { self.tour_waited + 1 };
            // A main may be about to switch a line on, or to begin a scene that will.
            if self.tour_waited > OFFER_FRAMES {
                self.reports.push(Report::LeftOut(self.tour.give_up()));
            }
        }
        let step = match self.legs.front() {
            None => return Step::Wait,
            Some(&Leg::To(goal)) => self.walk_to(Ground { field, player }, goal),
            Some(&Leg::Across(entity)) => self.walk_across(field, player, entity, idle_frames),
        };
        match step {
            Ok(step @ (Step::Head(_) | Step::Wait)) => step,
            ending => {
                self.end_leg(ending.err());
                Step::Done
            }
        }
    }

    fn walk_to(&mut self, ground: Ground, goal: Vec3) -> Result<Step, WalkFailure> {
        let (progress, position) = (&mut self.progress, ground.here().1);
        if progress.halted_at.take().is_some_and(|place| place != position) {
            progress.forget_path()?;
        }
        let path = progress.path.get_or_insert_with(|| {
            let goal = ground.field.walkmesh.locate(goal).map_or(goal, |(_, spot)| spot);
            let corners = if ground.is_open_to(goal) { Vec::new() } else { ground.route(goal).0 };
            Path::new([corners, vec![goal]].concat())
        });
        match path.course(position, self.gamepad.stride(ground.field)) {
            Course::Head(heading) => Ok(Step::Head(heading)),
            Course::Arrived => Ok(Step::Done),
            Course::Blocked => Err(WalkFailure::Blocked(position)),
        }
    }

    fn walk_across(
        &mut self,
        field: &Field,
        player: &mut Player,
        entity: u8,
        idle_frames: u32,
    ) -> Result<Step, WalkFailure> {
        let progress = &mut self.progress;
        match progress.halted_at.take().map(|place| place != player.hero().position()) {
            // The line's own script has carried the player off, which is what it is for.
            Some(true) if progress.has_fired => return Ok(Step::Done),
            Some(was_moved) if !progress.has_fired && (was_moved || self.may_place) => {
                progress.forget_path()?
            }
            _ => {}
        }
        let is_on = player.line_of(entity).is_some_and(|line| line.is_enabled());
        if progress.path.is_none() && !is_on {
            progress.waited += 1;
            let is_in_vain = progress.waited.min(idle_frames) > LINE_PATIENCE
                || progress.waited > CONTROL_PATIENCE;
            return if is_in_vain { Err(WalkFailure::LineOff) } else { Ok(Step::Wait) };
        }
        let mut path = match progress.path.take() {
            Some(path) => path,
            None => self.plan_crossing(field, player, entity)?,
        };
        let (progress, position) = (&mut self.progress, player.hero().position());
        let course = path.course(position, self.gamepad.stride(field));
        progress.path = Some(path);
        progress.waited = if matches!(course, Course::Head(_)) { 0 } else { progress.waited + 1 };
        let scripts =
            || Slot::ALL.into_iter().filter(|slot| field.script.has_script(entity, slot.number()));
        match course {
            Course::Head(heading) => Ok(Step::Head(heading)),
            _ if progress.has_fired => Ok(Step::Done),
            _ if progress.waited <= OFFER_FRAMES => Ok(Step::Wait),
            _ if !is_on => Err(WalkFailure::LineOff),
            _ if !self.gamepad.presses_ok && scripts().eq([Slot::Ok]) => Err(WalkFailure::NeedsOk),
            // Whatever was in the way may have moved on.
            _ if self.may_place && progress.plans == 0 => {
                progress.forget_path().map(|()| Step::Wait)
            }
            _ if progress.has_touched => Err(WalkFailure::NotRaised),
            _ => Err(WalkFailure::Blocked(position)),
        }
    }

    /// Walks to an approach that works, or puts the player there.
    fn plan_crossing(
        &mut self,
        field: &Field,
        player: &mut Player,
        entity: u8,
    ) -> Result<Path, WalkFailure> {
        let ground = Ground { field, player };
        let approaches = ground.approaches(entity);
        let walks = !(self.may_place && self.is_first_leg);
        let wanted = if walks { MAX_ROUTES_TRIED } else { 1 };
        let mut chosen: Vec<_> =
            ground.working(&approaches, self.gamepad, entity).take(wanted).collect();
        if chosen.is_empty() {
            chosen.extend(approaches.iter().take(wanted));
        }
        let mut routes = chosen.iter().filter(|_| walks).map(|it| (ground.route(it.start.1), it));
        if let Some(((corners, _), approach)) = routes.find(|((_, arrives), _)| *arrives) {
            return Ok(Path::new([corners, approach.corners.clone()].concat()));
        }
        let approach = chosen.first().ok_or(WalkFailure::NoFloor)?;
        if !self.may_place {
            let goal = approach.start.1;
            return Ok(Path::new(
                [ground.route(goal).0, vec![goal], approach.corners.clone()].concat(),
            ));
        }
        if approach.start.1 != ground.here().1 {
            self.reports.push(Report::Placed(entity, approach.start.1));
        }
        approach.begin(player);
        self.gamepad = self.gamepad.afresh();
        Ok(Path::new(approach.corners.clone()))
    }
}

impl Progress {
    fn forget_path(&mut self) -> Result<(), WalkFailure> {
        self.plans += u8::from(self.path.take().is_some());
        self.waited = 0;
        if self.plans < MAX_PLANS { Ok(()) } else { Err(WalkFailure::TurnedBack) }
    }
}
