//! Affine animations that would freeze their engine, and line handlers that can never run.

use alloc::format;

use vblank_ff7::line::Slot;
use vblank_gba::{AffineChannel, Fault};

use super::Reaching;
use crate::{
    problem::Problem,
    program::{
        Compiled,
        op::{Action, Op},
        types::Trigger,
    },
    rules,
};

/// For all the affine animations of a script together.
const MAX_TICKS: usize = 1 << 18;
const MAX_TICKS_EACH: usize = 1 << 12;

pub(super) fn frozen_affines(code: &Compiled) -> impl Iterator<Item = Problem> {
    let ticks = (MAX_TICKS / code.affines.len().max(1)).min(MAX_TICKS_EACH);
    code.affines.iter().filter_map(move |(id, affine)| {
        let mut channel = AffineChannel::default();
        let fault = (0..ticks).find_map(|_| channel.tick(&affine.commands).err())?;
        let kind = if let Fault::EndlessLoop(_) = fault {
            rules::ENDLESS_LOOP
        } else {
            rules::OUT_OF_RANGE
        };
        Some(Problem::new(
            kind,
            affine.span_of(fault),
            format!("in `{}`, {fault}", code.affines.name(id)),
        ))
    })
}

pub(super) fn handlers_without_line(code: &Compiled) -> impl Iterator<Item = Problem> {
    // What a type starts or plays may give it a line too.
    let gives_line = Reaching::new(code, |op| {
        matches!(op, Op::Do(Action::Line | Action::Fork { .. } | Action::Start(_)))
    });
    code.declared_types().filter(|(_, declared)| declared.starts.is_empty()).filter_map(
        move |(kind, declared)| {
            let first =
                Slot::ALL.into_iter().find_map(|slot| declared.handler(Trigger::Line(slot)))?;
            let mut handlers = declared.handlers.iter().flatten();
            let message = format!(
                "`{}` is never given a line, so this handler cannot run",
                code.types.name(kind)
            );
            (!handlers.any(|&handler| gives_line.routines[usize::from(handler)])).then(|| {
                Problem::new(rules::NO_LINE, code.routines[first].span, message)
                    .with_help("add `on spawn { line X1, Y1, X2, Y2 }`")
            })
        },
    )
}
