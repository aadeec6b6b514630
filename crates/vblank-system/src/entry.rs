//! Something in a source that can be played.

use std::fmt;

use vblank_core::Location;
use vblank_core::words::count;

use crate::names::unqualified;

/// Something in a source that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Unique in its source, and unchanged by edits elsewhere in it.
    pub name: String,
    /// What it is, in one word, such as `template` or `field`. The studio groups entries by it,
    /// in the order in which the kinds first occur.
    pub kind: &'static str,
    /// Where it is defined.
    pub location: Location,
    /// How long it plays with the default setup, or `None` if it cannot be played.
    pub length: Option<Length>,
    /// A few more words for a list; may be empty.
    pub detail: String,
}

impl Entry {
    /// Its name without any file before it, for a list that has little room. It may not be unique.
    pub fn title(&self) -> &str {
        unqualified(&self.name)
    }

    /// Whether every word of `pattern` occurs in its name or detail, in either case.
    /// `*` separates words as a space does.
    pub fn matches(&self, pattern: &str) -> bool {
        let text = format!("{} {}", self.name, self.detail).to_lowercase();
        pattern.to_lowercase().split([' ', '*']).all(|word| text.contains(word))
    }
}

/// How long something plays, in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// It ends, or stops with a fault, after this many frames.
    Ends(u32),
    /// It repeats for ever.
    Loops {
        /// The frames before the part that repeats.
        intro: u32,
        /// The frames of that part.
        period: u32,
    },
    /// It goes on with no known end or repeat; this many frames make a fair sample.
    Endless(u32),
    /// Only playing it tells when it ends, and that is slow. It is cut off after this many frames.
    Unknown(u32),
}

impl Length {
    /// The frames that show all of it once, at least one.
    pub fn frames(self) -> u32 {
        match self {
            Self::Ends(frames) | Self::Endless(frames) | Self::Unknown(frames) => frames.max(1),
            Self::Loops { intro, period } => intro.saturating_add(period).max(1),
        }
    }

    /// How it goes on after them, in one word: `ends`, `loops`, `endless` or `unknown`.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Ends(_) => "ends",
            Self::Loops { .. } => "loops",
            Self::Endless(_) => "endless",
            Self::Unknown(_) => "unknown",
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames = count(self.frames(), "frame");
        match self {
            Self::Ends(_) => f.write_str(&frames),
            Self::Loops { .. } => write!(f, "{frames}, loops"),
            Self::Endless(_) => f.write_str("endless"),
            Self::Unknown(_) => f.write_str("plays to its end"),
        }
    }
}
