//! The three rule sets, and the two machines that the game ran on.

use serde::{Deserialize, Serialize};

/// Whose behaviour lines and characters follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// The game on PC, whose step test compares only x where the PlayStation's compares x and y.
    #[default]
    Pc,
    /// The game on PlayStation.
    Psx,
    /// What the community's wiki says of LINE and CHAR. No version of the game behaves so.
    Documented,
}

impl Rules {
    /// Their name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Pc => "PC rules",
            Self::Psx => "PlayStation rules",
            Self::Documented => "documented rules",
        }
    }
}

/// The machine that a field file was made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Platform {
    /// A field of `flevel.lgp`.
    #[default]
    Pc,
    /// A `.DAT` of the PlayStation discs.
    Psx,
}

impl From<Platform> for Rules {
    fn from(platform: Platform) -> Self {
        match platform {
            Platform::Pc => Self::Pc,
            Platform::Psx => Self::Psx,
        }
    }
}
