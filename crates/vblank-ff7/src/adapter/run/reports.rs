//! A walk's failures and a scene's stalls, in words.

use vblank_core::words::list;

use super::autopilot::{Leg, Report, WalkFailure};
use super::waits::{self, Stall, Wait};
use super::{LogEntry, Run, guards};
use crate::line::{Line, Slot};
use crate::opcode::Op;
use crate::player::{Body, Buttons, Obstacle};

const NO_FLOOR: &str = "the player can stand nowhere by the line: there is no floor at its height, \
                        or only floor that is too narrow, locked or taken by a model";

impl Run {
    pub(super) fn tell_report(&self, report: &Report) -> Vec<LogEntry> {
        let label = |entity| self.room.label(entity);
        let sentence = match *report {
            Report::GaveUp(Leg::To(to), failure) => {
                format!(
                    "the walk to {},{} ends early: {}",
                    to.x,
                    to.y,
                    self.tell_failure(failure, None)
                )
            }
            Report::GaveUp(Leg::Across(entity), failure) => {
                let cause = self.tell_failure(failure, Some(entity));
                format!("the walk across {} ends early: {cause}", label(entity))
            }
            Report::Placed(entity, at) => {
                format!(
                    "the walk starts again at {},{},{}, before {}",
                    at.x,
                    at.y,
                    at.z,
                    label(entity)
                )
            }
            Report::NoControl => "the walk ends early: control stays locked".into(),
            Report::LeftOut(ref entities) => {
                let labels: Vec<&str> = entities.iter().map(|&entity| label(entity)).collect();
                format!("lines that are off or cannot be walked to: {}", labels.join(", "))
            }
        };
        let is_held =
            matches!(report, Report::NoControl | Report::GaveUp(_, WalkFailure::NoControl));
        let waits = if is_held { self.scene_waits() } else { Vec::new() };
        [LogEntry::new(None, "walk", sentence)].into_iter().chain(waits).collect()
    }

    fn tell_failure(&self, failure: WalkFailure, line: Option<u8>) -> String {
        let (field, entity) = (self.field(), line.unwrap_or_default());
        let advice = |needs_control| guards::suggest(field, &self.arrival, line?, needs_control);
        let with_advice =
            |cause: String| advice(true).map_or(cause.clone(), |it| format!("{cause}; {it}"));
        match failure {
            WalkFailure::Blocked(at) => {
                let obstacle = self.tell_obstacle(self.player.hero());
                let obstacle = obstacle.map(|it| format!(", where {it}")).unwrap_or_default();
                format!("the way is blocked at {},{}{obstacle}", at.x, at.y)
            }
            WalkFailure::TurnedBack => "scripts keep taking the player off the way".into(),
            WalkFailure::LineOff => {
                let has_line = self.player.line_of(entity).is_some();
                let state = if has_line { "the line is off" } else { "its LINE has not run" };
                let switch = || guards::switch_in_words(field, &self.arrival, entity);
                format!(
                    "{state}; {}",
                    advice(true).or_else(|| advice(false)).unwrap_or_else(switch)
                )
            }
            WalkFailure::NoControl if self.player.is_locked() => {
                with_advice("control stays locked".into())
            }
            WalkFailure::NoControl => with_advice("a script keeps moving the player".into()),
            WalkFailure::FieldLeft => {
                let to = self.player.destination().map(|to| self.room.atlas.title(to));
                with_advice(format!("the player is taken to {} first", to.unwrap_or_default()))
            }
            WalkFailure::NoFloor => NO_FLOOR.into(),
            WalkFailure::NotRaised => {
                let slots =
                    Slot::ALL.into_iter().filter(|it| field.script.has_script(entity, it.number()));
                let slots = list(slots.map(Slot::title), "or");
                let cause = match self.player.actors()[usize::from(entity)].priority {
                    ..=Line::PRIORITY => "its entity is too busy to run",
                    _ => "no step that was tried there raises",
                };
                format!("the line was touched, but {cause} {slots}")
            }
            WalkFailure::NeedsOk => {
                "only OK has a script, and the walk presses it only with --ok".into()
            }
        }
    }

    pub(super) fn tell_stall(&self, stall: &Stall) -> LogEntry {
        match *stall {
            Stall::Ring(ref ring) => {
                let labels = ring.iter().chain(ring.first()).skip(1).map(|&it| self.room.label(it));
                let (first, rest) =
                    (self.room.label(ring[0]), Vec::from_iter(labels).join(", who waits for "));
                LogEntry::new(Some(first), "stall", format!("deadlock: {first} waits for {rest}"))
            }
            Stall::Move(entity) => {
                let script = &self.field().script;
                let instruction =
                    script.instruction(self.player.actors()[usize::from(entity)].task.offset);
                let is_own = self.waits().iter().any(|wait| wait.entity == entity);
                let mnemonic =
                    instruction.filter(|_| is_own).map_or("its walk", |it| it.opcode().mnemonic());
                let cause = self.tell_move(entity).unwrap_or_default();
                LogEntry::new(
                    Some(self.room.label(entity)),
                    "stall",
                    format!("{mnemonic} is stuck: {cause}"),
                )
            }
        }
    }

    /// What the entity that took control waits for, and each that it waits for in turn.
    pub(crate) fn scene_waits(&self) -> Vec<LogEntry> {
        let waits = self.waits();
        let first = self.watchdog.locker.filter(|_| self.player.is_locked());
        let tell = |entity: u8| {
            let sentence = match waits.iter().find(|wait| wait.entity == entity) {
                Some(wait) => self.tell_wait(wait),
                None if self.is_idle(entity) => {
                    "has ended its script without giving control back".into()
                }
                None => "goes round a loop".into(),
            };
            LogEntry::new(Some(self.room.label(entity)), "stall", sentence)
        };
        let (mut entities, _) = waits::chain(first.unwrap_or(self.player.hero().entity), &waits);
        entities.retain(|&entity| usize::from(entity) < self.player.actors().len());
        // Whoever it has only asked may be the one that was to give control back.
        let is_requested =
            |wait: &&Wait| self.player.actors()[usize::from(wait.entity)].task.slot != 0;
        let others = waits.iter().filter(is_requested).map(|wait| wait.entity);
        let others: Vec<u8> = others.filter(|entity| !entities.contains(entity)).collect();
        entities.into_iter().chain(others).map(tell).collect()
    }

    /// Whether an entity's main has come to its RET, where it stays.
    pub(crate) fn is_idle(&self, entity: u8) -> bool {
        let task = self.player.actors()[usize::from(entity)].task;
        task.slot == 0
            && self.field().script.instruction(task.offset).is_some_and(|it| it.is_return())
    }

    fn tell_wait(&self, wait: &Wait) -> String {
        let cause = match (wait.on, wait.instruction.op()) {
            (Some(other), _) => Some(format!(" for {}", self.room.label(other))),
            (None, Op::Message | Op::Ask) => Some(" for its window to be closed".into()),
            (None, _) => self.tell_move(wait.entity).map(|cause| format!(": {cause}")),
        };
        format!("waits in {}{}", wait.instruction.opcode().mnemonic(), cause.unwrap_or_default())
    }

    /// What keeps an entity's model from its goal.
    fn tell_move(&self, entity: u8) -> Option<String> {
        let body =
            &self.player.bodies()[usize::from(self.player.actors()[usize::from(entity)].model?)];
        let (at, goal) = (body.position(), body.goal()?);
        if let Some(key) = body.ladder_key() {
            let (name, _) = Buttons::NAMED.into_iter().find(|&(_, button)| button == key)?;
            return Some(format!("the ladder waits for the player to hold `{name}`"));
        }
        let obstacle = self.tell_obstacle(body).unwrap_or("nothing is in the way".into());
        Some(format!("at {},{} on the way to {},{}, {obstacle}", at.x, at.y, goal.x, goal.y))
    }

    /// A model that no CHAR took has no entity, and is solid all the same.
    fn owner_of(&self, model: u8) -> String {
        let owner = self.player.actors().iter().position(|actor| actor.model == Some(model));
        owner.map_or_else(
            || format!("model {model}"),
            |entity| self.room.label(entity as u8).to_owned(),
        )
    }

    /// What a model's last step met.
    fn tell_obstacle(&self, body: &Body) -> Option<String> {
        Some(match body.obstacle? {
            Obstacle::Model(model) => {
                format!("{} is in the way", self.owner_of(model))
            }
            Obstacle::Wall(wall) => match (wall.locked, wall.edge.a, wall.edge.b) {
                (Some(triangle), ..) => {
                    format!("triangle {triangle}, which IDLCK has locked, is in the way")
                }
                (_, a, b) if a == b => format!("triangle {} is not on the walkmesh", body.triangle),
                (_, a, b) => {
                    format!("the wall from {},{} to {},{} is in the way", a.x, a.y, b.x, b.y)
                }
            },
        })
    }
}
