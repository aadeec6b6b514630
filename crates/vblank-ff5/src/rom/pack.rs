//! Putting edited routines into the ROM: in place where they fit, else by repacking them all.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use vblank_core::{Diagnostic, Location};

use super::Rom;
use super::blocks::Block;
use super::layout::{Address, STOCK_BANK, STOCK_WEAPON_FRAMES};
use super::pool::ROUTINES;
use super::space::{FILLER, FreeBanks, Shortage, moved};
use crate::definitions::{Defined, Routine};
use crate::format::{MAX_ROUTINE_BYTES, extent};
use crate::rules::{BANK_FULL, ROUTINE_TOO_LONG, RUNS_ON, UNSHARED};

/// In a free bank, routines stop where frames would start if they were moved there too.
const MOVED_AREA: Range<usize> = 0..STOCK_WEAPON_FRAMES.start;

impl Rom {
    /// Returns what the user should be told.
    pub(super) fn put_routines(
        &mut self,
        routines: &BTreeMap<u16, Defined<Arc<Routine>>>,
        free_banks: &mut FreeBanks,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        if routines.is_empty() {
            return Ok(Vec::new());
        }
        let (mut blocks, mut notes) = (self.blocks()?, Vec::new());
        let mut misfit = None;
        for (number, routine) in routines {
            // Another text's edit may have taken some of the numbers that share this body.
            let is_own = |number: &u16| Arc::ptr_eq(&routines[number].value, &routine.value);
            let numbers: Vec<u16> = routine.value.numbers.iter().copied().filter(is_own).collect();
            if *number != numbers[0] {
                continue;
            }
            let fits = replace(&mut blocks, &numbers, routine, &mut notes)?;
            misfit = misfit.or((!fits).then_some(&routine.location));
        }
        blocks.retain(|block| !block.numbers.is_empty());
        let at =
            |block: &Block| routines.get(&block.numbers[0]).map(|routine| routine.location.clone());
        let broken = chains(&blocks)
            .map(|chain| &chain[chain.len() - 1])
            .find(|last| last.runs_into.is_some());
        if let Some(block @ Block { runs_into: Some(next), .. }) = broken {
            let message = format!(
                "routine ${:02X} runs into ${next:02X}, which does not follow it in the ROM",
                block.numbers[0]
            );
            return Err(RUNS_ON
                .report(message)
                .with_help("give it an `end` of its own")
                .at(at(block)));
        }
        let past_table =
            routines.range(self.table_length(ROUTINES)..).next().map(|(_, it)| &it.location);
        if let Some(at) = past_table {
            self.grow_table(ROUTINES, at)?;
        }
        match (past_table.filter(|_| self.byte(ROUTINES.bank) == STOCK_BANK), misfit) {
            (Some(at), _) => {
                notes.push(self.move_routines(blocks, free_banks, Shortage::Numbers, at)?)
            }
            (None, Some(at)) => notes.extend(self.repack(blocks, free_banks, at)?),
            (None, None) => blocks.iter().for_each(|block| self.write_in_place(block)),
        }
        Ok(notes)
    }

    /// The bytes by which the routines could still grow where they are.
    pub(super) fn free_routine_bytes(&self) -> Result<usize, Diagnostic> {
        let own: Vec<Block> = self.blocks()?.into_iter().filter(|block| !block.stray).collect();
        Ok(self.routine_areas()?.iter().map(Range::len).sum::<usize>().saturating_sub(size(&own)))
    }

    fn write_in_place(&mut self, block: &Block) {
        let Some(slot) = block.slot.clone() else { return };
        let start = Address::new(self.byte(ROUTINES.bank), slot.start as u16);
        if !self.image[start.file_offset()..].starts_with(&block.bytes) {
            // What the old body no longer needs becomes free space; older filler stays as it is.
            let old = &self.image[start.file_offset()..][..slot.len()];
            let used = old.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            self.write(start, &vec![FILLER; used]);
            self.write(start, &block.bytes);
        }
        self.point(&block.numbers, slot.start);
    }

    fn repack(
        &mut self,
        blocks: Vec<Block>,
        free_banks: &mut FreeBanks,
        at: &Location,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let areas = self.routine_areas()?;
        let (strays, mut own): (Vec<Block>, Vec<Block>) =
            blocks.iter().cloned().partition(|block| block.stray);
        let mut lacking = size(&own).saturating_sub(areas[0].len());
        let mut spilt = Vec::new();
        if let (1.., Some(spare)) = (lacking, areas.get(1)) {
            let alone = chains(&own).filter_map(|chain| <&[Block; 1]>::try_from(chain).ok());
            let best = alone
                .filter(|[block]| block.bytes.len() <= spare.len())
                .max_by_key(|[block]| block.bytes.len());
            spilt.extend(best.map(|[block]| block.clone()));
            own.retain(|block| !spilt.contains(block));
            lacking = lacking.saturating_sub(size(&spilt));
        }
        if lacking == 0 {
            let bank = self.byte(ROUTINES.bank);
            self.fill(bank, areas[0].clone(), &own);
            if let Some(spare) = areas.get(1).filter(|_| !spilt.is_empty()) {
                self.fill(bank, spare.clone(), &spilt);
            }
            strays.iter().for_each(|stray| self.write_in_place(stray));
            return Ok(None);
        }
        self.move_routines(blocks, free_banks, Shortage::Bytes(lacking), at).map(Some)
    }

    fn move_routines(
        &mut self,
        mut blocks: Vec<Block>,
        free_banks: &mut FreeBanks,
        why: Shortage,
        at: &Location,
    ) -> Result<Diagnostic, Diagnostic> {
        let bank = free_banks.claim(self, ROUTINES, why, at)?;
        if size(&blocks) > MOVED_AREA.len() {
            let message = format!(
                "the routines have {} bytes, and even a free bank takes only {}",
                size(&blocks),
                MOVED_AREA.len()
            );
            return Err(BANK_FULL.report(message).at(at.clone()));
        }
        blocks.iter_mut().for_each(|block| block.slot = None);
        // Bytes kept after the last routine could not be told from other data, and would hide the room behind them.
        let ends_cleanly = |block: &Block| extent(&block.bytes) == Some(block.bytes.len());
        let after_last_clean = blocks.iter().rposition(ends_cleanly).map_or(0, |at| at + 1);
        blocks.rotate_left(after_last_clean);
        self.fill(bank, MOVED_AREA, &blocks);
        self.write(ROUTINES.bank, &[bank]);
        Ok(moved(self, ROUTINES))
    }

    /// Lays blocks in an area in order, each staying where it is for as long as there is room.
    fn fill(&mut self, bank: u8, area: Range<usize>, blocks: &[Block]) {
        let old_end = blocks
            .iter()
            .filter_map(|block| block.slot.as_ref().map(|slot| slot.start + block.bytes.len()))
            .max();
        let (mut next, mut still_to_lay) = (area.start, size(blocks));
        for chain in chains(blocks) {
            let home =
                chain[0].slot.as_ref().map(|slot| slot.start).filter(|home| area.contains(home));
            let start = home.unwrap_or(next).clamp(next, area.end - still_to_lay);
            self.write(Address::new(bank, next as u16), &vec![FILLER; start - next]);
            next = start;
            for block in chain {
                self.write(Address::new(bank, next as u16), &block.bytes);
                self.point(&block.numbers, next);
                (next, still_to_lay) = (next + block.bytes.len(), still_to_lay - block.bytes.len());
            }
        }
        let stale = old_end.unwrap_or(0).min(area.end).saturating_sub(next);
        self.write(Address::new(bank, next as u16), &vec![FILLER; stale]);
    }

    fn point(&mut self, numbers: &[u16], offset: usize) {
        for &number in numbers {
            self.write(ROUTINES.pointers.entry(number), &(offset as u16).to_le_bytes());
        }
    }
}

fn size(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.bytes.len()).sum()
}

/// Runs of blocks that must stay side by side.
fn chains(blocks: &[Block]) -> impl Iterator<Item = &[Block]> {
    blocks.chunk_by(|block, next| {
        block.runs_into.is_some_and(|number| next.numbers.contains(&number))
    })
}

/// Gives a routine's numbers its bytes, and says whether they can stay where they are.
fn replace(
    blocks: &mut Vec<Block>,
    numbers: &[u16],
    defined: &Defined<Arc<Routine>>,
    notes: &mut Vec<Diagnostic>,
) -> Result<bool, Diagnostic> {
    let Routine { bytes, runs_into, .. } = &*defined.value;
    let at = defined.location.clone();
    let holds_any = |block: &Block| block.numbers.iter().any(|number| numbers.contains(number));
    let same = |block: &Block| (&block.bytes, block.runs_into) == (bytes, *runs_into);
    let exists = |number| blocks.iter().any(|block| block.numbers.contains(number));
    if numbers.iter().all(exists) && blocks.iter().filter(|block| holds_any(block)).all(same) {
        return Ok(true);
    }
    if let Some(length @ 257..) = extent(bytes) {
        let message = format!(
            "routine ${:02X} has {length} bytes, and the game can run only {MAX_ROUTINE_BYTES}",
            numbers[0]
        );
        return Err(ROUTINE_TOO_LONG.report(message).at(at));
    }
    let mut emptied = None;
    for (place, block) in blocks.iter_mut().enumerate().filter(|(_, block)| holds_any(block)) {
        block.numbers.retain(|number| !numbers.contains(number));
        if let Some(other) = block.numbers.first() {
            let message =
                format!("routine ${:02X} no longer shares its body with ${other:02X}", numbers[0]);
            notes.push(
                UNSHARED
                    .report(message)
                    .with_help("list both numbers to change both")
                    .at(at.clone()),
            );
        } else {
            emptied = emptied.or(Some(place));
        }
    }
    let mut block = Block {
        numbers: numbers.to_vec(),
        bytes: bytes.clone(),
        runs_into: *runs_into,
        slot: None,
        stray: false,
    };
    let Some(place) = emptied else {
        blocks.push(block);
        return Ok(false);
    };
    // A stray's old place is not ours to write in.
    block.slot = blocks[place].slot.clone().filter(|_| !blocks[place].stray);
    let room = block.slot.as_ref().map_or(0, Range::len);
    blocks[place] = block;
    Ok(bytes.len() == room || (bytes.len() < room && runs_into.is_none()))
}
