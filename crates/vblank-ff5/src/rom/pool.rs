//! The two tables of pointers, to the routines and to the frames.
//!
//! Each table lies just before what it points to, and the game never checks a number against its
//! length. So once that data has moved to another bank, the table can grow into the place it left.

use std::collections::HashSet;
use std::ops::Range;

use vblank_core::{Diagnostic, Location};

use super::Rom;
use super::layout::{self, Address, BANK_BYTES, MARK, STOCK_BANK, Table};
use super::space::is_filler;
use crate::format::{HEADER_BYTES, MAX_ROUTINE_BYTES};
use crate::rules::{BANK_FULL, WILD_POINTER};

/// In the added part of a table, the pointer of a number that is not in use.
const NO_POINTER: u16 = 0xFFFF;

/// Routines or frames: a table of pointers into a bank that the game's code names.
#[derive(Clone, Copy)]
pub(crate) struct Pool {
    pub noun: &'static str,
    /// The table as the game has it.
    pub pointers: Table,
    /// The length of the table once it has grown. [`MARK`] then follows it.
    pub max_count: u16,
    pub bank: Address,
    /// How far the game can read from a pointer.
    pub max_bytes: usize,
    stock_places: &'static [Range<usize>],
}

pub(crate) const ROUTINES: Pool = Pool {
    noun: "routine",
    pointers: layout::ROUTINE_POINTERS,
    max_count: 512,
    bank: layout::ROUTINE_BANK,
    max_bytes: MAX_ROUTINE_BYTES,
    stock_places: &[
        layout::STOCK_ROUTINES,
        layout::STOCK_SPARE.start..BANK_BYTES - HEADER_BYTES as usize,
    ],
};

pub(crate) const FRAMES: Pool = Pool {
    noun: "frame",
    pointers: layout::FRAME_POINTERS,
    max_count: 2048,
    bank: layout::FRAME_BANK,
    max_bytes: BANK_BYTES,
    stock_places: &[layout::STOCK_FRAMES, layout::STOCK_WEAPON_FRAMES],
};

impl Pool {
    /// The part of the stock bank that a grown table and its mark cover.
    fn growth(self) -> Range<usize> {
        let [start, end] = [self.pointers.count, self.max_count]
            .map(|number| self.pointers.entry(number).offset());
        start..end + MARK.len()
    }
}

impl Rom {
    /// How many pointers a pool's table has.
    pub(super) fn table_length(&self, pool: Pool) -> u16 {
        let mark = pool.pointers.entry(pool.max_count).file_range(MARK.len());
        let has_grown = self.byte(pool.bank) != STOCK_BANK && self.image[mark] == *MARK;
        if has_grown { pool.max_count } else { pool.pointers.count }
    }

    /// Whether there is a routine or a frame of this number.
    pub(crate) fn has(&self, pool: Pool, number: u16) -> bool {
        number < pool.pointers.count
            || (number < self.table_length(pool)
                && self.word(pool.pointers.entry(number)) != NO_POINTER)
    }

    pub(crate) fn numbers(&self, pool: Pool) -> impl Iterator<Item = u16> {
        (0..self.table_length(pool)).filter(move |&number| self.has(pool, number))
    }

    /// Makes a table as long as it can be. What it points to must have left the stock bank, or be
    /// about to.
    pub(super) fn grow_table(&mut self, pool: Pool, at: &Location) -> Result<(), Diagnostic> {
        let place = pool.growth();
        let other = if pool.bank == ROUTINES.bank { FRAMES } else { ROUTINES };
        let holds_other = self.byte(other.bank) == STOCK_BANK
            && self.starts(other).iter().any(|start| place.contains(start));
        if holds_other || (self.byte(pool.bank) != STOCK_BANK && !self.has_left_stale_copy(pool)) {
            let (noun, last) = (pool.noun, pool.pointers.count - 1);
            return Err(BANK_FULL
                .report(format!("the {noun} numbers cannot go past ${last:02X}, since this ROM has other data after their table"))
                .with_help(format!("use the numbers of {noun}s that you can spare, or start from the original ROM"))
                .at(at.clone()));
        }
        let unused = NO_POINTER.to_le_bytes().repeat((pool.max_count - pool.pointers.count).into());
        self.write(Address::new(STOCK_BANK, place.start as u16), &[&unused, MARK].concat());
        Ok(())
    }

    /// Whether the place after the table still holds what has moved away, as later edits have left
    /// most of it. A hack may have put something else there.
    fn has_left_stale_copy(&self, pool: Pool) -> bool {
        const PIECE: usize = 4;
        let (Some(stock), Ok(moved)) = (self.bank(STOCK_BANK), self.bank_of(pool)) else {
            return false;
        };
        let known: HashSet<&[u8]> = moved.windows(PIECE).collect();
        let pieces = stock[pool.growth()].chunks_exact(PIECE);
        let strange = pieces.clone().filter(|piece| !is_filler(piece) && !known.contains(piece));
        strange.count() <= pieces.len() / 4
    }

    /// Where a routine or a frame starts.
    pub(crate) fn start_of(&self, pool: Pool, number: u16) -> Address {
        Address::new(self.byte(pool.bank), self.word(pool.pointers.entry(number)))
    }

    /// The offsets that a pool's pointers hold, in rising order, with repeats.
    pub(super) fn starts(&self, pool: Pool) -> Vec<usize> {
        let mut starts: Vec<usize> =
            self.numbers(pool).map(|number| self.start_of(pool, number).offset()).collect();
        starts.sort_unstable();
        starts
    }

    /// The bytes from a routine's start up to the next routine's, or to the end of the bank.
    pub(crate) fn routine_slot(&self, number: u16) -> Option<&[u8]> {
        let start = self.has(ROUTINES, number).then(|| self.start_of(ROUTINES, number).offset())?;
        let end = self.starts(ROUTINES).into_iter().find(|&next| next > start);
        self.bank_of(ROUTINES).ok()?.get(start..end.unwrap_or(BANK_BYTES))
    }

    /// The finding about this pointer, if it leads into other data.
    pub(crate) fn wild_pointer(&self, pool: Pool, number: u16) -> Option<Diagnostic> {
        let (start, noun) = (self.start_of(pool, number), pool.noun);
        let in_place = pool.stock_places.iter().any(|place| place.contains(&start.offset()));
        (start.bank() == STOCK_BANK && !in_place && self.has(pool, number)).then(|| {
            let Range { start: first, end } = pool.stock_places[0];
            WILD_POINTER
                .report(format!("the pointer of {noun} ${number:02X} leads to {start}"))
                .with_help(format!("{noun}s lie from D9/{first:04X} to D9/{:04X}", end - 1))
                .at(self.locate(pool.pointers.entry(number)))
        })
    }

    /// The bank that holds a pool, or why there is none.
    pub(crate) fn bank_of(&self, pool: Pool) -> Result<&[u8], Diagnostic> {
        let bank = self.byte(pool.bank);
        self.bank(bank).ok_or_else(|| {
            WILD_POINTER
                .report(format!("the {}s would be in bank {bank:02X}, outside the ROM", pool.noun))
                .at(self.locate(pool.bank))
        })
    }
}
