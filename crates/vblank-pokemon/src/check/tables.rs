//! Sprites that play an entry past the end of their table of animations.

use std::collections::HashSet;

use vblank_cvm::Memory;

use super::report::{Blame, Report};
use super::rules::OUT_OF_BOUNDS;
use super::variables::{Variables, get, slots};
use crate::battle::{Actor, ActorKind};

const POINTER_BYTES: u32 = 4;

/// A sprite reaches its tables through pointers, so the machine cannot check these indices.
#[derive(Default)]
pub(super) struct Tables {
    /// Each table's address, with each entry of it that has been looked at.
    seen: HashSet<(u32, u32)>,
}

impl Tables {
    pub(super) fn frame_ends(
        &mut self,
        actors: &[Actor],
        variables: &Variables,
        memory: &mut Memory,
        report: &mut Report,
    ) {
        let (Some(sprites), Some(fields)) =
            (slots(report.game, ActorKind::Sprite), &variables.sprite)
        else {
            return;
        };
        for actor in actors.iter().filter(|actor| actor.is_alive && actor.kind == ActorKind::Sprite)
        {
            let sprite = sprites.address_of(actor.slot);
            let is_affine = get(memory, sprite, &fields.affine_mode) & 1 == 1;
            let affine_anim =
                variables.affine_states.as_ref().filter(|_| is_affine).map(|states| {
                    let state = get(memory, sprite, &fields.matrix) as u32 * states.stride;
                    get(memory, state, &states.anim)
                });
            for (table, entry) in
                fields.tables.iter().zip([Some(get(memory, sprite, &fields.anim)), affine_anim])
            {
                let (Some(table), Some(entry @ 1..)) = (table, entry) else { continue };
                let (table, entry) = (get(memory, sprite, table) as u32, entry as u32);
                let Some(symbol) = self
                    .seen
                    .insert((table, entry))
                    .then(|| memory.program().symbol_at(table))
                    .flatten()
                else {
                    continue;
                };
                let (index, len) =
                    ((table - symbol.address) / POINTER_BYTES + entry, symbol.size / POINTER_BYTES);
                if index >= len {
                    let message = format!(
                        "the sprite plays `{}[{index}]`, outside an array of {len}, and so takes whatever lies there for an animation",
                        symbol.name
                    );
                    report.add(
                        OUT_OF_BOUNDS,
                        message,
                        &Blame::on(actor.command),
                        "entries are counted from 0",
                    );
                }
            }
        }
    }
}
