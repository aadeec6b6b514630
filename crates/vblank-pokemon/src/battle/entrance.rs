//! What a game has of the entrances of species.

use std::hash::{DefaultHasher, Hash, Hasher};

use vblank_core::Diagnostic;
use vblank_cvm::Digests;

use super::game::Game;

/// The functions that start the movement of a Pokémon's front and back. FireRed has neither.
const STARTERS: [&str; 2] = ["BattleAnimateFrontSprite", "BattleAnimateBackSprite"];
/// The file that has every movement.
const MOVEMENTS_FILE: &str = "pokemon_animation.c";

impl Game {
    /// Whether its scene can show a species as it enters.
    pub(crate) fn can_play_entrances(&self) -> Result<bool, Diagnostic> {
        Ok(self.interface(&mut self.program())?.entrance.is_some())
    }

    /// Whether its species move as they enter.
    pub(crate) fn has_entrance_movements(&self) -> bool {
        self.program().defining_file(STARTERS[0]).is_some()
    }

    /// A hash of the code of all the movements, and of the stars of a shiny Pokémon.
    pub(crate) fn entrance_digest(&self) -> u64 {
        let (program, mut state) = (self.program(), DefaultHasher::new());
        let mut digests = Digests::new(|file, _| file.ends_with(MOVEMENTS_FILE));
        for name in STARTERS.into_iter().chain(["TryShinyAnimation"]) {
            digests.of(&program, name).hash(&mut state);
        }
        state.finish()
    }
}
