//! The calls that game code makes.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::fault::Channel;

/// What game code can do to a sprite between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Call {
    /// `StartSpriteAnim`.
    StartAnim(u8),
    /// `StartSpriteAnimIfDifferent`.
    StartAnimIfDifferent(u8),
    /// `SeekSpriteAnim`, with the index of a command.
    SeekAnim(u8),
    /// `StartSpriteAffineAnim`, which goes back to life size and upright.
    StartAffineAnim(u8),
    /// `StartSpriteAffineAnimIfDifferent`.
    StartAffineAnimIfDifferent(u8),
    /// `ChangeSpriteAffineAnim`, which keeps the pose.
    ChangeAffineAnim(u8),
    /// `ChangeSpriteAffineAnimIfDifferent`.
    ChangeAffineAnimIfDifferent(u8),
    /// Sets `animPaused`.
    AnimPaused(bool),
    /// Sets `affineAnimPaused`.
    AffinePaused(bool),
    /// Sets the sprite's own `hFlip`.
    HFlip(bool),
    /// Sets the sprite's own `vFlip`.
    VFlip(bool),
}

impl Call {
    /// The channel and the entry of its table, if the call selects an animation.
    pub fn selection(self) -> Option<(Channel, u8)> {
        use Call::*;
        match self {
            StartAnim(entry) | StartAnimIfDifferent(entry) => Some((Channel::Anim, entry)),
            StartAffineAnim(entry)
            | StartAffineAnimIfDifferent(entry)
            | ChangeAffineAnim(entry)
            | ChangeAffineAnimIfDifferent(entry) => Some((Channel::Affine, entry)),
            _ => None,
        }
    }
}

/// As C would spell it.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let call = |f: &mut fmt::Formatter, name, number| write!(f, "{name}(sprite, {number})");
        let set = |f: &mut fmt::Formatter, name, on| {
            write!(f, "sprite->{name} = {}", if on { "TRUE" } else { "FALSE" })
        };
        match *self {
            Self::StartAnim(entry) => call(f, "StartSpriteAnim", entry),
            Self::StartAnimIfDifferent(entry) => call(f, "StartSpriteAnimIfDifferent", entry),
            Self::SeekAnim(index) => call(f, "SeekSpriteAnim", index),
            Self::StartAffineAnim(entry) => call(f, "StartSpriteAffineAnim", entry),
            Self::StartAffineAnimIfDifferent(entry) => {
                call(f, "StartSpriteAffineAnimIfDifferent", entry)
            }
            Self::ChangeAffineAnim(entry) => call(f, "ChangeSpriteAffineAnim", entry),
            Self::ChangeAffineAnimIfDifferent(entry) => {
                call(f, "ChangeSpriteAffineAnimIfDifferent", entry)
            }
            Self::AnimPaused(on) => set(f, "animPaused", on),
            Self::AffinePaused(on) => set(f, "affineAnimPaused", on),
            Self::HFlip(on) => set(f, "hFlip", on),
            Self::VFlip(on) => set(f, "vFlip", on),
        }
    }
}
