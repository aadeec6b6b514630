//! The tables that the scene indexes, and of which each animation uses a few rows.

/// The tags that a table of [`Table::Tags`] may have rows for.
const TAGS: std::ops::Range<u16> = 10_000..12_000;

/// The rows that those of `numbers` which may be tags stand for.
pub(super) fn rows_of_tags(numbers: &[u16]) -> impl Iterator<Item = u32> {
    numbers.iter().filter(|it| TAGS.contains(it)).map(|tag| u32::from(tag - TAGS.start))
}

/// What a table has a row for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Tags,
    Backgrounds,
    Scripts,
    Moves,
    /// Only an animation in which the player throws something shows one.
    Trainers,
    /// `first` is the species of row 0.
    Species {
        first: u32,
    },
}

impl Table {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "gBattleAnimPicTable" | "gBattleAnimPaletteTable" | "gBattleAnimTable" => Self::Tags,
            "gBattleAnimBackgroundTable" => Self::Backgrounds,
            "gBattleMoves" | "gMovesInfo" => Self::Moves,
            "gTrainerPicInfo" | "gTrainerSprites" => Self::Trainers,
            _ if name.starts_with("gTrainerFront") || name.starts_with("gTrainerBack") => {
                Self::Trainers
            }
            "sMonFrontAnimIdsTable" | "sMonAnimationDelayTable" => Self::Species { first: 1 },
            "gSpeciesInfo"
            | "gBaseStats"
            | "gSpeciesNames"
            | "gLevelUpLearnsets"
            | "gMonFrontPicTable"
            | "gMonBackPicTable"
            | "gMonPaletteTable"
            | "gMonShinyPaletteTable"
            | "gMonFrontPicCoords"
            | "gMonBackPicCoords"
            | "gMonFrontAnimsPtrTable"
            | "gEnemyMonElevation"
            | "sSpeciesToBackAnimSet" => Self::Species { first: 0 },
            _ if name.starts_with("gBattleAnims_") || name.starts_with("sBattleAnims_") => {
                Self::Scripts
            }
            _ => return None,
        })
    }
}
