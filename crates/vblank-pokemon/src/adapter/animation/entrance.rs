//! A species as it enters a battle.

use std::sync::Arc;

use vblank_core::Diagnostic;
use vblank_gba::{Look, View};
use vblank_system::{Fingerprint, Setup};

use super::data::ClipData;
use super::trace;
use crate::battle::{Animation, AnimationKind, Game};

/// Seeds whose natures pick each of a species' three back movements in the unmodified games.
const SEEDS_OF_BACK_MOVEMENTS: [u32; 3] = [611, 4236, 3954];

/// One look of a species, from the front or the back.
#[derive(Clone)]
pub(in crate::adapter) struct Entrance {
    /// The species' constant.
    pub name: String,
    pub species: u32,
    pub look: Look,
    /// Whether the female has her own picture. If not, the seed decides the gender.
    pub has_female_look: bool,
}

impl Entrance {
    /// `setup` has only the keys of a move that bear on an entrance.
    pub(super) fn data(&self, game: &Arc<Game>, setup: &Setup) -> Result<ClipData, Diagnostic> {
        let animation = Animation {
            name: self.name.clone(),
            kind: AnimationKind::Entrance,
            index: self.species,
            start: None,
        };
        let mut data = ClipData::new(game, animation, setup)?;
        let (inputs, battler) = (&mut data.inputs, u8::from(self.look.view == View::Front));
        inputs.species[usize::from(battler)] = self.species;
        (inputs.attacker, inputs.target) = (battler, Some(battler));
        let gender = if self.has_female_look { 1 + i64::from(self.look.is_female) } else { 0 };
        inputs.numbers.extend([("shiny", self.look.is_shiny.into()), ("gender", gender)]);
        Ok(data)
    }

    /// `fingerprint` with the frames of the species' front, and of each of its back movements.
    pub(super) fn add_frames(
        &self,
        game: &Arc<Game>,
        fingerprint: Fingerprint,
    ) -> Result<Fingerprint, Diagnostic> {
        let backs = SEEDS_OF_BACK_MOVEMENTS.map(|seed| (View::Back, seed));
        let mut frames = Vec::new();
        for (view, seed) in [(View::Front, 0)].into_iter().chain(backs) {
            let mut setup = Setup::default();
            setup.set("seed", seed);
            let data =
                Self { look: Look { view, ..self.look }, ..self.clone() }.data(game, &setup)?;
            let has_fault = data.play(|battle| frames.push(trace::digest(battle))).is_err();
            frames.push(has_fault.into());
        }
        Ok(fingerprint.with("entrance", frames))
    }

    /// The keys under which each back movement plays.
    pub(in crate::adapter) fn back_variants() -> [Setup; 3] {
        SEEDS_OF_BACK_MOVEMENTS.map(|seed| {
            let mut keys = Setup::default();
            keys.set("view", View::Back.name());
            keys.set("seed", seed);
            keys
        })
    }
}
