//! Art for an array, which has none of its own.

use vblank_cdata::ObjectId;

use super::project::Checkout;
use crate::art::{Art, Recipe};
use crate::player::Tiles;

/// Owners that are tried in the hope of one whose art has every image.
const MOST_TRIED: usize = 12;

/// An owner's art, and what image values mean to it.
pub(super) struct Loan {
    pub art: Art,
    pub tiles: Tiles,
}

impl Checkout {
    /// The art of an owner whose tables reach `array`, if possible one that has all of `images`.
    pub(super) fn borrow(
        &self,
        array: ObjectId,
        images: &[u16],
        palette: Option<&Recipe>,
    ) -> Option<Loan> {
        let mut best: Option<(u8, Loan)> = None;
        for (unit, rank) in self.owners_reaching(array).take(MOST_TRIED) {
            let owner = &self.catalog(unit).owners[rank];
            let Ok(subject) = self.load_owner(unit, owner) else { continue };
            let mut art = self.dress(unit, rank, &subject.template, palette);
            art.lender = Some(self.qualified(unit, &owner.name));
            let is_whole = images.iter().all(|&image| art.holds(image));
            let shortfall = if art.is_card() { 2 } else { u8::from(!is_whole) };
            if best.as_ref().is_none_or(|(least, _)| shortfall < *least) {
                best = Some((shortfall, Loan { art, tiles: subject.template.tiles }));
            }
            if shortfall == 0 {
                break;
            }
        }
        best.map(|(_, loan)| loan)
    }

    /// The unit and rank of each owner with a table that leads to `array`, the nearest first.
    fn owners_reaching(&self, array: ObjectId) -> impl Iterator<Item = (usize, usize)> {
        let entries = self.mentions_of(array).flat_map(move |(unit, target)| {
            let entries = self.catalog(unit).tables_of.get(&target).into_iter().flatten();
            entries.map(move |&(index, entry)| (ObjectId { unit, index }, i64::from(entry)))
        });
        entries.flat_map(move |(table, entry)| {
            self.mentions_of(table).flat_map(move |(unit, target)| {
                let owners = self.catalog(unit).owners_of.get(&target).into_iter().flatten();
                owners.filter(move |(_, first)| *first <= entry).map(move |&(rank, _)| (unit, rank))
            })
        })
    }
}
