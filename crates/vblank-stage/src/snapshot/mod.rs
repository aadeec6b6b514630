//! A stage's state, kept in memory or stored.

mod edit;
mod format;
mod read;
mod write;

use alloc::{borrow::Cow, boxed::Box};
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::format::Saved;
use crate::{load::Program, runtime::state::State};

/// The whole state of a [`Stage`](crate::Stage) between two ticks.
///
/// In memory it is a few flat arrays, quick to take and to restore. Through serde it is a versioned
/// record that refers to the script by names, and that every later version of this crate reads.
#[derive(Clone)]
pub struct Snapshot(Content);

#[derive(Clone)]
enum Content {
    Live(Program, Box<State>),
    Stored(Box<Saved>),
}

impl Snapshot {
    pub(crate) fn of(program: &Program, state: State) -> Self {
        Self(Content::Live(program.clone(), Box::new(state)))
    }

    /// How many ticks the stage had played.
    pub fn ticks(&self) -> u64 {
        match &self.0 {
            Content::Live(_, state) => state.tick,
            Content::Stored(saved) => saved.ticks,
        }
    }

    /// The state as it is, if it is laid out for this very program.
    pub(crate) fn state(&self, program: &Program) -> Option<&State> {
        match &self.0 {
            Content::Live(own, state) if own.is(program) => Some(state),
            _ => None,
        }
    }

    pub(crate) fn state_mut(&mut self, program: &Program) -> Option<&mut State> {
        match &mut self.0 {
            Content::Live(own, state) if own.is(program) => Some(state),
            _ => None,
        }
    }

    pub(crate) fn saved(&self) -> Cow<'_, Saved> {
        match &self.0 {
            Content::Live(program, state) => Cow::Owned(Saved::of(&program.0, state)),
            Content::Stored(saved) => Cow::Borrowed(saved),
        }
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::deserialize(deserializer).map(|saved| Self(Content::Stored(saved)))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
