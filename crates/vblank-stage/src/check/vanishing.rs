//! Frames that an animation's end takes off the screen.

use alloc::format;

use super::{Reaching, leads_to, may_stop};
use crate::{
    problem::Problem,
    program::{Compiled, RoutineKind, op::Op},
    rules,
};

const HELP: &str = "end the animation with `hold` to keep the frame";

pub(super) fn last_frames(code: &Compiled) -> impl Iterator<Item = Problem> {
    never_seen(code).chain(left_invisible(code))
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
            && declared.numbers.is_empty();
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
