//! Things in the source that put animations together with art.

use vblank_cdata::{Address, Problem, Span, Value};

use crate::player::Channel;

/// A template, or anything else that game code turns into one.
pub(crate) struct SpriteDef {
    /// Without its file.
    pub name: String,
    pub span: Span,
    /// Its pointers to a table of frame animations and one of affine animations, if given.
    pub(super) tables: [Option<Value>; 2],
    pub(super) art_source: ArtSource,
    pub(super) problem: Option<Problem>,
}

/// Where a [`SpriteDef`]'s attributes and art are.
pub(super) enum ArtSource {
    /// In a `SpriteTemplate` or `ObjectEventGraphicsInfo`. A species keeps the palette beside it.
    Sprite { record: Value, palette: Option<Address> },
    /// A battler's or trainer's strip of 64x64 pictures.
    Portrait { tiles: Address, palette: Option<Address> },
    /// The same, at this index of two other tables.
    Row { index: u32, tables: &'static ParallelTables },
}

/// Tables that game code indexes alike, by species or by trainer picture.
pub(super) struct ParallelTables {
    pub anims: &'static str,
    pub sheets: &'static str,
    pub palettes: &'static str,
}

const fn parallel(
    anims: &'static str,
    sheets: &'static str,
    palettes: &'static str,
) -> ParallelTables {
    ParallelTables { anims, sheets, palettes }
}

pub(super) const PARALLEL_TABLES: &[ParallelTables] = &[
    parallel("gMonFrontAnimsPtrTable", "gMonFrontPicTable", "gMonPaletteTable"),
    parallel("sUnusedAnimsTable", "gMonFrontPicTable", "gMonPaletteTable"),
    parallel("gTrainerFrontAnimsPtrTable", "gTrainerFrontPicTable", "gTrainerFrontPicPaletteTable"),
    parallel("gTrainerBackAnimsPtrTable", "gTrainerBackPicTable", "gTrainerBackPicPaletteTable"),
];

/// The members for the table, the tiles and the palette, in the Expansion's records of portraits.
pub(super) const PORTRAIT_MEMBERS: &[[&str; 3]] = &[
    ["frontAnimFrames", "frontPic", "palette"],
    ["animation", "imageData", "paletteData"],
    ["animation", "image", "paletteData"],
];

/// The members for a species' overworld sprite and its palette, the better palette first.
pub(super) const FOLLOWER_MEMBERS: &[[&str; 2]] = &[
    ["overworldData", "overworldPalette"],
    ["overworldDataFemale", "overworldPaletteFemale"],
    ["overworldDataFemale", "overworldPalette"],
];

impl SpriteDef {
    pub(crate) fn table(&self, channel: Channel) -> Option<&Value> {
        self.tables[channel as usize].as_ref()
    }

    /// Its `SpriteTemplate` or `ObjectEventGraphicsInfo`.
    pub(crate) fn record(&self) -> Option<&Value> {
        if let ArtSource::Sprite { record, .. } = &self.art_source { Some(record) } else { None }
    }

    /// How many entries of its table of frame animations the game can be expected to select.
    pub(crate) fn entries_in_use(&self) -> usize {
        match self.art_source {
            // Objects share tables made for people who walk, though many never do.
            ArtSource::Sprite { .. } if self.is_object() => 1,
            ArtSource::Sprite { .. } => usize::MAX,
            // A still, and the entrance. Any more are left over from development.
            ArtSource::Portrait { .. } | ArtSource::Row { .. } => 2,
        }
    }

    /// Whether it is an `ObjectEventGraphicsInfo`.
    pub(crate) fn is_object(&self) -> bool {
        self.record().is_some_and(|record| record.is("ObjectEventGraphicsInfo"))
    }
}

/// The pointer in a member of `record`, if it is given, understood and not null.
pub(super) fn pointer_in<'v>(record: &'v Value, member: &str) -> Option<&'v Address> {
    record.member(member)?.address().ok()?
}

/// The number in a member of `record`. One that is left out is 0.
pub(super) fn number_in(record: &Value, member: &str) -> Result<i64, Problem> {
    record.member(member).map_or(Ok(0), Value::integer)
}
