//! The work that goes on in the background, for the user to read.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Loading,
    /// The picture is up, and the frames after it are coming in.
    PlayingAhead,
    Listing,
    Checking,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loading => "Loading…",
            Self::PlayingAhead => "Playing ahead…",
            Self::Listing => "Listing…",
            Self::Checking => "Checking…",
        })
    }
}
