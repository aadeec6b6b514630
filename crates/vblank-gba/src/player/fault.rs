//! Where the game would freeze, crash or read stray memory.

use serde::{Deserialize, Serialize};

/// Why a channel cannot go on. Commands are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The engine would read whatever lies after the commands.
    #[error("command {0} lies past the end of the animation")]
    PastTheEnd(u16),
    /// This LOOP repeats for ever without letting a frame pass.
    #[error("the LOOP at command {0} repeats without end, which freezes the game")]
    EndlessLoop(u16),
    /// This command has an image value from 0x8000 to 0xFFFC.
    #[error("command {0} has a negative image value, which crashes the game")]
    NegativeImage(u16),
    /// The table has no such entry.
    #[error("there is no animation {index}: the table's length is {len}")]
    NoSuchAnimation {
        /// The entry that was asked for.
        index: u8,
        /// How many there are.
        len: u16,
    },
}

/// One of a sprite's two channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Channel {
    /// Images and flips.
    Anim,
    /// Scale and angle.
    Affine,
}

impl Channel {
    /// In the order in which they tick.
    pub const BOTH: [Self; 2] = [Self::Anim, Self::Affine];

    /// What its animations are called.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Anim => "frame",
            Self::Affine => "affine",
        }
    }
}

/// A [`Fault`] in one channel of a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[error("in the {} channel, {fault}", channel.name())]
pub struct SpriteFault {
    /// The channel that stopped.
    pub channel: Channel,
    /// Why.
    pub fault: Fault,
}
