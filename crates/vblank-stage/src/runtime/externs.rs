//! The functions that the host provides. They are no part of the state, so a rollback leaves them alone.

use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};
use core::fmt;

use vblank_core::words::count;

use super::{
    actors::{ActorId, ActorIndex, SCENE},
    state::State,
};
use crate::{
    error::{Error, ErrorKind, Outcome},
    handle::{GlobalHandle, Key, VariableHandle},
    program::{Compiled, table::Id},
};

pub(crate) type HostFunction = Arc<dyn Fn(&[i32], Caller<'_>) -> i32 + Send + Sync>;

/// What a function of the host's can read of the stage that calls it. A rollback takes all of it back.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub(super) code: &'a Compiled,
    pub(super) state: &'a State,
    pub(super) owner: ActorIndex,
}

impl Caller<'_> {
    /// The owner of the calling script, unless that is the scene.
    pub fn actor(self) -> Option<ActorId> {
        (self.owner != SCENE).then(|| self.state.actors[self.owner].id)
    }

    /// How many ticks the stage has begun.
    pub fn ticks(self) -> u64 {
        self.state.tick
    }

    /// One of an actor's variables. As for a script, an actor that was destroyed in this tick still has them.
    pub fn get(self, actor: ActorId, variable: impl Key<VariableHandle>) -> Result<i32, Error> {
        let actors = &self.state.actors;
        let row = actors.index_of(actor).map_or_else(|| actors.stale(actor), Ok)?;
        actors.get(self.code, row, self.code.find_variable(variable.name_or_handle())?)
    }

    /// A global variable.
    pub fn global(self, name: impl Key<GlobalHandle>) -> Result<i32, Error> {
        self.code.find_global(name.name_or_handle()).map(|found| self.state.globals[found.word])
    }
}

impl fmt::Debug for Caller<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Caller").field("actor", &self.actor()).finish_non_exhaustive()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Externs {
    /// With the number of values that each takes. One that an edit removes comes back with the next edit.
    by_name: BTreeMap<String, (usize, HostFunction)>,
    by_routine: BTreeMap<Id, HostFunction>,
}

impl Externs {
    pub(super) fn get(&self, routine: Id) -> Option<&HostFunction> {
        self.by_routine.get(&routine)
    }

    pub(crate) fn provide(
        &mut self,
        code: &Compiled,
        routine: Id,
        parameters: usize,
        function: HostFunction,
    ) -> Outcome {
        check_fits(code, routine, parameters)?;
        self.by_name.insert(code.routines.name(routine).into(), (parameters, function.clone()));
        self.by_routine.insert(routine, function);
        Ok(())
    }

    /// Binds the functions to an edited script. Gives one sentence for each that no longer fits.
    pub(crate) fn rebind(&mut self, code: &Compiled) -> Vec<String> {
        self.by_routine.clear();
        let mut losses = Vec::new();
        for (name, (parameters, function)) in &self.by_name {
            let Some(routine) = code.routines.id(name) else { continue };
            match check_fits(code, routine, *parameters) {
                Ok(()) => drop(self.by_routine.insert(routine, function.clone())),
                Err(error) => losses.push(format!("{error}, so the script's own body runs")),
            }
        }
        losses
    }
}

fn check_fits(code: &Compiled, routine: Id, parameters: usize) -> Outcome {
    let (name, declared) = (code.routines.name(routine), &code.routines[routine]);
    let wanted = usize::from(declared.parameters);
    Err(ErrorKind::NotAllowed.because(match declared.is_extern {
        false => format!("`{name}` is not declared `extern`"),
        true if wanted == parameters => return Ok(()),
        true => {
            format!("`{name}` takes {}, and the host's takes {parameters}", count(wanted, "value"))
        }
    }))
}
