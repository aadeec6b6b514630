//! What the latest tick has to tell.

use alloc::{format, string::String, vec::Vec};

use super::{
    Engine,
    actors::{ActorId, ActorIndex, SCENE},
    events::{Fault, RawEvent},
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
                file: self.code.sources[usize::from(span.file)].name.clone(),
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
