//! Shared animations and functions that need a variable which one of their owners lacks.

use alloc::{collections::BTreeSet, format, vec::Vec};

use super::{is_on_owner, only_bases};
use crate::{
    problem::Problem,
    program::{
        Compiled,
        op::{Action, Animation, Op, Pc, Place, Query},
        table::Id,
        types::Type,
    },
    rules,
};

/// Following every type through a huge script would take their product.
const MAX_STEPS: usize = 1 << 25;

pub(super) fn missing(code: &Compiled) -> impl Iterator<Item = Problem> {
    let (mut steps, is_only_base) = (0, only_bases(code));
    code.declared_types().filter(move |&(kind, _)| !is_only_base[usize::from(kind)]).filter_map(
        move |(kind, declared)| {
            let (pc, field) = first_missing(code, declared, &mut steps)?;
            let (routine, _) = code.position(pc);
            let (kind, routine, field) =
                (code.types.name(kind), code.routines.name(routine), code.fields.name(field));
            let message = format!("`{kind}` runs `{routine}`, but has no `{field}`");
            Some(
                Problem::new(rules::MISSING_VARIABLE, code.span_at(pc), message)
                    .with_help(&format!("declare `{field}` in `{kind}`")),
            )
        },
    )
}

/// Follows all that an actor of this type starts on itself.
fn first_missing(code: &Compiled, declared: &Type, steps: &mut usize) -> Option<(Pc, Id)> {
    let started =
        declared.starts.iter().filter_map(|(start, _)| declared.first_animation(start.animation));
    let mut waiting: Vec<Id> = started.chain(declared.handlers.iter().flatten().copied()).collect();
    let mut seen = BTreeSet::new();
    while let Some(routine) = waiting.pop().filter(|_| *steps < MAX_STEPS) {
        // A routine that asks for its owner's type may well guard what it uses.
        let mut ops = code.steps(code.routines[routine].code.clone());
        if !seen.insert(routine)
            || ops
                .clone()
                .any(|(pc, op)| matches!(op, Op::Ask(Query::Is(_))) && is_on_owner(code, pc))
        {
            continue;
        }
        *steps += code.routines[routine].code.len();
        let missing = ops.find_map(|(pc, op)| {
            let (field, next) = needs(code, declared, pc, op);
            waiting.extend(next);
            Some((pc, field.filter(|&field| declared.offset(field).is_none())?))
        });
        if missing.is_some() {
            return missing;
        }
    }
    None
}

/// The owner's variable that a step needs, and the routine that it makes the owner run.
fn needs(code: &Compiled, declared: &Type, pc: Pc, op: Op) -> (Option<Id>, Option<Id>) {
    match op {
        Op::Load(Place::Own(field)) | Op::Store(Place::Own(field)) => (Some(field), None),
        Op::Call { function, .. } | Op::Do(Action::Fork { function, elsewhere: false }) => {
            (None, Some(function))
        }
        Op::Do(Action::Start(index)) if is_on_owner(code, pc) => {
            match code.starts[index as usize].animation {
                Animation::Named(routine) => (None, Some(routine)),
                Animation::Value => (None, None),
                slot @ Animation::Slot(field) => (Some(field), declared.first_animation(slot)),
            }
        }
        _ => (None, None),
    }
}
