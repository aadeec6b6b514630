//! One entry being played: its frames, its timeline and the playhead.

mod checkpoints;
mod loaded_clip;
mod lookahead;
mod run;
mod timeline;
mod transport;

pub(crate) use self::loaded_clip::{LoadedClip, SourceLine};
pub(crate) use self::timeline::{Curve, Track};
pub(crate) use self::transport::{PlayState, Transport};
