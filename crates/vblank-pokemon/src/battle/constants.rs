//! The constants that a user names: moves, species, terrains, weathers and sounds.

use std::collections::HashSet;

use super::game::{CONSTANT_HEADERS, Game, constant_header};

/// A set of constants with one prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Move,
    Species,
    Terrain,
    Weather,
    Sound,
}

impl Family {
    /// Its header, and its prefix in newer and in older checkouts.
    fn spelling(self) -> (&'static str, &'static [&'static str]) {
        let [moves, species, battle, songs] = CONSTANT_HEADERS;
        match self {
            Self::Move => (moves, &["MOVE_"]),
            Self::Species => (species, &["SPECIES_"]),
            Self::Terrain => (battle, &["BATTLE_ENVIRONMENT_", "BATTLE_TERRAIN_"]),
            Self::Weather => (battle, &["B_WEATHER_"]),
            Self::Sound => (songs, &["SE_"]),
        }
    }

    /// What a user typed, as a constant spells it after the prefix: `mr mime` is `MR_MIME`.
    pub(crate) fn bare_name(self, typed: &str) -> String {
        let name = typed.trim().to_uppercase().replace([' ', '-'], "_");
        let bare = self.spelling().1.iter().find_map(|prefix| name.strip_prefix(prefix));
        bare.unwrap_or(&name).to_owned()
    }
}

impl Game {
    /// The value of the constant with this name after its prefix.
    pub(crate) fn constant(&self, family: Family, bare_name: &str) -> Option<u32> {
        let (header, prefixes) = family.spelling();
        let (header, mut program) = (constant_header(&self.root, header), self.program());
        let is_word =
            bare_name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let mut names =
            prefixes.iter().filter(|_| is_word).map(|prefix| format!("{prefix}{bare_name}"));
        names.find_map(|name| program.constant(&header, &name)?.try_into().ok())
    }

    /// Each value of a family in order, under the first name that it has, without the prefix.
    pub(crate) fn constants(&self, family: Family) -> Vec<(String, u32)> {
        let (header, prefixes) = family.spelling();
        let (header, mut program) = (constant_header(&self.root, header), self.program());
        let mut all = Vec::new();
        for prefix in prefixes {
            let named = program.constants(&header, prefix).into_iter();
            all.extend(named.filter_map(|(name, value)| {
                Some((name[prefix.len()..].to_owned(), value.try_into().ok()?))
            }));
        }
        let mut seen = HashSet::new();
        all.retain(|(name, value)| name != "COUNT" && seen.insert(*value));
        all.sort_by_key(|&(_, value)| value);
        all
    }
}
