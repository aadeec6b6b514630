//! An object that walks in each direction in turn.

use std::ops::Range;

use vblank_gba::{Call, Channel, LoadedItem, Sprite};
use vblank_system::Length;

use super::engine::Engine;
use super::length::measure;
use super::setup::TimedCall;

/// `ANIM_STD_GO_SOUTH` to `ANIM_STD_GO_EAST`.
const WALKING_ENTRIES: Range<u8> = 4..8;
/// The least time in one direction, which is two steps at walking pace.
const MIN_FRAMES: u32 = 32;

/// The calls of one round, and its frames; `None` if the table has no entry that walks.
pub(super) fn round(loaded: &LoadedItem) -> Option<(Vec<TimedCall>, u32)> {
    let table = loaded.table(Channel::Anim);
    let (mut calls, mut frame) = (Vec::new(), 0);
    for entry in
        WALKING_ENTRIES.filter(|&entry| matches!(table.get(usize::from(entry)), Some(Ok(_))))
    {
        let start = TimedCall { frame: 0, call: Call::StartAnim(entry) };
        let length =
            measure(Engine::Sprite(Sprite::new(&loaded.template)), &loaded.template, &[start]);
        calls.push(TimedCall { frame, ..start });
        frame += match length {
            Length::Loops { intro, period } => intro + MIN_FRAMES.next_multiple_of(period),
            _ => length.frames(),
        };
    }
    (!calls.is_empty()).then_some((calls, frame))
}
