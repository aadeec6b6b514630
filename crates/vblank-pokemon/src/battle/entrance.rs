//! What a game has of the entrances of species.

use vblank_core::Diagnostic;

use super::game::Game;

/// The function that starts the movement of a Pokémon's front. FireRed has none.
const STARTER: &str = "BattleAnimateFrontSprite";

impl Game {
    /// Whether its scene can show a species as it enters.
    pub(crate) fn can_play_entrances(&self) -> Result<bool, Diagnostic> {
        Ok(self.interface(&mut self.program())?.entrance.is_some())
    }

    /// Whether its species move as they enter.
    pub(crate) fn has_entrance_movements(&self) -> bool {
        self.program().defining_file(STARTER).is_some()
    }
}
