//! A RET for the slots that a text leaves out, where it keeps the slot table rising.
//!
//! Makou Reactor cuts each script at the next offset of the table, so it cannot read one that falls.

use std::collections::BTreeMap;

use vblank_core::number;

use super::{Code, Content, Item, RET, Start};
use crate::opcode::Op;
use crate::text::read::words::Word;

/// For a place that the script before runs on through.
const SKIPPED_RET: &[u8] = &[Op::Jmpf as u8, 2, RET];

impl<'a> Code<'a> {
    /// The same code with a start for every slot. `None` if none is left out, or if the text counts
    /// bytes itself, so that nothing may be put between its statements.
    pub(in crate::text::read) fn with_empty_slots_in_order(&self) -> Option<Self> {
        let is_sound = self.entities.iter().all(|entity| entity.lack().is_none());
        if !is_sound
            || self
                .targets()
                .any(|it| it.text.contains('+') || number::parse::<i64>(it.text).is_some())
        {
            return None;
        }
        let gaps = self.gaps();
        // For each place that gets padding: that padding, and all that has been added up to its end.
        let mut added =
            BTreeMap::from_iter(gaps.iter().map(|&(.., place)| (place, (self.padding(place), 0))));
        let mut total = 0;
        for (padding, sum) in added.values_mut() {
            total += padding.len();
            *sum = total;
        }
        let moved =
            |place: usize| place + added.range(..=place).next_back().map_or(0, |(_, it)| it.1);

        let mut code = (total > 0).then(|| self.clone())?;
        code.length += total;
        code.items.iter_mut().for_each(|item| item.place = moved(item.place));
        code.items.extend(added.iter().map(|(&place, &(padding, _))| Item {
            entity: None,
            place: moved(place) - padding.len(),
            content: Content::Padding(padding),
        }));
        code.items.sort_by_key(|item| item.place);
        // Whatever pointed at the end of the code found a RET there, and still does.
        let relocated =
            |place| moved(place) - usize::from(place == self.length && added.contains_key(&place));
        for entity in &mut code.entities {
            entity.labels.values_mut().for_each(|(place, _)| *place = relocated(*place));
            for slot in &mut entity.slots {
                if let Some(Start::Here(place)) = slot {
                    *place = relocated(*place);
                }
            }
        }
        for (entity, slot, place) in gaps {
            code.entities[entity].slots[slot] = Some(Start::Here(moved(place) - 1));
        }
        Some(code)
    }

    /// Each slot that is left out, by entity and number, with the place of the script after it.
    fn gaps(&self) -> Vec<(usize, usize, usize)> {
        let mut gaps = Vec::new();
        for (index, entity) in self.entities.iter().enumerate() {
            let mut next = self.entities.get(index + 1).map_or(self.length, |next| next.place);
            for (slot, start) in entity.slots.iter().enumerate().rev() {
                match start {
                    None => gaps.push((index, slot, next)),
                    Some(Start::Here(place)) => next = *place,
                    Some(Start::At(_)) => {}
                }
            }
        }
        if !gaps.is_empty()
            && gaps.iter().all(|gap| gap.2 != self.length)
            && self.runs_on_to(self.length)
        {
            // The last script relies on the RET at the very end.
            gaps.clear();
        }
        gaps
    }

    fn padding(&self, place: usize) -> &'static [u8] {
        if place < self.length && self.runs_on_to(place) { SKIPPED_RET } else { &[RET] }
    }

    fn runs_on_to(&self, place: usize) -> bool {
        let before = self.items[..self.items.partition_point(|item| item.place < place)].last();
        before.is_some_and(|item| item.op().is_none_or(Op::falls_through))
    }

    /// Every place that a jump or a `script ... at` names.
    fn targets(&self) -> impl Iterator<Item = Word<'a>> {
        let jumps = self.items.iter().filter_map(|item| match &item.content {
            Content::Instruction(statement) => statement.target(),
            _ => None,
        });
        let slots = self.entities.iter().flat_map(|entity| entity.slots);
        jumps.chain(
            slots.filter_map(|slot| if let Start::At(word) = slot? { Some(word) } else { None }),
        )
    }
}
