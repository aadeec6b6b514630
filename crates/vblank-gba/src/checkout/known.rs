//! The tables that the games know by name, and that their code indexes or searches.

use std::sync::PoisonError;

use vblank_cdata::{ObjectId, Value};
use vblank_core::Diagnostic;

use super::project::Checkout;
use super::sprite_def::{SpriteDef, number_in};
use crate::rules::MISSING_PALETTE;

const OBJECT_PALETTES: &str = "sObjectEventSpritePalettes";
/// The palette tags of objects that are not looked up: one that code fills in, and none at all.
pub(super) const SPECIAL_PALETTE_TAGS: [&str; 2] =
    ["OBJ_EVENT_PAL_TAG_DYNAMIC", "OBJ_EVENT_PAL_TAG_NONE"];

/// The tag of row 0 of the tables of battle effects.
pub(crate) const FIRST_BATTLE_TAG: i64 = 10_000;

/// A table of battle effects, which the game indexes by tag.
pub(crate) struct BattleTable {
    pub name: &'static str,
    /// The member of a row that holds the sheet or palette, unless the row is one itself.
    member: Option<&'static str>,
}

pub(crate) const BATTLE_SHEETS: [BattleTable; 2] = [
    BattleTable { name: "gBattleAnimPicTable", member: None },
    BattleTable { name: "gBattleAnimTable", member: Some("pic") },
];
pub(crate) const BATTLE_PALETTES: [BattleTable; 2] = [
    BattleTable { name: "gBattleAnimPaletteTable", member: None },
    BattleTable { name: "gBattleAnimTable", member: Some("palette") },
];

impl BattleTable {
    /// The sheet or palette in one of its rows.
    pub(crate) fn record<'v>(&self, row: &'v Value) -> Option<&'v Value> {
        self.member.map_or(Some(row), |member| row.member(member))
    }
}

impl Checkout {
    /// The unit and value of the table called `name`: that of `unit`, or else any other, `static` or not.
    pub(crate) fn known_table(&self, unit: usize, name: &'static str) -> Option<(usize, &Value)> {
        let in_unit = |unit: usize| {
            let mut ids = self.unit(unit).named(name).iter().map(|&index| ObjectId { unit, index });
            ids.find(|&id| self.program.object(id).value.is_some())
        };
        let known = || self.known_tables.lock().unwrap_or_else(PoisonError::into_inner);
        let id = in_unit(unit).or_else(|| {
            // The search reads files side by side, so it must not hold the lock.
            let earlier = known().get(name).copied();
            earlier.unwrap_or_else(|| {
                let found = self.program.units_defining(name).into_iter().find_map(in_unit);
                known().insert(name, found);
                found
            })
        })?;
        Some((id.unit, self.program.object(id).value.as_ref()?))
    }

    pub(super) fn known_row(
        &self,
        unit: usize,
        table: &'static str,
        index: u32,
    ) -> Option<(usize, &Value)> {
        let (unit, table) = self.known_table(unit, table)?;
        Some((unit, table.item(index)?))
    }

    pub(super) fn dynamic_palette_tag(&self, unit: usize) -> Option<i64> {
        self.unit(unit).constant(SPECIAL_PALETTE_TAGS[0])
    }

    /// The unit and row in which the overworld finds the palette of an object.
    ///
    /// `None` if it does not look, or if the table cannot be read. An error if it looks in vain.
    pub(super) fn object_palette(
        &self,
        def: &SpriteDef,
    ) -> Option<Result<(usize, &Value), Diagnostic>> {
        let written = def.record().filter(|_| def.is_object())?.member("paletteTag")?;
        let (tag, own) = (written.integer().ok()?, self.unit(def.unit));
        let [dynamic, none] = SPECIAL_PALETTE_TAGS.map(|name| own.constant(name));
        if [dynamic, none].contains(&Some(tag)) {
            return None;
        }
        let (unit, table) = self.known_table(def.unit, OBJECT_PALETTES)?;
        let mut help = format!("add a row with this tag to `{OBJECT_PALETTES}`");
        let mut has_ended = false;
        for (_, row) in table.items() {
            match number_in(row, "tag").ok()? {
                found if found == tag && has_ended => {
                    help = format!(
                        "move its row above the one with `{}`, at which the search ends",
                        SPECIAL_PALETTE_TAGS[1]
                    )
                }
                found if found == tag => return Some(Ok((unit, row))),
                found => has_ended |= Some(found) == none,
            }
        }
        let message = format!(
            "the game cannot find the palette tag {tag:#X} of {} in `{OBJECT_PALETTES}`, so it freezes or shows other colours",
            def.subject()
        );
        let finding = MISSING_PALETTE.report(message).at(own.locate(written.span));
        Some(Err(finding
            .with_note("the table is here", self.unit(unit).locate(table.span))
            .with_help(help)))
    }
}
