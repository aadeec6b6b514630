//! Layers that `play` stops and `add` restarts, tick after tick.

use alloc::{format, vec, vec::Vec};
use core::ops::Range;

use super::is_on_owner;
use crate::{
    problem::Problem,
    program::{
        Compiled, RoutineKind,
        op::{Action, Animation, BoxKind, Op, Pc, Start},
        table::Id,
        types::Trigger,
        verb::Verb,
    },
    rules,
};

/// Each `add` costs a pass over its round, so the search ends after this many steps.
const MAX_STEPS: usize = 1 << 24;

/// Finds those for which it is certain. `check` finds more when it plays `main`.
pub(super) fn layers(code: &Compiled) -> impl Iterator<Item = Problem> {
    let mut steps = 0;
    rounds(code).flat_map(move |round| {
        let mut found = Vec::new();

        for pc in round.clone() {
            let Some(added) = started(code, pc).filter(|start| !start.alone && !start.restart)
            else {
                continue;
            };
            let Some(layer) = animation(code, pc, added).filter(|_| steps < MAX_STEPS) else {
                continue;
            };
            steps += 2 * round.len() + code.routines[layer].code.len();
            let stops_it = |pc| {
                started(code, pc)
                    .is_some_and(|start| start.alone && start.animation != added.animation)
            };
            let adds_it = |pc| {
                started(code, pc)
                    .is_some_and(|start| !start.alone && start.animation == added.animation)
            };
            if is_spoilt_by_restarts(code, layer)
                && always_passes(code, round.clone(), stops_it)
                && always_passes(code, round.clone(), adds_it)
            {
                found.push(stuck_layer(code, pc, layer));
            }
        }
        found
    })
}

/// The finding for the `add` at `pc`.
pub(crate) fn stuck_layer(code: &Compiled, pc: Pc, layer: Id) -> Problem {
    let message = format!(
        "`play` stops `{}` in every tick and this starts it anew, so it never leaves its first frame",
        code.routines.name(layer)
    );
    Problem::new(rules::STUCK_LAYER, code.span_at(pc), message)
        .with_help("`switch` a slot in place of the `play`, which leaves the other layers alone")
}

/// Whether an animation has more to show than its first frame, or would hit anew at each restart.
pub(crate) fn is_spoilt_by_restarts(code: &Compiled, animation: Id) -> bool {
    let mut shows =
        code.steps(code.routines[animation].code.clone()).map(|(_, op)| op).filter(|op| op.shows());
    match shows.next() {
        Some(Op::Show(sprite) | Op::ShowFor(sprite, _)) => {
            shows.next().is_some()
                || code.sprites[sprite as usize].boxes.iter().any(|own| own.kind == BoxKind::Attack)
        }
        first => {
            first.is_some()
                && code
                    .steps(code.routines[animation].code.clone())
                    .any(|(_, op)| matches!(op, Op::JumpIf(_) | Op::CountDown(..)))
        }
    }
}

/// The code that runs once in every tick: an `on tick` that never waits, or a loop that waits one tick.
fn rounds(code: &Compiled) -> impl Iterator<Item = Range<Pc>> {
    let waits =
        |round: &Range<Pc>| code.steps(round.clone()).map(|(_, op)| op).filter(|op| op.waits());
    let handlers = code
        .routines
        .iter()
        .filter(|(_, routine)| matches!(routine.kind, RoutineKind::Handler(_, Trigger::Tick)));
    let handlers = handlers
        .map(|(_, routine)| routine.code.clone())
        .filter(move |round| waits(round).next().is_none());
    let loops = code.commands.iter().filter(|command| {
        command.verb == Verb::Loop && code.routines[command.routine].kind != RoutineKind::Animation
    });
    let loops =
        loops.filter_map(|command| Some(code.ops[command.pc as usize].target()?..command.pc + 1));
    handlers.chain(loops.filter(move |round| waits(round).eq([Op::WaitFor(1)])))
}

/// The operands of a `play` or `add` on the script's own actor.
fn started(code: &Compiled, pc: Pc) -> Option<Start> {
    let Op::Do(Action::Start(index)) = code.ops[pc as usize] else { return None };
    Some(code.starts[index as usize]).filter(|_| is_on_owner(code, pc))
}

fn animation(code: &Compiled, pc: Pc, start: Start) -> Option<Id> {
    match (start.animation, code.routines[code.position(pc).0].kind) {
        (Animation::Named(animation), _) => Some(animation),
        (slot, RoutineKind::Handler(kind, _)) => code.types[kind].first_animation(slot),
        _ => None,
    }
}

/// Whether every way through a round takes a step for which `is_wanted` holds.
fn always_passes(code: &Compiled, round: Range<Pc>, is_wanted: impl Fn(Pc) -> bool) -> bool {
    let (mut seen, mut waiting) = (vec![false; round.len()], vec![round.start]);
    while let Some(pc) = waiting.pop() {
        if !round.contains(&pc) || pc == round.end - 1 || code.ops[pc as usize] == Op::End {
            return false;
        }
        if !is_wanted(pc) && !core::mem::replace(&mut seen[(pc - round.start) as usize], true) {
            waiting.extend(super::successors(code, pc));
        }
    }
    true
}
