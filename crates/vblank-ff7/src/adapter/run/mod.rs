//! A field played under a setup: steered, followed through its exits, and told in words.

mod approach;
mod autopilot;
mod gamepad;
mod guards;
mod log;
mod recording;
mod reports;
mod route;
mod start;
mod tour;
mod waits;

use std::sync::Arc;

use vblank_core::Diagnostic;

use self::autopilot::{Autopilot, Leg};
pub(crate) use self::log::LogEntry;
use self::recording::Recording;
use self::waits::{Wait, Watchdog};
use super::room::Room;
use super::setup::PlayKeys;
use crate::line::Line;
use crate::opcode::{Fidelity, Instruction};
use crate::player::{Arrival, Event, Input, Memory, Player};
use crate::{Field, Variable};

/// How long a run goes on after its walk: at least this, and while scripts are busy up to that.
/// A scene that still comes to new instructions is let run.
const SETTLING_FRAMES: std::ops::Range<u32> = 15..300;
/// Two fields that lead straight into each other would otherwise be loaded in every frame.
const MAX_FIELDS_ENTERED: u32 = 64;

/// One run of a field. A clone goes on by itself.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    room: Arc<Room>,
    /// How the first field was entered.
    arrival: Arc<Arrival>,
    player: Player,
    driver: Driver,
    /// Whether it will go on in the field that an exit leads to.
    follows: bool,
    fields_entered: u32,
    /// The rows that have yet to be chosen, last first.
    answers: Vec<u8>,
    ticks: u32,
    ticks_in_field: u32,
    ticks_since_walk: u32,
    events: Vec<Event>,
    /// What the log has to say of this frame, besides its events.
    reports: Vec<LogEntry>,
    memory_before: Memory,
    assignments: Vec<(Variable, i32)>,
    /// By entity: the instruction that it was held in when this frame began.
    held_in: Vec<Option<u16>>,
    watchdog: Watchdog,
}

#[derive(Clone, Debug)]
enum Driver {
    Autopilot(Autopilot),
    Recording(Recording),
}

impl Run {
    /// Enters the field. An error says what in the setup does not fit it.
    pub(crate) fn new(room: impl Into<Room>, keys: &PlayKeys) -> Result<Self, Diagnostic> {
        let mut room = room.into();
        start::move_lines(&mut room.field.script, keys)?;
        let legs = start::legs(&room.field, keys)?;
        let (best, arrivals) = start::arrivals(&room.field, keys, legs.first())?;
        let room = Arc::new(room);
        let enter = |arrival| Self::enter(room.clone(), arrival, &legs, keys);
        let first = enter(best);
        let (has_choice, mut others) = (!arrivals.is_empty(), arrivals.into_iter().map(enter));
        let better = match legs.first() {
            // A scene that greets the player may only work from where the game has them arrive.
            Some(Leg::Across(_)) if has_choice && first.clone().try_first_leg().is_none() => {
                others.find(|run| run.clone().try_first_leg() == Some(true))
            }
            None if has_choice && keys.is_tour() && first.clone().starts_behind_gateway() => {
                others.find(|run| !run.clone().starts_behind_gateway())
            }
            _ => None,
        };
        Ok(better.unwrap_or(first))
    }

    fn enter(room: Arc<Room>, arrival: Arrival, legs: &[Leg], keys: &PlayKeys) -> Self {
        let driver = if legs.is_empty() && (keys.input.is_some() || keys.player.is_some()) {
            Driver::Recording(Recording::new(keys.input.clone().unwrap_or_default()))
        } else {
            Driver::Autopilot(Autopilot::new(&room.field, legs, keys))
        };
        let mut events = Vec::new();
        let player = Player::enter(&room.field, arrival.clone(), &mut events);
        Self {
            held_in: Vec::new(),
            watchdog: Watchdog::new(&room.field),
            memory_before: arrival.memory.clone(),
            arrival: Arc::new(arrival),
            room,
            player,
            driver,
            follows: keys.follow,
            fields_entered: 1,
            answers: keys.answers.0.iter().rev().copied().collect(),
            ticks: 0,
            ticks_in_field: 0,
            ticks_since_walk: 0,
            events,
            reports: Vec::new(),
            assignments: Vec::new(),
        }
    }

    /// Whether the first leg fires its line. `None` if a scene keeps it from being tried.
    fn try_first_leg(mut self) -> Option<bool> {
        const MAX_FRAMES: u32 = 9000;
        let Driver::Autopilot(autopilot) = &mut self.driver else { return None };
        autopilot.is_on_trial = true;
        while !self.has_stopped() && self.ticks < MAX_FRAMES && self.fields_entered == 1 {
            self.tick(None);
            match &self.driver {
                Driver::Autopilot(autopilot) if autopilot.first_outcome.is_some() => {
                    return autopilot.first_outcome.flatten();
                }
                _ => {}
            }
        }
        None
    }

    /// Whether the way to the first line of a tour soon leads out through a gateway.
    fn starts_behind_gateway(mut self) -> bool {
        const MAX_FRAMES: u32 = 300;
        while let Driver::Autopilot(autopilot) = &mut self.driver
            && !(autopilot.is_done() || autopilot.first_outcome.is_some())
            && self.ticks < MAX_FRAMES
        {
            autopilot.is_on_trial = true;
            self.tick(None);
        }
        self.events.iter().any(|event| matches!(event, Event::Left { gateway: Some(_), .. }))
    }

    /// Plays one frame. `input` stands in for what the setup would do.
    pub(crate) fn tick(&mut self, input: Option<Input>) {
        if self.ticks > 0 {
            let mut held_in = vec![None; self.player.actors().len()];
            for wait in self.waits() {
                held_in[usize::from(wait.entity)] = Some(wait.instruction.offset());
            }
            self.held_in = held_in;
            self.events.clear();
            self.reports.clear();
            self.memory_before.clone_from(self.player.memory());
            self.follow_exit();
        }
        self.ticks = self.ticks.saturating_add(1);
        self.ticks_in_field = self.ticks_in_field.saturating_add(1);
        let is_done = match &self.driver {
            Driver::Autopilot(autopilot) => autopilot.is_done(),
            Driver::Recording(recording) => recording.is_done(),
        };
        self.ticks_since_walk = self.ticks_since_walk.saturating_add(is_done.into());
        for (variable, value) in self.assignments.drain(..) {
            self.player.memory_mut().set(variable, value);
        }
        if self.player.destination().is_none() && self.player.fault().is_none() {
            self.play(input);
        }
    }

    fn play(&mut self, input: Option<Input>) {
        let is_automatic = input.is_none() && matches!(self.driver, Driver::Autopilot(_));
        let is_asking = self.player.windows().any(|it| it.is_at_end() && it.row.is_some());
        // A question takes the nearest row that it offers, so 0 chooses its first.
        let answer = self.answers.last().copied().or(is_automatic.then_some(0));
        if is_asking && let Some(row) = answer {
            self.player.choose_row(row);
        }

        let field = &self.room.field;
        let input = input.unwrap_or_else(|| match &mut self.driver {
            Driver::Autopilot(it) => it.steer(field, &mut self.player, self.watchdog.idle_frames),
            Driver::Recording(recording) => recording.next(&mut self.player),
        });
        self.player.tick(field, input, &mut self.events);

        if self.events.iter().any(|event| matches!(event, Event::Dismissed { answer: Some(_), .. }))
        {
            self.answers.pop();
        }
        let stalls = self.watchdog.watch(field, &self.player, &self.events);
        self.reports.extend(Vec::from_iter(stalls.iter().map(|stall| self.tell_stall(stall))));
        if let Driver::Autopilot(autopilot) = &mut self.driver {
            let (reports, is_on_trial) =
                (autopilot.observe(field, &self.player, &self.events), autopilot.is_on_trial);
            let told = reports.iter().filter(|_| !is_on_trial).flat_map(|it| self.tell_report(it));
            self.reports.extend(Vec::from_iter(told));
        }
    }

    fn follow_exit(&mut self) {
        let Some(to) = self.player.destination().filter(|_| self.follows) else { return };
        let next = match self.fields_entered {
            MAX_FIELDS_ENTERED => Err(format!("a run enters at most {MAX_FIELDS_ENTERED} fields")),
            _ => self.room.atlas.room(to.field).map_err(|error| error.to_string()),
        };
        let room = match next {
            Ok(room) => Arc::new(room),
            Err(cause) => {
                let title = self.room.atlas.title(to);
                self.reports.push(LogEntry::new(
                    None,
                    "exit",
                    format!("{title} cannot be entered: {cause}"),
                ));
                self.follows = false;
                return;
            }
        };
        let arrival =
            Arrival::after(&self.player, self.room.id.unwrap_or_default(), to, &room.field);
        self.memory_before.clone_from(&arrival.memory);
        self.player = Player::enter(&room.field, arrival, &mut self.events);
        self.reports.push(LogEntry::new(None, "exit", format!("the player enters {}", room.name)));
        (self.watchdog, self.room) = (Watchdog::new(&room.field), room);
        (self.ticks_in_field, self.ticks_since_walk) = (0, 0);
        self.fields_entered += 1;
        self.held_in.clear();
    }

    /// Sets a variable at the start of the next frame.
    pub(crate) fn set(&mut self, variable: Variable, value: i32) {
        self.assignments.push((variable, value));
    }

    /// The field that the player is in now, with any lines that the setup moved.
    pub(crate) fn room(&self) -> &Arc<Room> {
        &self.room
    }

    pub(crate) fn field(&self) -> &Field {
        &self.room.field
    }

    pub(crate) fn is_in_first_field(&self) -> bool {
        self.fields_entered == 1
    }

    /// Whether this is the field's frame 0, whose events begin with those of init.
    pub(crate) fn has_just_entered(&self) -> bool {
        self.ticks_in_field <= 1
    }

    /// The state at the end of this frame.
    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    /// The number of the frame last played. Frame 0 is the first after init.
    pub(crate) fn frame(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    /// What happened in this frame.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// What became of the walk in this frame, and what was found to be stuck.
    pub(crate) fn reports(&self) -> &[LogEntry] {
        &self.reports
    }

    /// The variables as they were before this frame.
    pub(crate) fn memory_before(&self) -> &Memory {
        &self.memory_before
    }

    /// The entities that end this frame held in an instruction.
    pub(crate) fn waits(&self) -> Vec<Wait<'_>> {
        waits::all(self.field(), &self.player, &self.events)
    }

    /// Whether an entity was already waiting in this instruction when the frame began.
    pub(crate) fn was_waiting(&self, entity: u8, offset: u16) -> bool {
        self.held_in.get(usize::from(entity)) == Some(&Some(offset))
    }

    /// Whether the field is left for good or has a fault, so that nothing more can happen.
    pub(crate) fn has_stopped(&self) -> bool {
        self.player.destination().is_some() && !self.follows || self.player.fault().is_some()
    }

    /// Whether it has stopped, or the walk is done and what it set off has had time to end.
    pub(crate) fn is_over(&self) -> bool {
        let player = &self.player;
        let is_in_scene = player.is_locked()
            || player.windows().any(|window| window.is_writing())
            || player.awaits_ok()
            || player.actors().iter().any(|actor| actor.priority <= Line::PRIORITY);
        let is_moving = player.bodies().iter().any(|body| body.goal().is_some());
        let has_settled = if is_in_scene {
            self.ticks_since_walk.min(self.watchdog.idle_frames) >= SETTLING_FRAMES.end
        } else if is_moving || self.watchdog.has_new_wait {
            self.ticks_since_walk >= SETTLING_FRAMES.end
        } else {
            self.ticks_since_walk >= SETTLING_FRAMES.start
        };
        // An exit that will be followed leads to more.
        self.has_stopped() || has_settled && player.destination().is_none()
    }

    /// The instructions of this frame whose opcodes are approximated or not simulated.
    pub(crate) fn inexact(&self) -> impl Iterator<Item = Instruction<'_>> {
        let ran = self.events.iter().filter_map(|event| match *event {
            Event::Ran { offset, .. } => self.field().script.instruction(offset),
            _ => None,
        });
        ran.filter(|it| {
            matches!(it.opcode().fidelity(), Fidelity::Approximated | Fidelity::Ignored)
        })
    }
}
