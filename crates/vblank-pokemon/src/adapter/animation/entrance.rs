//! A species as it enters a battle.

use std::sync::Arc;

use serde_json::json;
use vblank_core::Diagnostic;
use vblank_gba::{Look, View};
use vblank_system::Setup;

use super::data::ClipData;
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

    /// The keys for its front, for each of its back movements, and for the stars of a shiny one.
    pub(in crate::adapter) fn variants() -> Vec<Setup> {
        let backs = SEEDS_OF_BACK_MOVEMENTS.map(|seed| json!({"view": "back", "seed": seed}));
        let all = [json!({})].into_iter().chain(backs).chain([json!({"shiny": true})]);
        all.map(|keys| {
            let mut setup = Setup::default();
            keys.as_object().into_iter().flatten().for_each(|(key, it)| setup.set(key, it.clone()));
            setup
        })
        .collect()
    }

    /// [`Entrance::data`] with a setup that has the keys of one of [`Entrance::variants`].
    pub(super) fn variant(&self, game: &Arc<Game>, setup: &Setup) -> Result<ClipData, Diagnostic> {
        let is_back = setup.get("view") == Some(&View::Back.name().into());
        let look = Look {
            view: if is_back { View::Back } else { View::Front },
            is_shiny: setup.get("shiny").is_some(),
            ..self.look
        };
        let of_battle = setup.filtered(|key| ["seed", "terrain"].contains(&key));
        Self { look, ..self.clone() }.data(game, &of_battle)
    }
}
