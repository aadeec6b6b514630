//! Single instructions that go wrong.

use super::analysis::Analysis;
use super::rules::{
    BAD_OPERAND, BROKEN_SUBTRACTION, INIT_HANGS, INTO_INSTRUCTION, RUNS_OUT_OF_CODE,
};
use crate::field::Piece;
use crate::opcode::{Argument, Instruction, Kind, Op, Value};
use crate::player::FaultKind;

pub(super) fn check(analysis: &Analysis) {
    let pieces = analysis.field.script.sweep();
    // Entities can share code, which is checked once.
    let mut seen = vec![false; analysis.field.script.code().end.into()];
    for owner in &analysis.entities {
        let script = &analysis.field.script;
        if script.instruction(owner.entity.slots[0]).is_none() {
            analysis.report(
                owner.entity.slots[0],
                RUNS_OUT_OF_CODE
                    .report(format!("the init of `{}` starts at no instruction", owner.label)),
            );
        }
        for (&offset, instruction) in &owner.code {
            if !std::mem::replace(&mut seen[usize::from(offset)], true) {
                subtraction(analysis, instruction);
                operands(analysis, instruction);
                successors(analysis, owner.label, instruction, &pieces);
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

fn successors(analysis: &Analysis, label: &str, instruction: &Instruction, pieces: &[Piece]) {
    let (script, mnemonic) = (&analysis.field.script, instruction.opcode().mnemonic());
    let is_instruction = |offset: i32| {
        u16::try_from(offset).is_ok_and(|offset| script.instruction(offset).is_some())
    };
    let wild = |offset: i32| match u16::try_from(offset) {
        Ok(offset) if script.code().contains(&offset) => format!(
            "byte 0x{:02X}, which begins no instruction",
            script.bytes()[usize::from(offset)]
        ),
        _ => "a place outside the code".to_owned(),
    };
    let report = |finding| analysis.report(instruction.offset(), finding);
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
    // MAPJUMP never goes on.
    if instruction.falls_through()
        && instruction.op() != Op::Mapjump
        && !is_instruction(instruction.end().into())
    {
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
