//! What the latest tick has to tell.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use vblank_ff7::line::Slot;

use super::{
    Engine,
    actors::{ActorId, ActorIndex, SCENE},
    thread::Serial,
};
use crate::{
    error::Error,
    limits,
    problem::Span,
    program::{Compiled, op::Pc, table::Id},
};

/// A watcher gets no more of one tick's commands.
const MAX_RAN: usize = 1 << 14;

#[derive(Clone, Default)]
pub(crate) struct Report {
    pub events: Vec<(ActorId, RawEvent)>,
    pub faults: Vec<Fault>,
    /// Each command that began, if someone is watching.
    pub ran: Option<Vec<Executed>>,
    /// The steps of bytecode that it took.
    pub steps: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum RawEvent {
    Sound(Id),
    Emit(Id, i32),
    Spawned(Id),
    Destroyed(Id),
    Ended(Id),
    Line(Slot),
    Bound(Id),
    Cast(Id),
    EffectSound(Id, u8),
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "adapter"), allow(dead_code))]
pub(crate) struct Executed {
    pub actor: ActorId,
    pub kind: Id,
    pub serial: Serial,
    pub routine: Id,
    /// The affine animation that `command` counts in, if not in the program.
    pub affine: Option<Id>,
    pub command: usize,
}

/// A script that was stopped because it could not go on. All others carry on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    error: Error,
    actor: Option<ActorId>,
    owner: String,
    pub(crate) span: Span,
}

impl Fault {
    /// What went wrong.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The owner of the script, unless that is the scene.
    pub fn actor(&self) -> Option<ActorId> {
        self.actor
    }

    /// The owner in words, such as `Slime 3`.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// The line of the command, counted from 1.
    pub fn line(&self) -> u32 {
        self.span.line
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}: {}", self.owner, self.span.line, self.error)
    }
}

impl core::error::Error for Fault {}

pub(crate) fn owner_name(code: &Compiled, kind: Id, actor: ActorId) -> String {
    let kind = code.types.name(kind);
    if actor == ActorId::SCENE { kind.into() } else { format!("{kind} {actor}") }
}

impl Report {
    pub(super) fn note(&mut self, command: Executed) {
        self.ran.iter_mut().filter(|ran| ran.len() < MAX_RAN).for_each(|ran| ran.push(command));
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.faults.clear();
        self.ran.iter_mut().for_each(Vec::clear);
        self.steps = 0;
    }
}

impl Engine<'_> {
    pub(super) fn record(&mut self, row: ActorIndex, event: RawEvent) {
        self.report.events.push((self.state.actors[row].id, event));
    }

    #[cold]
    pub(super) fn fault(&mut self, row: ActorIndex, span: Span, error: Error) {
        if self.report.faults.len() < limits::FAULTS {
            let actor = &self.state.actors[row];
            let owner = owner_name(self.code, actor.kind, actor.id);
            self.report.faults.push(Fault {
                error,
                actor: (row != SCENE).then_some(actor.id),
                owner,
                span,
            });
        }
    }

    #[cold]
    pub(super) fn note_step(&mut self, row: ActorIndex, serial: Serial, routine: Id, pc: Pc) {
        if self.report.ran.as_ref().is_some_and(|ran| ran.len() < MAX_RAN) {
            let (actor, command) = (&self.state.actors[row], self.code.command_at(pc));
            if self.code.commands[command].pc == pc {
                self.report.note(Executed {
                    actor: actor.id,
                    kind: actor.kind,
                    serial,
                    routine,
                    affine: None,
                    command,
                });
            }
        }
    }
}
