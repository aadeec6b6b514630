//! What a field compiles to, whatever the order and the addresses of its scripts and texts.

use std::collections::HashMap;

use vblank_system::Fingerprint;

use super::art::Base;
use crate::field::HEADER_BYTES;
use crate::field::background::Background;
use crate::opcode::{Instruction, Kind, Value};
use crate::{Field, Script};

pub(super) fn of(
    field: &Field,
    base: Option<&Base>,
    background: Option<&Background>,
) -> Fingerprint {
    let script = &field.script;
    let mut texts: Vec<&[u8]> = (0..=u8::MAX).map_while(|index| script.text(index)).collect();
    texts.sort_unstable();
    let names = script.entities().iter().map(|entity| &entity.name);
    let blocks = script.blocks.iter().map(|&start| script.block(start));
    let models = field.models.iter().map(|model| {
        let stored = || base?.field.models.iter().find(|stored| stored.name == model.name);
        let record = if model.record.is_empty() { stored().unwrap_or(model) } else { model };
        (&model.name, model.always_loaded, &record.record)
    });
    let triangles = field.walkmesh.triangles.iter().map(|it| (it.corners, it.neighbours));
    let sections = base.into_iter().flat_map(|base| base.file.fixed_sections());
    Fingerprint::default()
        .with("commands", commands(script))
        .with("entities", Vec::from_iter(names))
        .with("settings", (script.model_count(), &script.bytes()[8..HEADER_BYTES], field.platform))
        .with("texts", (texts, script.font))
        .with("music blocks", Vec::from_iter(blocks))
        .with("models", Vec::from_iter(models))
        .with("triangles", Vec::from_iter(triangles))
        .with("gateways", (&field.gateways, field.control))
        .with("cameras and doors", (field.camera, field.view, &field.doors))
        .with("pictures", background)
        .with("other sections", Vec::from_iter(sections))
}

/// One step of a depth-first walk over the code.
#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// An instruction, without the addresses in it.
    Instruction(Vec<u8>),
    /// The instruction that the walk met after this many others.
    Revisit(usize),
    /// A byte that begins no instruction, or `None` outside the section.
    Wild(Option<u8>),
}

/// The code in the order in which it can be reached, and then what cannot be, sorted.
fn commands(script: &Script) -> Vec<Step> {
    let (mut steps, mut visited) = (Vec::new(), HashMap::new());
    for entity in script.entities() {
        let mut pending: Vec<u16> = entity.slots.into_iter().rev().collect();
        pending.splice(..0, script.main_starts(entity));
        while let Some(offset) = pending.pop() {
            let count = visited.len();
            steps.push(match script.instruction(offset) {
                None => Step::Wild(script.bytes().get(usize::from(offset)).copied()),
                // One RET is as good as another, whichever slots share it.
                Some(instruction) if instruction.is_return() => Step::Instruction(vec![0]),
                Some(instruction) => match *visited.entry(offset).or_insert(count) {
                    earlier if earlier < count => Step::Revisit(earlier),
                    _ => {
                        pending.extend(instruction.successors());
                        Step::Instruction(without_addresses(script, &instruction))
                    }
                },
            });
        }
    }
    let reached = steps.len();
    let pieces = script.sweep().into_iter().filter(|(offset, _)| !visited.contains_key(offset));
    steps.extend(pieces.filter_map(|(offset, instruction)| match instruction {
        Some(instruction) if instruction.is_return() => None,
        Some(instruction) => Some(Step::Instruction(without_addresses(script, &instruction))),
        None => Some(Step::Wild(Some(script.bytes()[usize::from(offset)]))),
    }));
    steps[reached..].sort_unstable();
    steps
}

fn without_addresses(script: &Script, instruction: &Instruction) -> Vec<u8> {
    let mut bytes = vec![instruction.opcode().code()];
    for argument in instruction.arguments() {
        match argument.value {
            Value::Number(number) => {
                let is_text = argument.operand.kind == Kind::Text;
                let text = is_text.then(|| script.text(number as u8)).flatten();
                bytes.extend(text.unwrap_or(&number.to_le_bytes()));
            }
            Value::Variable(variable) => bytes.extend([variable.bank, variable.address]),
            Value::Jump(_) => {}
        }
        bytes.push(crate::dialogue::END);
    }
    bytes.extend(instruction.data());
    bytes
}
