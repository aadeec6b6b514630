//! Templates, objects, species and arrays, played by the animation tables alone.

mod clip;
mod controls;
mod data;
mod engine;
mod length;
mod listing;
mod playback;
mod selection;
mod setup;
mod source;
mod trace;
mod walk;

pub(super) use self::setup::SpriteKeys;
pub(super) use self::source::Sprites;
