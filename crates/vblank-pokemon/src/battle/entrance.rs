//! What a game has of the entrances of species.

use std::ops::RangeTo;

use vblank_core::Diagnostic;
use vblank_cvm::LayoutKind;

use super::game::Game;
use super::interface::variable;

/// The function that starts the movement of a Pokémon's front. FireRed has none.
const STARTER: &str = "BattleAnimateFrontSprite";
/// The table of base stats, by its older and its newer name.
const STATS: [&str; 2] = ["gBaseStats", "gSpeciesInfo"];

impl Game {
    /// Whether its scene can show a species as it enters.
    pub(crate) fn can_play_entrances(&self) -> Result<bool, Diagnostic> {
        Ok(self.interface(&mut self.program())?.entrance.is_some())
    }

    /// The species that have stats. Past them, the egg and Unown's letters have only pictures.
    pub(crate) fn species_with_stats(&self) -> RangeTo<u32> {
        let program = &mut *self.program();
        match STATS.iter().find_map(|name| variable(program, name)).map(|table| table.kind) {
            Some(LayoutKind::Array { len, .. }) => ..len,
            _ => ..u32::MAX,
        }
    }

    /// Whether its species move as they enter.
    pub(crate) fn has_entrance_movements(&self) -> bool {
        self.program().defining_file(STARTER).is_some()
    }
}
