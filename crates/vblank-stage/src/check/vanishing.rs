//! Frames that an animation's end, or another frame, takes off the screen.

use alloc::format;

use super::{Reaching, leads_to, may_stop};
use crate::{
    problem::{Problem, Span},
    program::{
        Compiled, RoutineKind,
        op::{Op, Pc},
        types::Role,
    },
    rules,
};

const HELP: &str = "end the animation with `hold` to keep the frame";

pub(super) fn last_frames(code: &Compiled) -> impl Iterator<Item = Problem> {
    never_seen(code).chain(left_invisible(code)).chain(replaced_in_status(code))
}

/// A frame that is set with no wait between it and the end.
fn never_seen(code: &Compiled) -> impl Iterator<Item = Problem> {
    let covers = Reaching::new(code, |op| op.waits() || op.shows() || op == Op::Hide);
    let ends_at_once = leads_to(code, |op| op == Op::End, |op| covers.holds(op));
    let animations =
        code.routines.iter().filter(|(_, routine)| routine.kind == RoutineKind::Animation);
    let steps = animations.flat_map(|(id, routine)| {
        code.steps(routine.code.clone()).map(move |(pc, op)| (id, pc, op))
    });
    steps
        .filter(move |&(_, pc, op)| op.shows() && !op.waits() && ends_at_once[pc as usize + 1])
        .map(|(id, pc, _)| {
            let message = format!(
                "this frame vanishes before it is seen, because `{}` ends in the same tick",
                code.routines.name(id)
            );
            Problem::new(rules::VANISHING_FRAME, code.span_at(pc), message)
                .with_help(&format!("give it a time with `for`, or {HELP}"))
        })
}

/// A type whose only animation ends, with no script that could start another or remove the actor.
fn left_invisible(code: &Compiled) -> impl Iterator<Item = Problem> {
    let takes_over = Reaching::new(code, |op| may_stop(op) || op == Op::Hide);
    let simply_ends = leads_to(code, |op| op == Op::End, |op| takes_over.holds(op));
    code.declared_types().filter_map(move |(kind, declared)| {
        let [(start, span)] = declared.starts[..] else { return None };
        let animation = declared.first_animation(start.animation)?;
        let is_unscripted = declared.handlers.iter().all(Option::is_none)
            && declared.sprite.is_none()
            && declared.numbers.is_empty()
            && declared.bars.is_empty();
        (is_unscripted && simply_ends[code.routines[animation].code.start as usize]).then(|| {
            let (animation, kind) = (code.routines.name(animation), code.types.name(kind));
            let message = format!(
                "the last frame vanishes when `{animation}` ends, and leaves `{kind}` invisible"
            );
            Problem::new(rules::VANISHING_FRAME, span, message)
                .with_help(&format!("{HELP}, or with `destroy`"))
        })
    })
}

pub(crate) fn replaced_frame(span: Span, message: &str) -> Problem {
    Problem::new(rules::VANISHING_FRAME, span, message.into()).with_help(
        "a status object has one sprite of its own: `add` an animation for each further one",
    )
}

/// A `show` in a status object's handler that another always follows, with no wait between.
fn replaced_in_status(code: &Compiled) -> impl Iterator<Item = Problem> {
    let waiting = Reaching::new(code, Op::waits);
    let may_be_seen = leads_to(
        code,
        |op| !op.shows() && waiting.holds(op) || matches!(op, Op::End | Op::Hide),
        Op::shows,
    );
    let statuses = code.declared_types().filter(|(_, declared)| declared.role == Role::Status);
    let handlers = statuses.flat_map(|(_, declared)| declared.handlers.iter().flatten());
    let steps = handlers.flat_map(|&handler| code.steps(code.routines[handler].code.clone()));
    let replaced = steps.filter(move |&(pc, op)| {
        op.shows()
            && !op.waits()
            && (!may_be_seen[pc as usize + 1] || comes_round_at_once(code, pc, &waiting))
    });
    replaced
        .map(|(pc, _)| replaced_frame(code.span_at(pc), "this frame is replaced before it is seen"))
}

/// Whether the step at `pc` is in a loop that has no wait and no branch.
fn comes_round_at_once(code: &Compiled, pc: Pc, waiting: &Reaching) -> bool {
    const LONGEST_LOOP: usize = 256;
    let is_plain = |op: Op| op.target().is_none() && !waiting.holds(op) && op != Op::End;
    let mut after = code.steps(pc..code.ops.len() as Pc).take(LONGEST_LOOP);
    let top = after.find(|&(_, op)| !is_plain(op)).and_then(|(_, op)| op.target());
    top.is_some_and(|top| top <= pc && code.steps(top..pc).all(|(_, op)| is_plain(op)))
}
