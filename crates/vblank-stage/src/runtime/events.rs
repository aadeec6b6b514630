//! Events and faults.

use alloc::{string::String, sync::Arc};
use core::fmt;

use vblank_ff7::line::Slot;

use super::actors::ActorId;
use crate::{error::Error, problem::Span, program::table::Id};

/// An event, with numbers for its names.
#[derive(Clone, Copy, Hash)]
pub(crate) enum RawEvent {
    Sound(Id),
    Emit(Id, i32),
    Spawned(Id),
    Destroyed(Id),
    Ended(Id),
    Line(Slot),
    Bound(Id),
    Cast(Id),
    EffectSound(Id, u8),
}

/// A script that was stopped because it could not go on. All others carry on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) error: Error,
    pub(super) actor: Option<ActorId>,
    pub(super) owner: String,
    pub(super) file: Option<Arc<str>>,
    pub(crate) span: Span,
}

impl Fault {
    /// What went wrong.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The owner of the script, unless that is the scene.
    pub fn actor(&self) -> Option<ActorId> {
        self.actor
    }

    /// The owner in words, such as `Slime 3`.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// The included file that holds the command, named from the first script's folder. `None` is that script.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line of the command, counted from 1.
    pub fn line(&self) -> u32 {
        self.span.line
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, ", self.owner)?;
        self.file.iter().try_for_each(|file| write!(f, "in {file}, "))?;
        write!(f, "line {}: {}", self.span.line, self.error)
    }
}

impl core::error::Error for Fault {}
