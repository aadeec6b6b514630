//! Fields that outgrow the game's tables.

use super::analysis::Analysis;
use super::rules::{TOO_MANY_ENTITIES, TOO_MANY_MODELS};
use crate::opcode::Op;

/// The length of `g_FieldScriptPC` and its kin.
const MAX_ENTITIES: usize = 48;
const MAX_MODELS: usize = 16;

pub(super) fn check(analysis: &Analysis) {
    let (field, entities) = (analysis.field, &analysis.entities);
    if let Some(first) = entities.get(MAX_ENTITIES) {
        let (count, label) = (entities.len(), first.label);
        let message = format!(
            "the field has {count} entities, and the game's tables end after {MAX_ENTITIES}, before `{label}`"
        );
        let finding = TOO_MANY_ENTITIES
            .report(message)
            .with_help("let one entity hold the scripts of several");
        analysis.report(first.entity.slots[0], finding);
    }
    let models = field.models.len().max(field.script.model_count().into());
    if models > MAX_MODELS {
        let mut chars = entities.iter().flat_map(|owner| owner.offsets_of(Op::Char));
        let message =
            format!("the field has {models} models, and the game has room for {MAX_MODELS}");
        let offset = chars.nth(MAX_MODELS).unwrap_or(field.script.code().start);
        analysis.report(
            offset,
            TOO_MANY_MODELS.report(message).with_help("take some out of the loader"),
        );
    }
}
