//! A battle animation as a clip.

use std::sync::{Arc, OnceLock};

use serde_json::json;
use vblank_core::FrameRate;
use vblank_system::{Clip, Control, Length, Playback, Script, Setup, Table};

use super::data::ClipData;
use super::listing::{self, History};
use super::playback::AnimationPlayback;
use super::setup::MoveKeys;
use crate::battle::{Family, MAX_FRAMES};

pub(super) struct AnimationClip {
    data: Arc<ClipData>,
    history: OnceLock<History>,
}

impl AnimationClip {
    pub(super) fn new(data: ClipData) -> Self {
        Self { data: Arc::new(data), history: OnceLock::new() }
    }

    fn history(&self) -> &History {
        self.history.get_or_init(|| History::of(&self.data))
    }
}

impl Clip for AnimationClip {
    fn name(&self) -> &str {
        &self.data.animation.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::GBA
    }

    fn length(&self) -> Length {
        Length::Ends(self.history().frames)
    }

    fn known_length(&self) -> Length {
        // With room for the frame on which a turn that never ends has its fault.
        Length::Unknown((MAX_FRAMES + 4) * u32::from(self.data.turns()))
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(AnimationPlayback::new(self.data.clone()))
    }

    fn scripts(&self) -> Vec<Script> {
        listing::scripts(&self.data)
    }

    fn tables(&self) -> Vec<Table> {
        self.history().tables(&self.data)
    }

    fn controls(&self) -> Vec<Control> {
        let ClipData { game, keys, inputs, .. } = &*self.data;
        keys.controls(game, inputs, self.data.turns())
    }

    /// Each turn alone, from the other side, and in a double battle.
    fn variants(&self) -> Vec<Setup> {
        let ClipData { game, inputs, .. } = &*self.data;
        let own =
            game.constants(Family::Species).into_iter().find(|(_, it)| *it == inputs.species[0]);
        let double = own.map(|(name, _)| (MoveKeys::party, json!([name, name])));
        let mut all = Vec::new();
        for battle in [None, Some((MoveKeys::attacker, json!(1))), double] {
            for turn in [None].into_iter().chain((1..self.data.turns()).map(Some)) {
                let keys = battle
                    .clone()
                    .into_iter()
                    .chain(turn.map(|turn| (MoveKeys::turn, json!(turn))));
                let mut setup = Setup::default();
                keys.for_each(|(key, value)| setup.set(key.name, value));
                all.extend((setup != Setup::default()).then_some(setup));
            }
        }
        all
    }
}
