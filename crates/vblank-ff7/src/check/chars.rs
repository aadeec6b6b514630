//! CHARs that give an entity another model than its author expects.

use super::analysis::{Analysis, EntityCode};
use super::rules::{CHAR_CONDITIONAL, CHAR_DOUBLED, CHAR_LATE, CHAR_OPERAND, TOO_MANY_CHARS};
use crate::opcode::Op;
use crate::player::Event;

pub(super) fn check(analysis: &Analysis) {
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for owner in analysis.entities.iter().filter(|owner| owner.has(Op::Char)) {
        let (in_init, later): (Vec<u16>, Vec<u16>) =
            owner.offsets_of(Op::Char).partition(|offset| owner.init.contains_key(offset));
        let (fewest, most) = owner.times_in_init(Op::Char);
        unreliable(analysis, owner, &in_init, &later, (fewest, most));
        early.extend(in_init.into_iter().take(most).map(|offset| (owner.label, offset)));
        late.extend(later.into_iter().map(|offset| (owner.label, offset)));
    }
    early.append(&mut late);
    too_many(analysis, &early);
    // An init that runs on takes the next one's models too, and `missing-ret` has said so.
    let runs_on = |owner: &EntityCode| {
        owner
            .init
            .values()
            .flat_map(|it| it.successors())
            .any(|next| analysis.foreign_init(owner, next).is_some())
    };
    if !analysis.entities.iter().any(runs_on) {
        misleading(analysis);
    }
}

fn unreliable(
    analysis: &Analysis,
    owner: &EntityCode,
    in_init: &[u16],
    later: &[u16],
    (fewest, most): (usize, usize),
) {
    let label = owner.label;
    if let Some(&offset) = in_init.first().filter(|_| fewest == 0) {
        let finding = CHAR_CONDITIONAL.report(format!(
            "`{label}` can skip this CHAR, and then every later entity gets the model before \
             its own"
        ));
        analysis
            .report(offset, finding.with_help("run CHAR always, and hide the model with VISI 0"));
    }
    let in_a_loop = |offset: &&u16| {
        let onward = owner.code[*offset].successors();
        analysis.field.script.reachable(onward).contains_key(*offset)
    };
    let second = if most > 1 { in_init.last() } else { later.first().filter(|_| most > 0) };
    if let Some(&offset) = second.or_else(|| in_init.iter().chain(later).next().filter(in_a_loop)) {
        let finding = CHAR_DOUBLED.report(format!(
            "`{label}` can run CHAR more than once: each takes another model, and it keeps \
             only the last"
        ));
        analysis.report(offset, finding.with_help("keep one CHAR, in init"));
    }
    if let Some(&offset) = later.first() {
        let finding = CHAR_LATE.report(format!(
            "`{label}` runs this CHAR after init, so it gets a model only when every other \
             init has had one"
        ));
        analysis.report(offset, finding.with_help("move it into init"));
    }
}

fn too_many(analysis: &Analysis, chars: &[(&str, u16)]) {
    let field = analysis.field;
    // A text that gives no room knows only its header's count.
    let is_bare = field.models.is_empty() && field.walkmesh.triangles.is_empty();
    let models = if is_bare { field.script.model_count().into() } else { field.models.len() };
    if let Some(&(label, offset)) = chars.get(models) {
        let message = format!(
            "this CHAR of `{label}` gets no model: it is number {} of {}, and the model loader has {models}",
            models + 1,
            chars.len()
        );
        analysis.report(
            offset,
            TOO_MANY_CHARS.report(message).with_help("add a model to the loader, or remove a CHAR"),
        );
    }
}

fn misleading(analysis: &Analysis) {
    let mut latest = 0;
    let mut told = std::collections::HashSet::new();
    for &event in &analysis.init_events {
        match event {
            Event::Ran { offset, .. } => latest = offset,
            Event::Bound { entity, model } if told.insert(latest) => {
                let operand = analysis
                    .field
                    .script
                    .instruction(latest)
                    .and_then(|instruction| instruction.number(0));
                let Some(operand) = operand.filter(|&operand| operand != i32::from(model)) else {
                    continue;
                };
                let label = analysis.entities[usize::from(entity)].label;
                let name = analysis
                    .field
                    .models
                    .get(usize::from(model))
                    .map(|model| format!(" ({})", model.name))
                    .unwrap_or_default();
                let finding = CHAR_OPERAND
                    .report(format!("`{label}` says CHAR {operand} but gets model {model}{name}"));
                let help = "models go out in the order in which CHARs run; to change one, reorder \
                            the entities or the loader";
                analysis.report(latest, finding.with_help(help));
            }
            _ => {}
        }
    }
}
