//! The keys of a setup.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Map, Value};
use vblank_core::Size;
use vblank_gba::{Call, Look, Oam, Overrides, View};
use vblank_system::{ValueKind, setup_keys};

use super::selection::EntryChoice;

setup_keys! {
    /// The keys that bear on playing a template, an object, a species or an array.
    pub(in crate::adapter) struct SpriteKeys: Playback {
        /// Which picture of a species is shown.
        view: View { default("front"), flag(ValueKind::Text("front|back|follower|icon")), label("View") }
        /// Shows a species in its shiny palette.
        shiny: bool { default("false"), flag(ValueKind::Switch), label("Shiny") }
        /// Shows the female of a species, where she has her own picture or palette.
        female: bool { default("false"), flag(ValueKind::Switch), label("Female") }
        /// The frame animation that plays: its number, array or designator, or `walk` for each direction of an object in turn.
        anim: Option<EntryChoice> {
            default("0; for a species, 1 in front and `walk` as a follower"), flag(ValueKind::Text("ENTRY")), label("Frame animation")
        }
        /// The affine animation that plays: its number, array or designator.
        affine_anim: Option<EntryChoice> { default("0"), flag(ValueKind::Text("ENTRY")), label("Affine animation") }
        /// Whether an affine array plays as a sprite or as a battle task plays it.
        player: Option<Player> {
            default("as the project uses the array"), flag(ValueKind::Text("sprite|task")), label("Player")
        }
        /// The calls that a callback would make between ticks.
        events: Vec<TimedCall> {}
        /// A PNG to show, with the images side by side or one below the other.
        image: Option<PathBuf> { default("the sprite's own"), flag(ValueKind::Path) }
        /// A .pal, .gbapal or PNG file whose colours are used.
        palette: Option<PathBuf> { default("the sprite's own, or those of `image`"), flag(ValueKind::Path) }
        /// The size of one image, such as 16x32.
        sprite_size: Option<SpriteSize> { default("the sprite's own, or else a square"), flag(ValueKind::Text("WxH")) }
    }
}

impl SpriteKeys {
    pub(in crate::adapter) fn look(&self) -> Look {
        Look { view: self.view, is_shiny: self.shiny, is_female: self.female }
    }

    pub(super) fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.image.clone_from(&self.image);
        overrides.palette.clone_from(&self.palette);
        overrides.size = self.sprite_size.map(|size| size.0);
        overrides
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::adapter) enum Player {
    Sprite,
    Task,
}

/// A call that the sprite's callback makes just before a tick.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub(in crate::adapter) struct TimedCall {
    pub frame: u32,
    pub call: Call,
}

impl TryFrom<Map<String, Value>> for TimedCall {
    type Error = serde_json::Error;

    fn try_from(mut event: Map<String, Value>) -> serde_json::Result<Self> {
        match event.shift_remove("frame").filter(|_| event.len() == 1) {
            Some(frame) => Ok(Self {
                frame: serde_json::from_value(frame)?,
                call: serde_json::from_value(event.into())?,
            }),
            None => Err(serde::de::Error::custom(
                r#"an event is a frame and one call, like {"frame": 8, "start_anim": 1}"#,
            )),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::adapter) struct SpriteSize(Size);

impl TryFrom<String> for SpriteSize {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Oam::size_named(&name).map(Self).ok_or("the sizes are 8x8, 16x16, 32x32, 64x64, 16x8, 32x8, 32x16, 64x32, and those on their sides")
    }
}
