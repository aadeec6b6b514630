//! Templates, objects and arrays, played by the animation tables alone.

mod clip;
mod data;
mod engine;
mod length;
mod listing;
mod playback;
mod setup;
mod source;
mod trace;

pub(super) use self::setup::SpriteKeys;
pub(super) use self::source::Sprites;
