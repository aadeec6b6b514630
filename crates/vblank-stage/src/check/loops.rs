//! Loops that never wait.

use alloc::collections::BTreeSet;

use super::{Reaching, leads_to, may_stop};
use crate::{
    problem::Problem,
    program::{
        Compiled,
        op::{Op, Pc, Place, Query},
        verb::Verb,
    },
    rules,
};

pub(super) fn endless(code: &Compiled) -> impl Iterator<Item = Problem> {
    let exits = Reaching::new(code, |op| op.waits() || op == Op::End || may_stop(op));
    let escapes = leads_to(code, |op| exits.holds(op) || op == Op::Return, |_| false);
    code.commands.iter().enumerate().filter_map(move |(index, command)| {
        let ops = code.ops_of(index);
        let top = ops.last()?.target().filter(|&top| top <= command.pc)?;
        let message = match command.verb {
            Verb::Loop | Verb::Goto if !escapes[command.pc as usize] => {
                "this loop never waits and never ends"
            }
            Verb::While if is_stuck(code, top..command.pc, ops, &exits) => {
                "this loop never waits, and nothing in it changes its condition"
            }
            _ => return None,
        };
        Some(
            Problem::new(rules::ENDLESS_LOOP, command.span, message.into())
                .with_help("put `wait 1` in it to let a tick pass"),
        )
    })
}

/// Whether a `while` loop, once entered, must find its condition true again within the same tick.
fn is_stuck(
    code: &Compiled,
    block: core::ops::Range<Pc>,
    condition: &[Op],
    exits: &Reaching,
) -> bool {
    let mut written = BTreeSet::new();
    let mut acts = false;
    for (_, op) in code.steps(block.clone()) {
        let leaves = op.target().is_some_and(|to| to < block.start || to > block.end);
        match op {
            _ if leaves || exits.holds(op) || op == Op::Return => return false,
            Op::Store(place) => drop(written.insert(identity(place))),
            Op::Call { .. } | Op::Do(_) => acts = true,
            _ => {}
        }
    }
    let can_change = |op: &Op| match *op {
        Op::Load(place @ Place::Local(_)) => written.contains(&identity(place)),
        Op::Load(place) => acts || written.contains(&identity(place)),
        Op::Ask(Query::Tick | Query::Owner) => false,
        Op::Ask(Query::Hotspot(..) | Query::Bounds(_) | Query::Overlaps(..)) => {
            acts || !written.is_empty()
        }
        Op::Ask(Query::Random) | Op::Call { .. } | Op::Do(_) => true,
        Op::Ask(_) => acts,
        _ => false,
    };
    !condition.iter().any(can_change) && condition[0] != Op::Push(0)
}

/// The same for two places that may be one variable.
fn identity(place: Place) -> (u8, u32) {
    match place {
        Place::Local(slot) => (0, slot.into()),
        Place::Global(word) => (1, word),
        Place::Element(array) => (2, array.into()),
        Place::Own(field) | Place::Field(field) => (3, field.into()),
        // Any element may be any other.
        Place::FieldElement(array) => (4, array.into()),
    }
}
