//! Art for an array, which has none of its own.

use vblank_cdata::ObjectId;

use super::project::Checkout;
use crate::art::{Art, GfxPlan};
use crate::player::Tiles;

/// Sprite definitions that are tried in the hope of one whose art has every image.
const MAX_TRIED: usize = 12;

/// A sprite definition's art, and what image values mean to it.
pub(super) struct ArrayArt {
    pub art: Art,
    pub tiles: Tiles,
}

impl Checkout {
    /// The art of a sprite definition whose tables reach `array`, if possible one that has all of `images`.
    pub(super) fn array_art(
        &self,
        array: ObjectId,
        images: &[u16],
        palette: Option<&GfxPlan>,
    ) -> Option<ArrayArt> {
        let mut best: Option<(u8, ArrayArt)> = None;
        for (unit, def_index) in self.sprite_defs_reaching(array).take(MAX_TRIED) {
            let def = &self.catalog(unit).sprite_defs[def_index];
            let Ok(loaded) = self.load_sprite_def(unit, def) else { continue };
            let mut art = self.sprite_art(unit, def_index, &loaded.template, palette);
            art.borrowed_from = Some(self.qualified(unit, &def.name));
            let is_whole = images.iter().all(|&image| art.holds(image));
            let shortfall = if art.is_card() { 2 } else { u8::from(!is_whole) };
            if best.as_ref().is_none_or(|(least, _)| shortfall < *least) {
                best = Some((shortfall, ArrayArt { art, tiles: loaded.template.tiles }));
            }
            if shortfall == 0 {
                break;
            }
        }
        best.map(|(_, found)| found)
    }

    /// The unit and index of each sprite definition with a table that leads to `array`, the nearest first.
    fn sprite_defs_reaching(&self, array: ObjectId) -> impl Iterator<Item = (usize, usize)> {
        let entries = self.mentions_of(array).flat_map(move |(unit, target)| {
            let entries = self.catalog(unit).tables_of.get(&target).into_iter().flatten();
            entries.map(move |&(index, entry)| (ObjectId { unit, index }, i64::from(entry)))
        });
        entries.flat_map(move |(table, entry)| {
            self.mentions_of(table).flat_map(move |(unit, target)| {
                let sprite_defs =
                    self.catalog(unit).sprite_defs_of.get(&target).into_iter().flatten();
                sprite_defs
                    .filter(move |(_, first)| *first <= entry)
                    .map(move |&(def_index, _)| (unit, def_index))
            })
        })
    }
}
