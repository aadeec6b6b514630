//! An animation with its setup: all that a clip and its runs share.

use std::sync::{Arc, OnceLock};

use vblank_agb::Layers;
use vblank_core::Diagnostic;
use vblank_system::Setup;

use super::setup::MoveKeys;
use crate::battle::{Animation, Battle, Family, Game, Inputs};

pub(super) struct ClipData {
    pub game: Arc<Game>,
    pub animation: Animation,
    pub keys: MoveKeys,
    pub inputs: Inputs,
    pub shown: Layers,
    sounds: OnceLock<Vec<(String, u32)>>,
}

impl ClipData {
    pub(super) fn new(
        game: &Arc<Game>,
        animation: Animation,
        setup: &Setup,
    ) -> Result<Self, Diagnostic> {
        let keys: MoveKeys = setup.parse()?;
        let (mut inputs, shown) = (keys.inputs(game, setup)?, keys.shown(setup)?);
        if inputs.species[2] == 0 && game.needs_partner(&animation) {
            inputs.species.copy_within(..2, 2);
        }
        Ok(Self { game: game.clone(), animation, keys, inputs, shown, sounds: OnceLock::new() })
    }

    /// Plays one frame of `battle`.
    pub(super) fn tick(&self, battle: &mut Battle) -> Result<(), Diagnostic> {
        battle
            .tick(&self.game, &self.animation, &self.inputs)
            .map_err(|fault| fault.about(&self.animation.name))
    }

    /// Plays it to its end or its fault, and shows each frame to `watch`.
    pub(super) fn play(&self, mut watch: impl FnMut(&Battle)) -> Result<(), Diagnostic> {
        let mut battle = Battle::default();
        while !battle.has_ended() {
            self.tick(&mut battle)?;
            watch(&battle);
        }
        Ok(())
    }

    /// How many turns its script tells apart.
    pub(super) fn turns(&self) -> u8 {
        self.animation.start.map_or(1, |start| self.game.script.turns(start))
    }

    /// The constant of a sound effect, or else its number.
    pub(super) fn sound_name(&self, number: u16) -> String {
        let sounds = self.sounds.get_or_init(|| self.game.constants(Family::Sound));
        let named = sounds.iter().find(|(_, value)| *value == u32::from(number));
        named.map_or_else(|| format!("sound {number}"), |(name, _)| format!("SE_{name}"))
    }
}
