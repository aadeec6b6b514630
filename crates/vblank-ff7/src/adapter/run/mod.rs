//! A field played under a setup: steered, traced, and told in words.

mod autopilot;
mod log;
mod recording;
mod route;
mod start;
mod tour;

use std::sync::Arc;

use vblank_core::Diagnostic;

pub(crate) use log::LogEntry;

use crate::adapter::setup::PlayKeys;
use crate::line::Line;
use crate::opcode::{Fidelity, Instruction};
use crate::player::{Event, Input, Memory, Player};
use crate::{Field, Variable};
use autopilot::Autopilot;
use recording::Recording;
use route::Ground;
use tour::Tour;

/// How long a run goes on after its walk: at least this, and while scripts are busy up to that.
const SETTLING_FRAMES: std::ops::Range<u32> = 15..300;

/// One run of a field. A clone goes on by itself.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    field: Arc<Field>,
    player: Player,
    driver: Driver,
    ticks: u32,
    ticks_since_walk: u32,
    events: Vec<Event>,
    memory_before: Memory,
    assignments: Vec<(Variable, i32)>,
    /// By entity: the instruction that it ran last in the frame before, and has yet to finish.
    waits: Vec<Option<u16>>,
}

#[derive(Clone, Debug)]
enum Driver {
    Autopilot(Autopilot),
    Recording(Recording),
}

impl Run {
    /// Enters the field. An error says what in the setup does not fit it.
    pub(crate) fn new(mut field: Field, setup: &PlayKeys) -> Result<Self, Diagnostic> {
        start::move_lines(&mut field.script, setup)?;
        let (arrival, legs) = start::prepare(&field, setup)?;
        let driver = if legs.is_empty() && (setup.input.is_some() || setup.player.is_some()) {
            Driver::Recording(Recording::new(setup.input.clone().unwrap_or_default()))
        } else {
            let tour = if setup.is_tour() { Tour::new(&field.script) } else { Tour::default() };
            Driver::Autopilot(Autopilot::new(legs, tour, setup.run, setup.presses_ok()))
        };
        let (memory_before, mut events) = (arrival.memory.clone(), Vec::new());
        let player = Player::enter(&field, arrival, &mut events);
        let waits = vec![None; player.actors().len()];
        Ok(Self {
            field: Arc::new(field),
            player,
            driver,
            ticks: 0,
            ticks_since_walk: 0,
            events,
            memory_before,
            assignments: Vec::new(),
            waits,
        })
    }

    /// Plays one frame. `input` stands in for what the setup would do.
    pub(crate) fn tick(&mut self, input: Option<Input>) {
        if self.ticks > 0 {
            for event in self.events.drain(..) {
                if let Event::Ran { entity, offset } = event {
                    let stays = self.player.actors()[usize::from(entity)].task.offset == offset;
                    self.waits[usize::from(entity)] = stays.then_some(offset);
                }
            }
            self.memory_before.clone_from(self.player.memory());
        }
        self.ticks = self.ticks.saturating_add(1);
        let is_done = match &mut self.driver {
            Driver::Autopilot(autopilot) => {
                autopilot.report = None;
                autopilot.is_done()
            }
            Driver::Recording(recording) => recording.is_done(),
        };
        self.ticks_since_walk = self.ticks_since_walk.saturating_add(is_done.into());
        self.assignments
            .drain(..)
            .for_each(|(variable, value)| self.player.memory_mut().set(variable, value));
        if self.has_stopped() {
            return;
        }
        let input = input.unwrap_or_else(|| match &mut self.driver {
            Driver::Autopilot(autopilot) => {
                autopilot.steer(Ground { field: &self.field, player: &self.player })
            }
            Driver::Recording(recording) => recording.next(&mut self.player),
        });
        self.player.tick(&self.field, input, &mut self.events);
    }

    /// Sets a variable at the start of the next frame.
    pub(crate) fn set(&mut self, variable: Variable, value: i32) {
        self.assignments.push((variable, value));
    }

    /// The field, with any lines that the setup moved.
    pub(crate) fn field(&self) -> &Field {
        &self.field
    }

    /// The state at the end of this frame.
    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    /// The number of the frame last played. Frame 0 is the first after init.
    pub(crate) fn frame(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    /// What happened in this frame, and for frame 0 in init too.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// The variables as they were before this frame.
    pub(crate) fn memory_before(&self) -> &Memory {
        &self.memory_before
    }

    /// Whether an entity was already waiting in this instruction when the frame began.
    pub(crate) fn was_waiting(&self, entity: u8, offset: u16) -> bool {
        self.waits.get(usize::from(entity)) == Some(&Some(offset))
    }

    /// Whether the field is left or has a fault, so that nothing more can happen.
    pub(crate) fn has_stopped(&self) -> bool {
        self.player.destination().is_some() || self.player.fault().is_some()
    }

    /// Whether it has stopped, or the walk is done and what it set off has had time to end.
    pub(crate) fn is_over(&self) -> bool {
        let player = &self.player;
        let is_busy = || {
            player.is_locked()
                || player.awaits_ok()
                || player.actors().iter().any(|actor| actor.priority <= Line::PRIORITY)
                || player.bodies().iter().any(|body| body.goal().is_some())
        };
        self.has_stopped()
            || self.ticks_since_walk
                >= if is_busy() { SETTLING_FRAMES.end } else { SETTLING_FRAMES.start }
    }

    /// The instructions of this frame whose opcodes are approximated or not simulated, each with its entity.
    pub(crate) fn inexact(&self) -> impl Iterator<Item = (u8, Instruction<'_>)> {
        let ran = self.events.iter().filter_map(|event| match *event {
            Event::Ran { entity, offset } => Some((entity, self.field.script.instruction(offset)?)),
            _ => None,
        });
        ran.filter(|(_, instruction)| {
            matches!(instruction.opcode().fidelity(), Fidelity::Approximated | Fidelity::Ignored)
        })
    }
}
