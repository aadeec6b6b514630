//! A battle animation as a clip.

use std::sync::{Arc, OnceLock};

use vblank_core::FrameRate;
use vblank_system::{Clip, Control, Length, Playback, Script, Table};

use super::data::ClipData;
use super::listing::{self, History};
use super::playback::AnimationPlayback;
use crate::battle::MAX_FRAMES;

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
}
