//! The hazards that show in a routine's bytes.

use vblank_core::{Diagnostic, Rule};

use crate::format::{END, HEADER_BYTES, Instruction, MAX_ROUTINE_BYTES, Op, Step, extent};
use crate::player::Cause;
use crate::rules;
use crate::spellbook::Spellbook;

/// Something wrong at an offset of the routine.
struct Hazard {
    rule: Rule,
    offset: usize,
    message: String,
    help: Option<&'static str>,
}

fn hazard(rule: Rule, offset: usize, message: impl ToString, help: Option<&'static str>) -> Hazard {
    Hazard { rule, offset, message: message.to_string(), help }
}

pub(super) fn routine(book: &Spellbook, number: u16) -> Vec<Diagnostic> {
    let body: Vec<Instruction> =
        book.instructions(number).take_while(|step| step.offset < MAX_ROUTINE_BYTES).collect();
    let mut hazards: Vec<Hazard> = length(book, number).into_iter().collect();
    for (place, &instruction) in body.iter().enumerate() {
        hazards.extend(command(book, instruction, &body[place..]));
        hazards.extend(replay(instruction, &body[..place]));
    }
    hazards.extend(loops(&body, Op::Loop, Op::Next, ["loop", "next"]));
    hazards.extend(loops(&body, Op::FrameLoop, Op::NextFrame, ["frame_loop", "next_frame"]));
    let report = |Hazard { rule, offset, message, help }| {
        rule.report(message).maybe_help(help.map(str::to_owned)).at(book.locate(number, offset))
    };
    hazards.into_iter().map(report).collect()
}

fn length(book: &Spellbook, number: u16) -> Option<Hazard> {
    let title = book.routine_title(number);
    let own = book.own_bytes(number)?;
    match extent(own) {
        Some(length @ 257..) => {
            let message = format!(
                "{title} has {length} bytes, and one of more than {MAX_ROUTINE_BYTES} never ends"
            );
            Some(hazard(
                rules::ROUTINE_TOO_LONG,
                0,
                message,
                Some("fold repeats into `loop` or `frame_loop`"),
            ))
        }
        Some(_) => None,
        None if own.len() > MAX_ROUTINE_BYTES && !own[..MAX_ROUTINE_BYTES].ends_with(&[END]) => {
            let message = format!(
                "{title} has no end in its first {MAX_ROUTINE_BYTES} bytes, and so never ends"
            );
            Some(hazard(rules::ROUTINE_TOO_LONG, 0, message, None))
        }
        None => Some(
            match book
                .instructions(number)
                .find(|step| step.op() == Some(Op::Split) && step.offset < own.len())
            {
                Some(split) => {
                    let message = format!(
                        "{title} has no second body, so for enemy targets it runs on into what follows"
                    );
                    hazard(
                        rules::RUNS_ON,
                        split.offset,
                        message,
                        Some("write the enemies' body after the first `end`"),
                    )
                }
                None => hazard(
                    rules::RUNS_ON,
                    0,
                    format!("{title} has no end of its own, and runs on into what follows"),
                    None,
                ),
            },
        ),
    }
}

fn command(book: &Spellbook, instruction: Instruction, rest: &[Instruction]) -> Option<Hazard> {
    let (op, operands @ [operand, _]) = match instruction.step {
        Step::Show(_) => return None,
        Step::Unknown([page, code]) => {
            return Some(hazard(
                rules::UNKNOWN_COMMAND,
                instruction.offset,
                Cause::NoSuchCommand(page, code),
                None,
            ));
        }
        Step::Command(opcode, operands) => (opcode.op, operands),
    };
    let row = u16::from_le_bytes(operands);
    let (rule, message) = match op {
        Op::PlaceRandom if operand > 4 => {
            (rules::UNKNOWN_COMMAND, Cause::NoSuchArea(operand).to_string())
        }
        Op::Reshape if book.program.shape(operand & 63).is_none() => {
            (rules::UNKNOWN_SHAPE, Cause::NoSuchShape(operand & 63).to_string())
        }
        Op::Then if row != 0 && book.effect(row).is_none() => {
            (rules::UNDEFINED, Cause::NoSuchRow(row).to_string())
        }
        Op::AltPalette | Op::SparklePalette
            if operand < 0x80 && !book.program.palettes.contains_key(&operand) =>
        {
            (rules::UNDEFINED, format!("there is no palette ${operand:02X}"))
        }
        Op::Wake if operand >= 32 => (
            rules::BAD_WAKE,
            format!("there is no mote {operand}, so the game would overwrite its memory"),
        ),
        Op::SkipIfMissed if rest.iter().all(|later| later.op() != Some(Op::Mark)) => (
            rules::RUNS_ON,
            "no `mark` follows, so with no targets this skips into the next routine".to_owned(),
        ),
        Op::Whirl | Op::WhirlStart => (
            rules::MAY_STOP_EARLY,
            "this overwrites the game's count of finished motes, so the effect can stop in \
             mid-flight"
                .to_owned(),
        ),
        _ => return None,
    };
    Some(hazard(rule, instruction.offset, message, None))
}

fn replay(instruction: Instruction, before: &[Instruction]) -> Option<Hazard> {
    let (start, Step::Command(opcode, _)) = (instruction.replay_start()?, instruction.step) else {
        return None;
    };
    let (mnemonic, bytes) = (
        opcode.mnemonic,
        if opcode.replays == 1 { "byte".to_owned() } else { format!("{} bytes", opcode.replays) },
    );
    let help =
        Some("put a label before the frame that it should show, and give the command that label");
    let Some(first) = before.iter().position(|earlier| earlier.offset as isize == start) else {
        let part = if start < HEADER_BYTES.into() { "the header" } else { "a command's operands" };
        let message = format!(
            "`{mnemonic}` replays the {bytes} before it, and so runs part of {part} as frames or commands"
        );
        return Some(hazard(rules::MISALIGNED_REPLAY, instruction.offset, message, help));
    };
    before[first..].iter().all(|earlier| !matches!(earlier.step, Step::Show(_))).then(|| {
        let message = format!(
            "`{mnemonic}` replays the {bytes} before it, with no frame there, so it takes no time"
        );
        hazard(rules::INSTANT_MOVE, instruction.offset, message, help)
    })
}

fn loops(body: &[Instruction], open: Op, close: Op, [opener, closer]: [&str; 2]) -> Vec<Hazard> {
    let mut hazards = Vec::new();
    // The starts that have not been closed, and whether the mote has ever had such a loop.
    let (mut unclosed, mut ever_opened) = (Vec::new(), false);
    let mut closed_inner = None;
    for instruction in body {
        if instruction.op() == Some(open) {
            unclosed.push(instruction.offset);
            ever_opened = true;
        } else if instruction.op() == Some(close) {
            let start = unclosed.pop();
            if !ever_opened {
                let message = format!(
                    "no `{opener}` comes before this `{closer}`, so it runs the header 256 times"
                );
                hazards.push(hazard(rules::UNOPENED_LOOP, instruction.offset, message, None));
            } else if let Some(inner) =
                closed_inner.filter(|&inner| start.is_none_or(|outer| outer < inner))
            {
                let message = format!(
                    "a mote has only one `{opener}`, and this one ends twice, so it never ends"
                );
                let help = Some(
                    "loops of one kind do not nest; a `frame_loop` and a `loop` can hold each other",
                );
                hazards.push(hazard(rules::NESTED_LOOP, inner, message, help));
            }
            closed_inner = start;
        }
    }
    hazards
}
