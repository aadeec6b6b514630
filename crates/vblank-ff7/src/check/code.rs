//! Single instructions that go wrong.

use std::collections::BTreeMap;

use super::analysis::{Analysis, EntityCode};
use super::rules::{
    BAD_OPERAND, BROKEN_SUBTRACTION, INIT_HANGS, INTO_INSTRUCTION, MISSING_RET, RUNS_OUT_OF_CODE,
};
use crate::Script;
use crate::field::Piece;
use crate::opcode::{Argument, Instruction, Kind, Op, Value};
use crate::player::FaultKind;

pub(super) fn check(analysis: &Analysis) {
    let pieces = analysis.field.script.sweep();
    // Entities can share code, which is checked once.
    let mut seen = vec![false; analysis.field.script.code().end.into()];
    for owner in &analysis.entities {
        starts(analysis, owner);
        for (&offset, instruction) in &owner.code {
            if !std::mem::replace(&mut seen[usize::from(offset)], true) {
                subtraction(analysis, instruction);
                operands(analysis, instruction);
                successors(analysis, owner, instruction, &pieces);
            }
        }
    }
    if let Some(fault) =
        analysis.entered.fault().filter(|fault| fault.kind == FaultKind::EndlessInit)
    {
        let message =
            format!("in `{}`, {fault}", analysis.entities[usize::from(fault.entity)].label);
        analysis.report(
            fault.offset,
            INIT_HANGS
                .report(message)
                .with_help("no frame passes in init, so wait in main instead"),
        );
    }
}

/// Scripts that go wrong before their first instruction.
fn starts(analysis: &Analysis, owner: &EntityCode) {
    let (script, slots) = (&analysis.field.script, owner.entity.slots);
    let is_odd = |&offset: &u16| !owner.code.contains_key(&offset);
    let mut odd: BTreeMap<u16, String> = BTreeMap::new();
    // Finding who requests what is costly, and seldom needed.
    if slots.iter().any(is_odd) {
        let runnable = analysis.runnable_slots(owner).into_iter().rev();
        odd.extend(runnable.map(|slot| (slots[usize::from(slot)], owner.role().slot_title(slot))));
    }
    odd.extend(owner.mains.iter().map(|&offset| (offset, "main".to_owned())));
    odd.insert(slots[0], "init".to_owned());
    for (offset, name) in odd.into_iter().filter(|(offset, _)| is_odd(offset)) {
        let start = format!("{name} of `{}` starts at", owner.label);
        match analysis.foreign_init(owner, offset) {
            // A slot that starts at any RET is empty.
            Some(_) if script.instruction(offset).is_some_and(|it| it.is_return()) => {}
            Some(other) => {
                let finding = MISSING_RET.report(format!("{start} the init of `{}`", other.label));
                analysis.report(offset, finding.with_help("give it a RET of its own"));
            }
            None if script.instruction(offset).is_none() => {
                let finding =
                    RUNS_OUT_OF_CODE.report(format!("{start} {}", wild(script, offset.into())));
                analysis.report(offset, finding);
            }
            None => {}
        }
    }
}

/// An offset at which no instruction starts, in words.
fn wild(script: &Script, offset: i32) -> String {
    match u16::try_from(offset).ok().filter(|offset| script.code().contains(offset)) {
        Some(offset) => format!(
            "byte 0x{:02X}, which begins no instruction",
            script.bytes()[usize::from(offset)]
        ),
        None => "a place outside the code".to_owned(),
    }
}

fn subtraction(analysis: &Analysis, instruction: &Instruction) {
    let instead = match instruction.op() {
        Op::Minus2Capped => "MINUS2",
        Op::Dec2Capped => "DEC2",
        _ => return,
    };
    let finding = BROKEN_SUBTRACTION.report(format!(
        "{} is broken in the game: it stores -32768 in place of the difference",
        instruction.opcode().mnemonic()
    ));
    analysis.report(instruction.offset(), finding.with_help(format!("use {instead}")));
}

fn operands(analysis: &Analysis, instruction: &Instruction) {
    let script = &analysis.field.script;
    let (entities, texts) = (script.entities().len() as i64, script.text_offsets().len() as i64);
    let divides = matches!(instruction.op(), Op::Div | Op::Div2 | Op::Mod | Op::Mod2);
    for Argument { operand, value } in instruction.arguments() {
        let fault = match (operand.kind, value) {
            (_, Value::Variable(variable)) if !variable.exists() => {
                format!("uses {variable}, and there is no bank {}", variable.bank)
            }
            (Kind::Entity, Value::Number(entity @ ..255)) if entity >= entities => {
                format!("names entity {entity}, and the field has {entities}")
            }
            (Kind::Text, Value::Number(text)) if text >= texts => {
                format!("names text {text}, and the field has {texts}")
            }
            (_, Value::Number(0)) if divides => "divides by zero".to_owned(),
            _ => continue,
        };
        analysis.report(
            instruction.offset(),
            BAD_OPERAND.report(format!("{} {fault}", instruction.opcode().mnemonic())),
        );
    }
}

fn successors(
    analysis: &Analysis,
    owner: &EntityCode,
    instruction: &Instruction,
    pieces: &[Piece],
) {
    let label = owner.label;
    let (script, mnemonic) = (&analysis.field.script, instruction.opcode().mnemonic());
    let is_instruction = |offset: i32| {
        u16::try_from(offset).is_ok_and(|offset| script.instruction(offset).is_some())
    };
    let wild = |offset| wild(script, offset);
    let report = |finding| analysis.report(instruction.offset(), finding);
    if let Some(other) =
        instruction.successors().find_map(|next| analysis.foreign_init(owner, next))
    {
        let finding = MISSING_RET.report(format!(
            "a script of `{label}` runs on from here into the init of `{}`",
            other.label
        ));
        report(
            finding
                .with_note("it runs this too", (analysis.locate)(other.entity.slots[0]))
                .with_help("end the script with RET"),
        );
    }
    if let Some(target) = instruction.jump() {
        let before =
            pieces[..pieces.partition_point(|&(start, _)| i32::from(start) < target)].last();
        if let Some(&(start, Some(host))) =
            before.filter(|(_, host)| host.is_some_and(|host| target < host.end().into()))
        {
            let message = format!(
                "{mnemonic} in `{label}` lands on byte {} of a {}, whose operands then run as code",
                target - i32::from(start),
                host.opcode().mnemonic()
            );
            report(
                INTO_INSTRUCTION
                    .report(message)
                    .with_note("it lands within this", (analysis.locate)(start)),
            );
        } else if !is_instruction(target) {
            report(
                RUNS_OUT_OF_CODE
                    .report(format!("{mnemonic} in `{label}` jumps to {}", wild(target))),
            );
        }
    }
    if instruction.falls_through() && !is_instruction(instruction.end().into()) {
        report(
            RUNS_OUT_OF_CODE
                .report(format!(
                    "after this {mnemonic}, `{label}` comes to {}",
                    wild(instruction.end().into())
                ))
                .with_help("end the script with RET"),
        );
    }
}
