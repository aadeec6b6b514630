//! The keys of a setup.

use std::path::PathBuf;

use crate::{Call, Oam, Overrides};
use serde::Deserialize;
use serde_json::{Map, Value};
use vblank_core::Size;

use vblank_system::{Scope, SetupKey, ValueKind};

const fn playback(key: &'static str, kind: ValueKind, help: &'static str) -> SetupKey {
    SetupKey::new(Scope::Playback, key, help).flag(kind)
}

pub(super) const SETTINGS: &[SetupKey] = &[
    SetupKey {
        short: Some('D'),
        ..SetupKey::new(Scope::Source, "define", "Set a C macro or a Makefile variable")
            .flag(ValueKind::List("NAME[=VALUE]"))
    },
    playback("anim", ValueKind::Integer("N"), "Play this entry of the table of frame animations"),
    playback(
        "affine_anim",
        ValueKind::Integer("N"),
        "Play this entry of the table of affine animations",
    ),
    playback(
        "player",
        ValueKind::Text("sprite|task"),
        "Play an affine array as a sprite or as a battle task does",
    ),
    playback("image", ValueKind::Path, "Show this PNG in place of the sprite's own"),
    playback("palette", ValueKind::Path, "Use the colours of this .pal, .gbapal or PNG file"),
    playback("sprite_size", ValueKind::Text("WxH"), "The size of one image, such as 16x32"),
];

/// The keys that bear on reading the source.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Reading {
    pub define: Vec<String>,
}

/// The keys that bear on playing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Options {
    pub anim: u8,
    pub affine_anim: u8,
    pub player: Option<Player>,
    pub events: Vec<TimedCall>,
    image: Option<PathBuf>,
    palette: Option<PathBuf>,
    sprite_size: Option<SpriteSize>,
}

impl Options {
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
pub(super) enum Player {
    Sprite,
    Task,
}

/// A call that the sprite's callback makes just before a tick.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub(super) struct TimedCall {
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
struct SpriteSize(Size);

impl TryFrom<String> for SpriteSize {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Oam::size_named(&name).map(Self).ok_or("the sizes are 8x8, 16x16, 32x32, 64x64, 16x8, 32x8, 32x16, 64x32, and those on their sides")
    }
}
