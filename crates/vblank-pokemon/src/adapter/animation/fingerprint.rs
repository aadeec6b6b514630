//! Telling whether an animation is the same in two versions of a checkout.
//!
//! Its own commands and code are compared as they compile, played or not. The rest of the game can
//! bear on it in too many ways to follow, so that is compared by playing it.

use std::sync::Arc;

use vblank_core::Diagnostic;
use vblank_system::{Fingerprint, Setup};

use super::data::ClipData;
use super::trace;
use crate::battle::{Animation, Game, Reach};

/// What the animation's own script and code compile to.
pub(super) fn compiled(game: &Game, animation: &Animation) -> Fingerprint {
    let Reach { commands, code, graphics } = game.reach(animation);
    Fingerprint::default()
        .with("commands", commands)
        .with("callbacks", code)
        .with("pictures", graphics)
}

/// [`compiled`], and the frames of each turn: from the player's side, and from the other in a double battle.
pub(super) fn whole(game: &Arc<Game>, animation: &Animation) -> Result<Fingerprint, Diagnostic> {
    let mut fingerprint = compiled(game, animation);
    for attacker in [0, 1] {
        let mut setup = Setup::default();
        setup.set("attacker", attacker);
        let mut data = ClipData::new(game, animation.clone(), &setup)?;
        if attacker == 1 {
            data.inputs.species.copy_within(..2, 2);
        }
        for turn in 0..data.turns() {
            data.inputs.turn = Some(turn);
            let mut frames = Vec::new();
            let fault = data.play(|battle| frames.push(trace::digest(battle))).err();
            fingerprint = fingerprint.with("frames", (frames, fault.is_some()));
        }
    }
    Ok(fingerprint)
}
