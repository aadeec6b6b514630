//! Variables by the names that people type: `score`, `speed`, `Hero.speed` or `Hero 3.speed`.

use alloc::{format, string::String, vec::Vec};

use super::script::StageScript;
use crate::{
    error::{Error, ErrorKind},
    handle::NameOrHandle,
    problem::no_such,
    program::{
        BUILT_IN_GLOBALS,
        types::{BUILT_IN, STAND_IN_TYPE},
    },
    runtime::actors::ActorId,
    stage::{Actor, Stage},
};

/// The type, the actor and the variable, as far as the name gives them.
fn split(name: &str) -> (Option<&str>, Option<ActorId>, &str) {
    let Some((owner, variable)) = name.rsplit_once('.') else { return (None, None, name) };
    match owner.rsplit_once(' ').and_then(|(kind, number)| Some((kind, number.parse().ok()?))) {
        Some((kind, number)) => (Some(kind), Some(ActorId(number)), variable),
        None => (Some(owner), None, variable),
    }
}

impl StageScript {
    /// Whether [`Stage::edit`] can come to find a variable of this name.
    pub(super) fn knows_variable(&self, name: &str) -> Result<(), Error> {
        let (code, (kind, _, variable)) = (self.code(), split(name));
        if code
            .find_global(NameOrHandle::Name(name))
            .is_ok_and(|it| !code.globals[it.global].constant)
        {
            return Ok(());
        }
        let unknown = |message| ErrorKind::UnknownName.because(message);
        let kind = kind.map_or(Ok(STAND_IN_TYPE), |kind| {
            code.types.id(kind).ok_or_else(|| unknown(no_such("type", kind, code.type_names())))
        })?;
        let fields = code.types[kind].words.iter().filter(|&&(field, _)| !code.is_slot(field));
        let known: Vec<&str> = fields.map(|&(field, _)| code.fields.name(field)).collect();
        if known.contains(&variable) {
            Ok(())
        } else {
            Err(unknown(no_such(
                "variable",
                variable,
                known.into_iter().chain(code.globals.names()),
            )))
        }
    }
}

impl Stage {
    /// Sets a global variable, or that of the oldest actor which fits the name. Tells whether there was one.
    pub(super) fn edit(&mut self, name: &str, value: i32) -> bool {
        if self.set_global(name, value).is_ok() {
            return true;
        }
        let (kind, id, variable) = split(name);
        let fits = |actor: &Actor| {
            kind.is_none_or(|kind| kind == actor.type_name())
                && id.is_none_or(|id| id == actor.id())
                && actor.variables().any(|(own, _)| own == variable)
        };
        let found = self.actors().find(fits).map(Actor::id);
        found.is_some_and(|actor| self.set(actor, variable, value).is_ok())
    }

    /// The global variables that are not arrays, with their values.
    pub(super) fn globals(&self) -> impl Iterator<Item = (&str, i32)> {
        let globals = &self.code().globals;
        let single = globals.iter().filter(|(_, global)| global.length.is_none());
        single.map(|(id, global)| (globals.name(id), self.state.globals[global.start as usize]))
    }

    /// The script's own global variables, and those built-in ones and elements of arrays that have changed.
    pub(super) fn changed_globals(&self) -> impl Iterator<Item = (String, i32)> {
        let code = self.code();
        code.globals.iter().filter(|(_, global)| !global.constant).flat_map(move |(id, global)| {
            let is_own = global.length.is_none() && usize::from(id) >= BUILT_IN_GLOBALS.len();
            let words = global.words().enumerate().filter(move |&(_, word)| {
                is_own || self.state.globals[word] != code.initial_globals[word]
            });
            words.map(move |(index, word)| {
                let name = code.globals.name(id);
                (
                    if global.length.is_some() { format!("{name}[{index}]") } else { name.into() },
                    self.state.globals[word],
                )
            })
        })
    }
}

impl<'a> Actor<'a> {
    /// The variables that its type declares, and those built-in ones that differ from their defaults.
    pub(super) fn changed_variables(self) -> impl Iterator<Item = (&'a str, i32)> {
        self.variables().filter(|variable| !BUILT_IN.contains(variable))
    }
}
