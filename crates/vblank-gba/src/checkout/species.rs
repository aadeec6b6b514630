//! From a species and a look to a sprite definition.
//!
//! The Expansion keeps all of a species in its row of `gSpeciesInfo`. The other games have a table
//! for each picture and palette, all indexed by species.

use vblank_cdata::Value;

use super::catalog::{Origin, SpeciesRow};
use super::items::Item;
use super::look::{Look, View};
use super::project::Checkout;
use super::sprite_def::{ArtSource, Pointer, SpriteDef, number_in, pointer_in};

/// The names in the older layout of a battler's pictures, and of the table of their coordinates.
const FRONT_TABLES: [&str; 2] = ["gMonFrontPicTable", "gMonFrontPicCoords"];
const BACK_TABLES: [&str; 2] = ["gMonBackPicTable", "gMonBackPicCoords"];
const ICON_TABLE: &str = "gMonIconTable";
const ICON_PALETTE_INDICES: &str = "gMonIconPaletteIndices";

/// The species, with their forms, for which `HasTwoFramesAnimation` is false in the older layout.
const STILL_SPECIES: [&str; 4] =
    ["SPECIES_CASTFORM", "SPECIES_DEOXYS", "SPECIES_SPINDA", "SPECIES_UNOWN"];

/// A number in the source, or the place where it is left out.
pub(crate) struct WrittenNumber {
    pub name: &'static str,
    pub value: i64,
    pub location: vblank_core::Location,
}

struct Species<'a> {
    checkout: &'a Checkout,
    unit: usize,
    row: &'a SpeciesRow,
    /// Its `SpeciesInfo`; `None` in the older layout.
    info: Option<&'a Value>,
}

impl Checkout {
    /// The same species as `item` in another look; `None` if it has no such picture.
    pub fn in_look(&self, item: &Item, look: Look) -> Option<Item> {
        let Origin::Species(index, _) = item.origin else { return None };
        let other = Item { origin: Origin::Species(index, look), ..item.clone() };
        self.sprite_def_of(&other).is_some().then_some(other)
    }

    /// The looks of a species, without those that only repeat another. Any other item has none.
    pub fn looks(&self, item: &Item) -> Vec<Look> {
        self.look_defs(item).into_iter().filter_map(|def| def.look).collect()
    }

    /// The value of a species' constant.
    pub fn species_number(&self, item: &Item) -> Option<u32> {
        Some(self.species(item)?.row.number)
    }

    /// The constant of the movement that C code gives a battler as it enters, such as `ANIM_V_STRETCH`.
    pub fn entrance_movement(&self, item: &Item) -> Option<String> {
        let (unit, id) = self.species(item)?.movement(item.look()?.view)?;
        let spelling = self.unit(unit).quote(id.span);
        let is_plain = !spelling.contains(['(', '\n']);
        if is_plain {
            Some(spelling.to_owned())
        } else {
            id.integer().ok().map(|id| id.to_string())
        }
    }

    /// Whether it only fills a slot that no Pokémon has.
    pub(crate) fn is_placeholder(&self, item: &Item) -> bool {
        self.species(item).is_some_and(|it| {
            it.row.name == "SPECIES_NONE" || it.row.name.starts_with("SPECIES_OLD_UNOWN_")
        })
    }

    pub(crate) fn look_defs(&self, item: &Item) -> Vec<SpriteDef> {
        let Some(species) = self.species(item) else { return Vec::new() };
        let mut defs: Vec<SpriteDef> = Vec::new();
        for def in Look::all().filter_map(|look| species.def(look)) {
            let repeats = |other: &SpriteDef| {
                other.view() == def.view() && other.art_source == def.art_source
            };
            defs.extend((!defs.iter().any(repeats)).then_some(def));
        }
        defs
    }

    pub(super) fn species_def(&self, item: &Item) -> Option<SpriteDef> {
        self.species(item)?.def(item.look()?)
    }

    /// The empty rows that the source says are under a battler's picture.
    pub(crate) fn y_offset(&self, item: &Item, view: View) -> Option<WrittenNumber> {
        let species = self.species(item)?;
        let (in_info, [_, coordinates]) = match view {
            View::Front => ("frontPicYOffset", FRONT_TABLES),
            View::Back => ("backPicYOffset", BACK_TABLES),
            View::Follower | View::Icon => return None,
        };
        let (name, (unit, record)) = match species.info {
            Some(info) => (in_info, (species.unit, info)),
            None => ("y_offset", species.row_of(coordinates)?),
        };
        self.unit(unit).member_name(vblank_cdata::Word::of(name))?;
        let location = self.unit(unit).locate(record.member(name).unwrap_or(record).span);
        Some(WrittenNumber { name, value: number_in(record, name).ok()?, location })
    }

    /// The numbers that place and move a species in a battle.
    pub(super) fn battle_numbers(&self, item: &Item) -> Vec<Option<i64>> {
        let Some(species) = self.species(item) else { return Vec::new() };
        let of_view = |view| {
            let movement = species.movement(view).and_then(|(_, id)| id.integer().ok());
            [movement, self.y_offset(item, view).map(|offset| offset.value)]
        };
        let others: Vec<_> = match species.info {
            Some(info) => BATTLE_MEMBERS.iter().map(|name| number_in(info, name).ok()).collect(),
            None => [(DELAYS, 1), (ELEVATIONS, 0)]
                .map(|(table, first)| species.shifted_row(table, first)?.1.integer().ok())
                .into(),
        };
        [View::Front, View::Back].into_iter().flat_map(of_view).chain(others).collect()
    }

    fn species(&self, item: &Item) -> Option<Species<'_>> {
        let Origin::Species(index, _) = item.origin else { return None };
        let row = &self.catalog(item.unit).species[index];
        let value = self.unit(item.unit).objects()[row.table].value.as_ref()?.item(row.number)?;
        let info = Some(value).filter(|value| value.is("SpeciesInfo"));
        Some(Species { checkout: self, unit: item.unit, row, info })
    }
}

const BATTLE_MEMBERS: [&str; 9] = [
    "frontAnimDelay",
    "frontPicSize",
    "backPicSize",
    "noFlip",
    "enemyMonElevation",
    "enemyShadowXOffset",
    "enemyShadowYOffset",
    "enemyShadowSize",
    "suppressEnemyShadow",
];
const FRONT_MOVEMENTS: &str = "sMonFrontAnimIdsTable";
const BACK_MOVEMENTS: &str = "sSpeciesToBackAnimSet";
const DELAYS: &str = "sMonAnimationDelayTable";
const ELEVATIONS: &str = "gEnemyMonElevation";
/// The tables of the older layout that hold only numbers or pointers to bytes.
pub(super) const PLAIN_TABLES: [&str; 6] =
    [ICON_TABLE, ICON_PALETTE_INDICES, FRONT_MOVEMENTS, BACK_MOVEMENTS, DELAYS, ELEVATIONS];

impl<'a> Species<'a> {
    fn def(&self, look: Look) -> Option<SpriteDef> {
        let (art_source, anims) = match look.view {
            View::Front => {
                let anims = match self.info {
                    Some(info) => info.member("frontAnimFrames").map(|table| (self.unit, table)),
                    None => self.row_of("gMonFrontAnimsPtrTable"),
                };
                let tiles = self.picture(look, "frontPic", FRONT_TABLES[0])?;
                (ArtSource::Portrait { tiles, palette: self.battle_palette(look) }, anims)
            }
            View::Back => {
                let tiles = self.picture(look, "backPic", BACK_TABLES[0])?;
                (ArtSource::Portrait { tiles, palette: self.battle_palette(look) }, None)
            }
            View::Icon => {
                let tiles = self.picture(look, "iconSprite", ICON_TABLE)?;
                (ArtSource::Portrait { tiles, palette: self.icon_palette(look) }, None)
            }
            View::Follower => {
                let has_images = |name: &str| {
                    self.info?.member(name).filter(|it| pointer_in(it, "images").is_some())
                };
                let record = has_images("overworldDataFemale")
                    .filter(|_| look.is_female)
                    .or(has_images("overworldData"))?;
                let art_source = ArtSource::Sprite {
                    record: record.clone(),
                    palette: self.follower_palette(look, record),
                };
                (art_source, record.member("anims").map(|table| (self.unit, table)))
            }
        };
        Some(SpriteDef {
            unit: self.unit,
            index: 0,
            name: self.row.name.clone(),
            span: self.row.span,
            look: Some(look),
            tables: [anims.map(|(unit, table)| (unit, table.clone())), None],
            art_source,
            problem: None,
            is_still: self.info.is_none()
                && STILL_SPECIES.iter().any(|name| self.row.name.starts_with(name)),
            is_part_of_species: false,
        })
    }

    /// A pointer in its `SpeciesInfo`, or else the one in its row of `table`.
    fn picture(&self, look: Look, member: &str, table: &'static str) -> Option<Pointer> {
        if self.info.is_some() {
            return self.member(look, member);
        }
        let (unit, row) = self.row_of(table)?;
        Pointer::of(unit, row.member("data").unwrap_or(row))
    }

    fn member(&self, look: Look, name: &str) -> Option<Pointer> {
        let pointer = |name: &str| Pointer::of(self.unit, self.info?.member(name)?);
        look.is_female
            .then(|| pointer(&format!("{name}Female")))
            .flatten()
            .or_else(|| pointer(name))
    }

    fn battle_palette(&self, look: Look) -> Option<Pointer> {
        match look.is_shiny {
            true => self.picture(look, "shinyPalette", "gMonShinyPaletteTable"),
            false => self.picture(look, "palette", "gMonPaletteTable"),
        }
    }

    /// `None` leaves it to the follower's tag.
    fn follower_palette(&self, look: Look, follower: &Value) -> Option<Pointer> {
        let own = self
            .member(look, if look.is_shiny { "overworldShinyPalette" } else { "overworldPalette" });
        let tag = follower.member("paletteTag").and_then(|tag| tag.integer().ok());
        let is_dynamic = tag.is_none() || tag == self.checkout.dynamic_palette_tag(self.unit);
        own.or_else(|| self.battle_palette(look).filter(|_| is_dynamic))
    }

    /// Icons share a few palettes, and have no shiny ones.
    fn icon_palette(&self, look: Look) -> Option<Pointer> {
        let index = match self.info {
            Some(info) => {
                let is_her_own = look.is_female && pointer_in(info, "iconSpriteFemale").is_some();
                number_in(info, if is_her_own { "iconPalIndexFemale" } else { "iconPalIndex" })
            }
            None => self.row_of(ICON_PALETTE_INDICES).map_or(Ok(0), |(_, index)| index.integer()),
        };
        let (unit, row) = self.checkout.known_row(
            self.unit,
            "gMonIconPaletteTable",
            index.ok()?.try_into().ok()?,
        )?;
        Pointer::of(unit, row.member("data")?)
    }

    fn movement(&self, view: View) -> Option<(usize, &'a Value)> {
        match (view, self.info) {
            (View::Front, Some(info)) => Some((self.unit, info.member("frontAnimId")?)),
            (View::Back, Some(info)) => Some((self.unit, info.member("backAnimId")?)),
            (View::Front, None) => self.shifted_row(FRONT_MOVEMENTS, 1),
            (View::Back, None) => self.shifted_row(BACK_MOVEMENTS, 0),
            _ => None,
        }
    }

    fn row_of(&self, table: &'static str) -> Option<(usize, &'a Value)> {
        self.shifted_row(table, 0)
    }

    /// Its row of a table whose row 0 is for species number `first`.
    fn shifted_row(&self, table: &'static str, first: u32) -> Option<(usize, &'a Value)> {
        self.checkout.known_row(self.unit, table, self.row.number.checked_sub(first)?)
    }
}
