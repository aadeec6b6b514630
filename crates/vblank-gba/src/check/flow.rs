//! Where LOOP, JUMP and END lead.

use std::collections::HashSet;

use vblank_core::{Diagnostic, Severity};

use super::array::Array;
use crate::format::{AffineCmd, AnimCmd, Command, Op};
use crate::player::{AffineChannel, Fault};
use crate::rules::{
    CONTROL_AS_FRAME, ENDLESS_LOOP, JUMP_OUT_OF_RANGE, NEGATIVE_IMAGE, NO_TERMINATOR,
    UNREACHABLE_COMMAND,
};

pub(super) fn check_frames(array: &Array, commands: &[AnimCmd]) -> Vec<Diagnostic> {
    let ops: Vec<Op> = commands.iter().map(|command| command.op()).collect();
    let as_frame = |index: usize| {
        let command = commands[index];
        format!("image {} with duration {}", command.image(), command.duration())
    };
    let mut findings = check(array, &ops, &as_frame);
    let crashes =
        |(_, command): &(usize, &AnimCmd)| command.op() == Op::Frame && command.image() >= 0x8000;
    findings.extend(commands.iter().enumerate().filter(crashes).map(|(index, command)| {
        let message = format!(
            "the engine takes image {} for a command of an unknown type",
            command.image() as i16
        );
        array
            .report(NEGATIVE_IMAGE, index, message)
            .with_help("an image value goes from 0 to 32767")
    }));
    findings
}

pub(super) fn check_affine(array: &Array, commands: &[AffineCmd]) -> Vec<Diagnostic> {
    let cut = |op| match op {
        Op::Jump(target) if !array.is_for_tasks => Op::Jump(target & 0xFF),
        other => other,
    };
    let ops: Vec<Op> = commands.iter().map(|command| cut(command.op())).collect();
    let as_frame = |index: usize| {
        format!("a scale of ({}, {})", commands[index].x_scale(), commands[index].y_scale())
    };
    let mut findings = check(array, &ops, &as_frame);
    // The task player goes straight on from a command that sets, without looking at what is next.
    let sets = |index: usize| {
        array.is_for_tasks && ops[index] == Op::Frame && commands[index].duration() == 0
    };
    findings.extend(
        (1..ops.len()).filter(|&index| sets(index - 1) && ops[index] != Op::Frame).map(|index| {
            let message = format!(
                "after a FRAME of duration 0, the task player adds this command as {}",
                as_frame(index)
            );
            array
                .report(CONTROL_AS_FRAME, index, message)
                .with_help("put `AFFINEANIMCMD_FRAME(0, 0, 0, 1)` before it")
        }),
    );
    findings
}

/// `as_frame` says what the engine makes of a command that it reads as a FRAME.
fn check(array: &Array, ops: &[Op], as_frame: &dyn Fn(usize) -> String) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let misread = |at: usize, index: usize, what: String| {
        array.report(
            CONTROL_AS_FRAME,
            at,
            format!("{what}, so the engine reads it as a FRAME: {}", as_frame(index)),
        )
    };
    if let (Some(&first @ (Op::Loop(_) | Op::Jump(_))), false) = (ops.first(), array.is_for_tasks) {
        let help = "begin with a FRAME; a LOOP goes back to the start without a `LOOP(0)`";
        findings
            .push(misread(0, 0, format!("this {} is in first place", word(first))).with_help(help));
    }
    for (index, &op) in ops.iter().enumerate() {
        let Op::Jump(target) = op else { continue };
        findings.extend(match ops.get(usize::from(target)) {
            None => {
                let message =
                    format!("this jumps to command {target} of an array of {}", ops.len());
                Some(
                    array
                        .report(JUMP_OUT_OF_RANGE, index, message)
                        .with_help("commands are counted from 0"),
                )
            }
            Some(Op::Frame) => None,
            Some(_) if array.is_for_tasks => None,
            Some(&other) => {
                let what = format!(
                    "command {target}, where this jumps to, is {}",
                    if other == Op::End {
                        "the END".to_owned()
                    } else {
                        format!("a {}", word(other))
                    }
                );
                Some(misread(index, target.into(), what).with_help("jump to a FRAME"))
            }
        });
    }
    findings.extend(termination(array, ops));
    findings.extend(endless_loop(array, ops));
    findings
}

fn word(op: Op) -> &'static str {
    match op {
        Op::Frame => "FRAME",
        Op::Loop(_) => "LOOP",
        Op::Jump(_) => "JUMP",
        Op::End => "END",
    }
}

/// Follows the way from command 0 until it ends, comes round, or leaves the array.
fn termination(array: &Array, ops: &[Op]) -> Option<Diagnostic> {
    let (mut reached, mut index) = (vec![false; ops.len()], 0);
    while index < ops.len() && !std::mem::replace(&mut reached[index], true) {
        match ops[index] {
            Op::End => break,
            // That has a finding of its own.
            Op::Jump(target) if usize::from(target) >= ops.len() => return None,
            Op::Jump(target) => index = target.into(),
            _ => index += 1,
        }
    }
    if index == ops.len() {
        return Some(no_terminator(array, ops));
    }
    let last_reached = reached.iter().rposition(|&reached| reached)?;
    // A spare terminator does no harm, and a table may point at a later part of the array.
    let is_lost = ops[last_reached + 1..].contains(&Op::Frame)
        && !array.checkout.is_entered_midway(array.item);
    is_lost.then(|| {
        let message = format!("nothing leads past the {} to this command", word(ops[last_reached]));
        array
            .report(UNREACHABLE_COMMAND, last_reached + 1, message)
            .with_help("remove it, or move the terminator")
    })
}

fn no_terminator(array: &Array, ops: &[Op]) -> Diagnostic {
    let next = array.checkout.spelling(array.animation, ops.len() as u16);
    let into = next
        .as_ref()
        .map_or("data that is not commands".to_owned(), |next| format!("`{}`", next.array));
    let message = format!(
        "`{}` does not end in END or JUMP, so it runs on into {into}",
        array.animation.name
    );
    let finding = array.report(NO_TERMINATOR, ops.len().saturating_sub(1), message);
    let finding = finding.with_help(format!("add `{}`", array.macro_name("END")));
    next.into_iter()
        .fold(finding, |finding, next| finding.with_note("it goes on here", next.location))
}

/// Plays the array with frames that take one tick and change nothing, until it ends or repeats.
fn endless_loop(array: &Array, ops: &[Op]) -> Option<Diagnostic> {
    if array.is_for_tasks || ops.iter().filter(|op| matches!(op, Op::Loop(_))).count() < 2 {
        return None;
    }
    let bare = |op: &Op| match *op {
        Op::Frame => AffineCmd::frame(0, 0, 0, 1),
        Op::Loop(count) => AffineCmd::repeat(count),
        Op::Jump(target) => AffineCmd::jump(target),
        Op::End => AffineCmd::END,
    };
    let commands: Vec<AffineCmd> = ops.iter().map(bare).collect();
    let (mut channel, mut seen) = (AffineChannel::default(), HashSet::new());
    let (mut last_loop, mut has_jumped) = (None, false);
    let help = "LOOPs share one counter, so put a FRAME between any two";
    while seen.insert(channel) {
        let ticked = channel.tick_observed(&commands, |index| match ops[usize::from(index)] {
            Op::Loop(1..) => last_loop = Some(index),
            op => has_jumped |= matches!(op, Op::Jump(_)),
        });
        match ticked {
            Err(Fault::EndlessLoop(index)) => {
                let message =
                    "the game freezes here: this LOOP repeats for ever, and no frame passes";
                return Some(array.report(ENDLESS_LOOP, index.into(), message).with_help(help));
            }
            Ok(()) if !channel.ended() => {}
            _ => return None,
        }
    }
    let message = "this LOOP repeats for ever, so the animation never reaches its END";
    let finding = array.report(ENDLESS_LOOP, last_loop.filter(|_| !has_jumped)?.into(), message);
    Some(finding.with_help(help).with_severity(Severity::Warning))
}
