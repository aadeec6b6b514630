//! The ways in which a species is shown.

use std::fmt;

use serde::Deserialize;

/// One of the pictures of a species.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// As the opponent in a battle.
    #[default]
    Front,
    /// As the player's in a battle.
    Back,
    /// Walking in the overworld.
    Follower,
    /// In the party menu.
    Icon,
}

impl View {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Front, Self::Back, Self::Follower, Self::Icon];

    /// What a setup calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Back => "back",
            Self::Follower => "follower",
            Self::Icon => "icon",
        }
    }
}

/// A picture of a species, and its palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    /// Which picture.
    pub view: View,
    /// Whether it has the shiny palette.
    pub is_shiny: bool,
    /// Whether the female's picture and palette are taken, where she has her own.
    pub is_female: bool,
}

impl Look {
    /// Every one, each view's plainest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let variants = [(false, false), (true, false), (false, true), (true, true)];
        View::ALL.into_iter().flat_map(move |view| {
            variants.map(|(is_shiny, is_female)| Self { view, is_shiny, is_female })
        })
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shiny = if self.is_shiny { "shiny " } else { "" };
        let female = if self.is_female { "female " } else { "" };
        write!(f, "{shiny}{female}{}", self.view.name())
    }
}
