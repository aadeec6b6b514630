//! Smooth switches between animations whose commands do not line up.

use alloc::{collections::BTreeMap, format, string::String};

use crate::{
    problem::{Problem, Span},
    program::{
        Compiled,
        op::{Action, Change, Op, Pc},
        table::Id,
    },
    rules,
};

/// For a slot of one type (or of any, with `None`), one animation of each shape that it can hold.
type Holdings = BTreeMap<(Id, Option<Id>), BTreeMap<Option<u32>, Id>>;

/// A smooth switch can join two animations for which this is the same. All plain loops fit one another.
fn shape(code: &Compiled, animation: Id) -> Option<u32> {
    Some(&code.routines[animation])
        .filter(|routine| !routine.is_plain_loop)
        .map(|routine| routine.shape)
}

fn holdings(code: &Compiled) -> Holdings {
    let listed = code.declared_types().flat_map(|(kind, declared)| {
        declared
            .words
            .iter()
            .filter(|&&(field, _)| code.is_slot(field))
            .map(move |&(slot, animation)| (slot, Some(kind), animation as Id))
    });
    let switched = code.switches.iter().flat_map(|switch| {
        switch.changes.iter().filter_map(|change| Some((change.slot, switch.kind, change.to?)))
    });
    let mut holdings = Holdings::new();
    for (slot, kind, animation) in listed.chain(switched) {
        for key in [(slot, kind), (slot, None)] {
            holdings.entry(key).or_default().entry(shape(code, animation)).or_insert(animation);
        }
    }
    holdings
}

pub(super) fn unlike_switches(code: &Compiled) -> impl Iterator<Item = Problem> {
    let holdings = holdings(code);
    code.steps(0..code.ops.len() as Pc).filter_map(move |(pc, op)| {
        let Op::Do(Action::Switch(index)) = op else { return None };
        let switch = Some(&code.switches[index as usize]).filter(|switch| switch.smooth)?;
        switch.changes.iter().find_map(|&Change { slot, from, to }| {
            let (new, held) = (to?, holdings.get(&(slot, switch.kind)).filter(|_| from.is_none()));
            let mut possible =
                held.into_iter().flat_map(|shapes| shapes.values().copied()).chain(from);
            let old = possible.find(|&old| {
                shape(code, old) != shape(code, new)
                    && !code.routines[old].lines_up_with(&code.routines[new])
            })?;
            Some(unlike(code, code.span_at(pc), slot, old, new))
        })
    })
}

fn unlike(code: &Compiled, span: Span, slot: Id, old: Id, new: Id) -> Problem {
    let (slot, from, to) =
        (code.fields.name(slot), code.routines.name(old), code.routines.name(new));
    let cause = difference(code, old, new);
    let message = format!("`{slot}` can switch smoothly from `{from}` to `{to}`, but {cause}");
    let fix = "give both the same commands and number of frames";
    Problem::new(rules::SWITCH_SHAPE, span, message)
        .with_help(&format!("{fix}, or write `switch {slot} from … to {to}`"))
}

fn difference(code: &Compiled, old: Id, new: Id) -> String {
    let pairs = code.commands_of(old).iter().zip(code.commands_of(new));
    match (1..).zip(pairs).find(|(_, (old, new))| old.verb != new.verb) {
        Some((number, (old, new))) => format!(
            "command {number} is `{}` in one and `{}` in the other",
            old.verb.word(),
            new.verb.word()
        ),
        None => "one has more commands than the other".into(),
    }
}
