//! Animations, functions and handlers as wholes.

use alloc::format;

use super::{Checked, Compiler, body::Body, declare, misuse, takes, unknown, within};
use crate::{
    arithmetic::Formula,
    limits,
    program::op::{AXIS, QUERIES},
    program::{MAIN, Routine, RoutineKind, function_name, table::Id},
    syntax::{
        COMMANDS,
        ast::{self, Name},
    },
};

impl Compiler<'_> {
    pub(super) fn declare_routine(
        &mut self,
        name: &str,
        kind: RoutineKind,
        routine: &ast::Routine,
    ) -> Checked<Id> {
        let span = routine.name.span;
        if kind == RoutineKind::Animation && [MAIN, "all"].contains(&name) {
            return Err(misuse(span, format!("an animation cannot be called `{name}`")));
        }
        within(routine.parameters.len(), limits::VARIABLES, "local variables", span)?;
        let (parameters, is_extern) = (routine.parameters.len() as u8, routine.is_extern);
        declare(
            &mut self.out.routines,
            Name { text: name, span },
            Routine {
                kind,
                span: span.to(routine.end),
                parameters,
                is_extern,
                ..Routine::default()
            },
        )
    }

    pub(super) fn declare_function(&mut self, function: &ast::Routine) -> Checked {
        let Name { text, span } = function.name;
        if COMMANDS.contains(&text)
            || QUERIES.contains(&text)
            || Formula::named(text).is_some_and(|formula| !formula.is_replaceable())
        {
            return Err(misuse(
                span,
                format!("`{text}` is a word of the language, so it cannot name a function"),
            ));
        }
        self.declare_routine(&function_name(text), RoutineKind::Function, function).map(drop)
    }

    pub(super) fn find_function(&self, name: Name, arguments: usize) -> Checked<Id> {
        let function = self.out.function(name.text).ok_or_else(|| {
            let own = self.out.function_names();
            unknown(
                "function",
                name,
                own.chain(QUERIES.iter().copied())
                    .chain([AXIS])
                    .chain(Formula::ALL.map(|(name, _)| name)),
            )
        })?;
        takes(name, self.out.routines[function].parameters.into(), arguments)?;
        Ok(function)
    }

    pub(super) fn define_routine(&mut self, name: &str, routine: &ast::Routine) -> Checked {
        let id = super::find(&self.out.routines, "routine", Name { text: name, ..routine.name })?;
        let mut body = Body::new(self, id);
        routine
            .parameters
            .iter()
            .try_for_each(|parameter| body.named_local(*parameter).map(drop))?;
        body.block(&routine.body);
        body.finish(routine.end)
    }
}
