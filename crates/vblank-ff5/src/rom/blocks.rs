//! The routines as they lie in their bank: unsorted, shared and tightly packed.

use std::collections::BTreeMap;
use std::ops::Range;

use vblank_core::Diagnostic;

use super::Rom;
use super::layout::{self, BANK_BYTES, STOCK_BANK};
use super::pool::{FRAMES, ROUTINES};
use super::space::{FILLER, is_filler};
use crate::format::{MAX_ROUTINE_BYTES, extent};

/// The bytes at one address that routines point to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    /// The routines that share it, in order.
    pub numbers: Vec<u16>,
    /// The routine and whatever is kept after its end.
    pub bytes: Vec<u8>,
    /// The routine that follows, if this one has no end before it.
    pub runs_into: Option<u16>,
    /// Where it is, and how far it could grow. A new block has no place yet.
    pub(super) slot: Option<Range<usize>>,
    /// It lies among other data, and stays there until an edit changes it.
    pub(super) stray: bool,
}

impl Rom {
    /// The blocks in the order of their addresses.
    pub(crate) fn blocks(&self) -> Result<Vec<Block>, Diagnostic> {
        let (bank, areas) = (self.bank_of(ROUTINES)?, self.routine_areas()?);
        let mut starts: BTreeMap<usize, Vec<u16>> = BTreeMap::new();
        for number in self.numbers(ROUTINES) {
            starts.entry(self.start_of(ROUTINES, number).offset()).or_default().push(number);
        }
        let block = |(&start, numbers): (&usize, &Vec<u16>)| {
            let area = areas.iter().find(|area| area.contains(&start));
            let next = area.and_then(|area| starts.range(start + 1..area.end).next());
            let end = next.map(|(&next, _)| next).or(area.map(|area| area.end));
            let slot = &bank[start..end.unwrap_or(BANK_BYTES.min(start + MAX_ROUTINE_BYTES))];
            let length = extent(slot);
            // Filler after the end is free space. Zeros count as filler only after the last block.
            let is_used = |&byte: &u8| {
                area.is_some() && if next.is_some() { byte != FILLER } else { !is_filler(&[byte]) }
            };
            let used = slot.iter().rposition(is_used).map_or(0, |last| last + 1);
            let bytes = slot[..length.map_or(slot.len(), |length| length.max(used))].to_vec();
            Block {
                numbers: numbers.clone(),
                runs_into: next.filter(|_| length.is_none()).map(|(_, numbers)| numbers[0]),
                slot: Some(start..end.unwrap_or(start + bytes.len())),
                stray: area.is_none(),
                bytes,
            }
        };
        Ok(starts.iter().map(block).collect())
    }

    /// The parts of the routines' bank that they may fill; the main one first.
    pub(super) fn routine_areas(&self) -> Result<Vec<Range<usize>>, Diagnostic> {
        let bank = self.bank_of(ROUTINES)?;
        let starts = self.starts(ROUTINES);
        if self.byte(ROUTINES.bank) == STOCK_BANK {
            let spare = layout::STOCK_SPARE;
            let ours = is_filler(&bank[spare.clone()]) || starts.contains(&spare.start);
            return Ok([layout::STOCK_ROUTINES].into_iter().chain(ours.then_some(spare)).collect());
        }
        // A hack has moved them. They have what they fill now, and the filler that follows.
        let (first, last) = (starts[0], starts[starts.len() - 1]);
        let shares_bank = self.byte(FRAMES.bank) == self.byte(ROUTINES.bank);
        let frames = self.starts(FRAMES).into_iter().find(|&frame| shares_bank && frame > last);
        let rest = &bank[last..frames.unwrap_or(BANK_BYTES)];
        let length = extent(rest).unwrap_or(MAX_ROUTINE_BYTES.min(rest.len()));
        let free = rest[length..].chunk_by(PartialEq::eq).next().filter(|run| is_filler(run));
        Ok(std::iter::once(first..last + length + free.map_or(0, <[u8]>::len)).collect())
    }
}
