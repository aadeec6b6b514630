//! A frame of a battle as a line of a trace.

use serde_json::{Value, json};
use vblank_agb::{Layers, Screen};
use vblank_core::Rgb555;

use crate::battle::{Battle, Output};

/// Every key but `picture`, which only these decide.
pub(super) fn state(battle: &Battle) -> Value {
    let (screen, video) = (&battle.screen, battle.screen.video());
    json!({
        "frame": battle.frames.saturating_sub(1),
        "turn": battle.turns.start,
        "active": battle.is_active,
        "objects": video.objects().filter(|object| object.is_on_screen()).count(),
        "sounds": sounds(battle).collect::<Vec<_>>(),
        "oam": hash(video.oam()),
        "palettes": hash(video.palettes()),
        "vram": hash(video.vram()),
        "registers": hash_halfwords(screen.lines().flat_map(|registers| registers.summary())),
    })
}

/// A hash of all that [`state`] tells, made more quickly.
pub(super) fn digest(battle: &Battle) -> u32 {
    let (mut hasher, video) = (crc32fast::Hasher::new(), battle.screen.video());
    [video.oam(), video.palettes(), video.vram()]
        .into_iter()
        .for_each(|bytes| hasher.update(bytes));
    for registers in battle.screen.lines() {
        hasher.update(registers.summary().map(u16::to_le_bytes).as_flattened());
    }
    hasher.update(&[battle.is_active.into()]);
    sounds(battle).for_each(|number| hasher.update(&number.to_le_bytes()));
    hasher.finalize()
}

fn sounds(battle: &Battle) -> impl Iterator<Item = u16> {
    battle.outputs().iter().filter_map(|output| match output {
        Output::Sound(number) => Some(*number),
        Output::Print(_) | Output::Assertion(_) => None,
    })
}

pub(super) fn picture(screen: &Screen, shown: Layers) -> Value {
    hash_halfwords(screen.pixels(shown).into_iter().map(|pixel| Rgb555::from(pixel).0)).into()
}

fn hash(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}

fn hash_halfwords(values: impl Iterator<Item = u16>) -> String {
    hash(values.map(u16::to_le_bytes).collect::<Vec<_>>().as_flattened())
}
