//! How an entry differs.

use vblank_core::Frame;
use vblank_system::{Error, Setup};

/// An entry that is not the same in two versions of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Its name in the older version, if it is there.
    pub old: Option<String>,
    /// Its name in the newer version, if it is there.
    pub new: Option<String>,
    /// How it differs.
    pub change: Change,
    /// The keys, beyond the setup, under which it shows the change.
    pub keys: Setup,
}

impl Difference {
    /// What to call it: its entry, or else what several entries can reach.
    pub fn name(&self) -> &str {
        let cause = match &self.change {
            Change::Unshown { causes, .. } => causes.first(),
            _ => None,
        };
        self.new.as_ref().or(self.old.as_ref()).or(cause).map_or("", String::as_str)
    }
}

/// How an entry differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Only the newer version has it.
    Added,
    /// Only the older version has it.
    Removed,
    /// It could be played, and now cannot.
    Broken(Error),
    /// It could not be played, and now can.
    Mended,
    /// It plays differently.
    Plays {
        /// The first frame in which the engine's state differs.
        behavior: Option<Frame>,
        /// The first frame in which a pixel differs.
        picture: Option<Frame>,
    },
    /// These parts of it differ, such as `commands`, in ways that this setup does not show.
    Unplayed(Vec<&'static str>),
    /// Code or data differs, and no run that was played shows it.
    Unshown {
        /// Its names.
        causes: Vec<String>,
        /// How many entries can reach it. With more than one, the difference is no entry's own.
        entries: usize,
    },
}
