//! From tags and pointers to the files that hold tiles and colours.
//!
//! Game code links a tag to its data as it runs, and screens reuse the same numbers, so the search
//! here is a guess, though one that goes from the surest evidence to the least.

use vblank_cdata::{Address, Data, Value, is_identifier};
use vblank_core::Location;

use super::catalog::{Asset, Catalog};
use super::known::{BATTLE_PALETTES, BATTLE_SHEETS, BattleTable, FIRST_BATTLE_TAG};
use super::project::Checkout;
use super::sprite_def::{SpriteDef, number_in, pointer_in};
use crate::art::GfxPlan;

/// The tags of battle effects, whose art is all in one table.
const BATTLE_TAGS: std::ops::Range<i64> = FIRST_BATTLE_TAG..12_000;
/// Entries of `images` that are looked at.
const MAX_IMAGES: usize = 4096;

/// Some bytes of a build product.
pub(crate) struct GfxSlice {
    pub plan: GfxPlan,
    /// The `INCBIN` or `INCGFX` that names it.
    pub call: Option<Location>,
    pub offset: usize,
    pub size: Option<usize>,
    /// Whether other data has the same claim to the tag.
    pub is_disputed: bool,
}

impl GfxSlice {
    pub(super) fn whole(plan: GfxPlan) -> Self {
        Self { plan, call: None, offset: 0, size: None, is_disputed: false }
    }
}

/// Where sheets are listed, or palettes.
pub(super) struct AssetKind {
    list: fn(&Catalog) -> &[Asset],
    battle_tables: [BattleTable; 2],
}

pub(super) const SHEETS: AssetKind =
    AssetKind { list: |catalog| &catalog.sheets, battle_tables: BATTLE_SHEETS };
pub(super) const PALETTES: AssetKind =
    AssetKind { list: |catalog| &catalog.palettes, battle_tables: BATTLE_PALETTES };

impl Checkout {
    /// The product that a pointer leads into, unless the game fills that memory as it runs.
    pub(super) fn stored(&self, unit: usize, address: &Address) -> Option<GfxSlice> {
        let id = self.program.resolve_spelt(unit, &address.target)?;
        let object = self.program.object(id);
        let (value, offset) = match object.value.as_ref()? {
            rows @ Value { data: Data::List { .. }, .. } => {
                let (row, offset) = object.shape.element_at(address.offset)?;
                (rows.item(row)?, offset.into())
            }
            whole => (whole, address.offset),
        };
        let Data::Call(call) = &value.data else { return None };
        Some(GfxSlice {
            offset: offset.try_into().ok()?,
            call: Some(self.unit(id.unit).locate(value.span)),
            ..GfxSlice::whole(self.converter.plan(&call.name, &call.arguments)?)
        })
    }

    /// The product that a `SpriteFrameImage`, a sheet or a palette in `unit` points to.
    pub(super) fn stored_by(&self, unit: usize, record: &Value) -> Option<GfxSlice> {
        let size = number_in(record, "size").ok().and_then(|size| size.try_into().ok());
        Some(GfxSlice { size, ..self.stored(unit, pointer_in(record, "data")?)? })
    }

    /// The product at an index of a table of sheets or palettes.
    pub(super) fn stored_at(
        &self,
        unit: usize,
        table: &'static str,
        index: u32,
    ) -> Option<GfxSlice> {
        let (unit, row) = self.known_row(unit, table, index)?;
        self.stored(unit, pointer_in(row, "data")?)
    }

    /// The product that is loaded under a tag of `def`.
    pub(super) fn tagged(
        &self,
        def: &SpriteDef,
        tag: &Value,
        kind: &AssetKind,
    ) -> Option<GfxSlice> {
        let (unit, list) = (def.unit, kind.list);
        let number = tag.integer().ok()?;
        let with_tag =
            |unit: usize| list(self.catalog(unit)).iter().filter(move |asset| asset.tag == number);
        let spelling = self.unit(unit).quote(tag.span);
        let is_spelt_alike =
            |unit: usize, asset: &Asset| self.unit(unit).quote(asset.tag_span) == spelling;

        let in_own_file = || {
            let mut assets: Vec<_> = with_tag(unit).map(|asset| (unit, asset)).collect();
            if assets.iter().any(|(_, asset)| is_spelt_alike(unit, asset)) {
                assets.retain(|(_, asset)| is_spelt_alike(unit, asset));
            }
            assets.sort_by_key(|(_, asset)| asset.def_index.abs_diff(def.index));
            self.first_stored(assets)
        };
        // The game indexes that table, whatever tag the row has.
        let in_battle_table = || {
            let index =
                BATTLE_TAGS.contains(&number).then(|| (number - FIRST_BATTLE_TAG) as u32)?;
            kind.battle_tables.iter().find_map(|table| {
                let (unit, row) = self.known_row(unit, table.name, index)?;
                self.stored_by(unit, table.record(row)?)
            })
        };
        let has_battle_table =
            kind.battle_tables.iter().any(|table| !self.unit(unit).named(table.name).is_empty());
        // Far from its own file, the same number is chance unless it has the same name.
        let elsewhere = || {
            let units = is_identifier(spelling).then(|| self.program.units_mentioning(spelling))?;
            let assets =
                units.into_iter().flat_map(|unit| with_tag(unit).map(move |asset| (unit, asset)));
            self.first_stored(assets.filter(|(unit, asset)| is_spelt_alike(*unit, asset)).collect())
        };
        has_battle_table
            .then(in_battle_table)
            .flatten()
            .or_else(in_own_file)
            .or_else(in_battle_table)
            .or_else(elsewhere)
    }

    fn first_stored(&self, assets: Vec<(usize, &Asset)>) -> Option<GfxSlice> {
        let stored = |(unit, asset): (usize, &Asset)| {
            Some(GfxSlice { size: asset.size, ..self.stored(unit, &asset.data)? })
        };
        let mut candidates = assets.into_iter().filter_map(stored);
        let first = candidates.next()?;
        let is_disputed =
            candidates.any(|other| (&other.plan, other.offset) != (&first.plan, first.offset));
        Some(GfxSlice { is_disputed, ..first })
    }

    /// The unit and the entries of the `images` of a template; `None` stands for an entry left out.
    pub(crate) fn images(
        &self,
        unit: usize,
        record: &Value,
    ) -> Option<(usize, Vec<Option<&Value>>)> {
        let address = pointer_in(record, "images")?;
        let id = self.program.resolve_spelt(unit, &address.target)?;
        let object = self.program.object(id);
        let list = object.value.as_ref().filter(|_| object.problem.is_none())?;
        let (first, _) = object.shape.element_at(address.offset)?;
        Some((
            id.unit,
            (first..list.count()).take(MAX_IMAGES).map(|index| list.item(index)).collect(),
        ))
    }
}

/// Whether one entry of `images` stands for all the frames that follow it in its picture.
pub(crate) fn ascends(image: &Value) -> bool {
    number_in(image, "relativeFrames") == Ok(1)
}
