//! What every system offers, in terms that name no game.

mod clip;
mod control;
mod entry;
mod error;
mod lane;
mod listing;
mod names;
mod setting;
mod setup;
mod source;

pub(crate) use names::{choose, unqualified};
pub(crate) use public::*;
pub(crate) use setup::key_help;
pub(crate) use source::{Request, Source, System};

/// The part of the interface that front ends see.
pub(crate) mod public {
    pub use super::clip::{Clip, Playback};
    pub use super::control::{Choice, Control, Edit, Export, Handle, Input, Widget};
    pub use super::entry::{Entry, Length};
    pub use super::error::{Error, Noted, Result};
    pub use super::lane::{Event, Lane};
    pub use super::listing::{Command, CommandId, Script, Table};
    pub use super::setting::{Scope, Setting, ValueKind};
    pub use super::setup::Setup;
    pub use super::source::OutputFile;
}
