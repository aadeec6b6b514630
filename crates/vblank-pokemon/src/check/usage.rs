//! What is shown of each template, which spares the sprite checks the frames that are never reached.

use std::collections::HashMap;

use vblank_cvm::{Memory, Program};
use vblank_gba::{Layout, SpriteUse, Usage};

use super::graphics::is_on_screen;
use super::variables::{Variables, get, slots};
use crate::battle::{Actor, ActorKind, Game};

/// What has been shown, by the address of the template.
#[derive(Default)]
pub(super) struct Sightings(HashMap<u32, SpriteUse>);

impl Sightings {
    pub(super) fn frame_ends(
        &mut self,
        game: &Game,
        actors: &[Actor],
        variables: &Variables,
        memory: &mut Memory,
    ) {
        let (Some(sprites), Some(fields), Some(states)) =
            (slots(game, ActorKind::Sprite), &variables.sprite, &variables.affine_states)
        else {
            return;
        };
        for (actor, template) in actors.iter().filter_map(|actor| Some((actor, actor.template?))) {
            let (seen, sprite) =
                (self.0.entry(template).or_default(), sprites.address_of(actor.slot));
            if !actor.is_alive || !is_on_screen(fields, memory, sprite) {
                continue;
            }
            let mut field = |field| get(memory, sprite, field);
            if field(&fields.anim_beginning) == 0 {
                seen.commands
                    .insert((field(&fields.anim) as u8, field(&fields.anim_command) as u8));
            }
            if field(&fields.affine_mode) & 1 == 1 && field(&fields.affine_beginning) == 0 {
                let state = field(&fields.matrix) as u32 * states.stride;
                let [x, y, rotation] = states.pose.each_ref().map(|part| get(memory, state, part));
                seen.poses.insert((
                    get(memory, state, &states.anim) as u8,
                    [x as i16, y as i16, (rotation >> 8) as u8 as i16],
                ));
            }
        }
    }

    /// A template in an array is left out, since the sprite checks know it by another name.
    pub(super) fn into_usage(self, layout: &Layout, program: &Program) -> Usage {
        let named = |(address, seen)| {
            let symbol = program.symbol_at(address).filter(|symbol| symbol.address == address)?;
            Some(((layout.spell(&symbol.location?.file), symbol.name), seen))
        };
        self.0.into_iter().filter_map(named).collect()
    }
}
