//! Things in the source that put animations together with art.

use vblank_cdata::{Address, Problem, Span, Value};

use super::look::{Look, View};

/// A template, or anything else that game code turns into one.
#[derive(Clone)]
pub(crate) struct SpriteDef {
    pub unit: usize,
    /// How many sprite definitions of its unit come before it.
    pub(super) index: usize,
    /// Without its file.
    pub name: String,
    pub span: Span,
    /// How it shows the species that it is made for, if it is.
    pub look: Option<Look>,
    /// Its pointers to a table of frame animations and one of affine animations, each with its unit.
    pub(super) tables: [Option<(usize, Value)>; 2],
    pub(super) art_source: ArtSource,
    pub(super) problem: Option<Problem>,
    /// Whether it is a battler that the game never starts on its entrance.
    pub(super) is_still: bool,
    /// Whether a look of a species covers all of it, so that it needs no check of its own.
    pub(super) is_part_of_species: bool,
}

/// Where a [`SpriteDef`]'s attributes and art are.
#[derive(Clone, PartialEq)]
pub(super) enum ArtSource {
    /// In a `SpriteTemplate` or `ObjectEventGraphicsInfo`. A species keeps the palette beside it.
    Sprite { record: Value, palette: Option<Pointer> },
    /// A strip of pictures of a battler, an icon or a trainer.
    Portrait { tiles: Pointer, palette: Option<Pointer> },
    /// The same, at this index of two other tables.
    Row { index: u32, tables: &'static ParallelTables },
}

/// A pointer that is not null, and where it is written.
#[derive(Clone, PartialEq)]
pub(crate) struct Pointer {
    pub unit: usize,
    pub address: Address,
    pub span: Span,
}

impl Pointer {
    pub(super) fn of(unit: usize, value: &Value) -> Option<Self> {
        Some(Self { unit, address: value.address().ok()??.clone(), span: value.span })
    }
}

/// Tables that game code indexes alike, by species or by trainer picture.
#[derive(PartialEq)]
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
    pub(super) fn view(&self) -> Option<View> {
        self.look.map(|look| look.view)
    }

    /// What a message calls it.
    pub(crate) fn subject(&self) -> String {
        match self.look {
            Some(look) => format!("the {look} of `{}`", self.name),
            None => format!("`{}`", self.name),
        }
    }

    /// The pointers to its tiles and palette that stand outside any template or table of sheets.
    pub(crate) fn art_pointers(&self) -> impl Iterator<Item = &Pointer> {
        let pointers = match &self.art_source {
            ArtSource::Sprite { palette, .. } => [None, palette.as_ref()],
            ArtSource::Portrait { tiles, palette } => [Some(tiles), palette.as_ref()],
            ArtSource::Row { .. } => [None, None],
        };
        pointers.into_iter().flatten()
    }

    /// Its `SpriteTemplate` or `ObjectEventGraphicsInfo`.
    pub(crate) fn record(&self) -> Option<&Value> {
        if let ArtSource::Sprite { record, .. } = &self.art_source { Some(record) } else { None }
    }

    /// How many entries of its table of frame animations the game can be expected to select.
    pub(crate) fn entries_in_use(&self) -> usize {
        match self.art_source {
            // Any object may face and walk four ways. Later entries are for those that also run.
            ArtSource::Sprite { .. } if self.is_object() => 8,
            ArtSource::Sprite { .. } => usize::MAX,
            ArtSource::Portrait { .. } if self.is_still => 1,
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
