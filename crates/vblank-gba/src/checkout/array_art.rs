//! Art for an array, which has none of its own.

use vblank_cdata::ObjectId;

use super::project::Checkout;
use super::sprite_def::SpriteDef;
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
        for (def, _) in self.sprite_defs_reaching(array).take(MAX_TRIED) {
            let Ok(loaded) = self.load_sprite_def(def) else { continue };
            let mut art = self.sprite_art(def, &loaded.template, palette);
            art.borrowed_from = Some(self.qualified(def.unit, &def.name));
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

    /// Each sprite definition with a table that leads to `array`, the nearest first, and at which entry.
    pub(crate) fn sprite_defs_reaching(
        &self,
        array: ObjectId,
    ) -> impl Iterator<Item = (&SpriteDef, i64)> {
        let entries = self.mentions_of(array).flat_map(move |(unit, target)| {
            let entries = self.catalog(unit).tables_of.get(&target).into_iter().flatten();
            entries.map(move |&(index, entry)| (ObjectId { unit, index }, i64::from(entry)))
        });
        entries.flat_map(move |(table, entry)| {
            self.mentions_of(table).flat_map(move |(unit, target)| {
                let sprite_defs =
                    self.catalog(unit).sprite_defs_of.get(&target).into_iter().flatten();
                sprite_defs.filter(move |(_, first)| *first <= entry).map(move |&(index, first)| {
                    (&self.catalog(unit).sprite_defs[index], entry - first)
                })
            })
        })
    }
}
