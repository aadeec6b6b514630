//! The moves that leave the scene changed on purpose.

use std::collections::HashMap;

use vblank_cvm::{LayoutKind, Machine};

use super::variables::get;
use crate::battle::{Game, variable};

/// The effects after which the battle itself takes a Pokémon away, brings it back or swaps it.
const DEPARTING_EFFECTS: [&str; 13] = [
    "BATON_PASS",
    "TELEPORT",
    "ROAR",
    "SUBSTITUTE",
    "TRANSFORM",
    "HIT_ESCAPE",
    "HIT_SWITCH_TARGET",
    "PARTING_SHOT",
    "SHED_TAIL",
    "ALLY_SWITCH",
    "SKY_DROP",
    "HEALING_WISH",
    "WEATHER_AND_SWITCH",
];
/// Those after which a Pokémon has another's colours.
const RECOLORING_EFFECTS: [&str; 4] = ["SUBSTITUTE", "SHED_TAIL", "TRANSFORM", "ALLY_SWITCH"];
/// Those that swap two partners, whose sprites are made anew.
const SWAPPING_EFFECTS: [&str; 1] = ["ALLY_SWITCH"];

/// What an animation may leave changed, because the battle or its next turn goes on from there.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    pub may_hide_or_move: bool,
    pub may_tint: bool,
    /// The game plays it only in a double battle, and the sprites that it makes are the Pokémon.
    pub swaps_partners: bool,
}

/// The leeway of each move, by its number.
pub(super) fn of_moves(game: &Game) -> HashMap<u32, Leeway> {
    let program = &mut *game.program();
    let Some(moves) = variable(program, "gBattleMoves").or_else(|| variable(program, "gMovesInfo"))
    else {
        return HashMap::new();
    };
    let (LayoutKind::Array { len, .. }, Some(first)) = (&moves.kind, moves.element(0)) else {
        return HashMap::new();
    };
    let [departing, recoloring, swapping] =
        [&DEPARTING_EFFECTS[..], &RECOLORING_EFFECTS, &SWAPPING_EFFECTS].map(|names| {
            Vec::from_iter(
                names
                    .iter()
                    .filter_map(|name| game.scene_constant(program, &format!("EFFECT_{name}"))),
            )
        });
    let mut machine = Machine::default();
    let of_move = |number: u32| {
        let effect = get(&mut machine.memory(program), number * first.size, first.field("effect")?);
        Some((
            number,
            Leeway {
                may_hide_or_move: departing.contains(&effect),
                may_tint: recoloring.contains(&effect),
                swaps_partners: swapping.contains(&effect),
            },
        ))
    };
    (0..*len).filter_map(of_move).collect()
}
