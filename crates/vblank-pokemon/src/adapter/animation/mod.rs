//! Moves and the other battle animations, as entries.

mod check;
mod clip;
mod commands;
mod data;
mod entrance;
mod fields;
mod listing;
mod playback;
mod replay;
mod scenarios;
mod setup;
mod source;
mod trace;

pub(super) use self::commands::help;
pub(super) use self::entrance::Entrance;
pub(super) use self::replay::Versions;
pub(super) use self::setup::MoveKeys;
pub(super) use self::source::Animations;
