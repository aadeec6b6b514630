//! Writing definitions into a copy of a ROM.

use std::collections::BTreeMap;
use std::ops::Range;

use vblank_core::{Diagnostic, Rgb555};

use super::Rom;
use super::art::descriptor;
use super::layout::{self, Address, BANK_BYTES, STOCK_BANK, Table};
use super::names::NAME_TABLES;
use super::pool::{FRAMES, ROUTINES};
use super::space::{FILLER, FreeBanks, Overflow};
use crate::definitions::{Defined, Definitions};
use crate::format::{Row, Shape};
use crate::rules::{BANK_FULL, UNDEFINED};

impl Rom {
    /// A copy with the definitions in it, and what the user should be told about that.
    ///
    /// `shown_frames` gives the frames that this ROM's rows show, which no other may be written over.
    pub(crate) fn edited(
        &self,
        definitions: &Definitions,
        overflow: Overflow,
        shown_frames: &dyn Fn() -> Vec<(u16, Shape)>,
    ) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        within(layout::ROWS.count..Row::SPARE, "row", &definitions.rows)?;
        within(ROUTINES.max_count..u16::MAX, "routine", &definitions.routines)?;
        within(FRAMES.max_count..u16::MAX, "frame", &definitions.frames)?;
        if let Some(row) = definitions
            .rows
            .get(&Row::SPARE)
            .filter(|_| !self.spare_row_is_blank() && !self.uses_spare_row())
        {
            let refusal = BANK_FULL.report("this ROM has other data in the place of the spare row");
            return Err(refusal
                .with_help("use a row that you can do without")
                .at(row.location.clone()));
        }
        let (mut rom, mut notes) = (self.clone(), Vec::new());
        for (&number, row) in &definitions.rows {
            rom.set_row(number, row.value.over(self.row(number)));
            if let Some(name) = &row.value.name {
                let here = |diagnostic: Diagnostic| diagnostic.at(row.location.clone());
                notes.extend(rom.set_row_name(number, name).map_err(here)?.map(here));
            }
        }
        rom.put_palettes(layout::PALETTES, &definitions.palettes);
        rom.put_palettes(layout::MASK_PALETTES, &definitions.mask_palettes);
        let mut free_banks = FreeBanks::new(overflow);
        notes.extend(rom.put_routines(&definitions.routines, &mut free_banks)?);
        notes.extend(rom.put_frames(&definitions.frames, &mut free_banks, shown_frames)?);
        notes.extend(rom.put_sheets(&definitions.rows, &mut free_banks)?);
        rom.follow_checksum_of(self);
        Ok((rom, notes))
    }

    /// The bytes by which the routines, and the frames, could still grow in their banks.
    pub(crate) fn free_bytes(&self) -> [usize; 2] {
        [self.free_routine_bytes(), self.free_frame_space().map(|space| space.len())]
            .map(|free| free.unwrap_or(0))
    }

    pub(super) fn set_row(&mut self, number: u16, row: Row) {
        self.write(layout::ROWS.entry(number), &row.to_bytes());
    }

    /// A copy in which one row of the master table is another.
    pub(crate) fn with_row(&self, number: u16, row: Row) -> Self {
        let mut rom = self.clone();
        rom.set_row(number, row);
        rom.follow_checksum_of(self);
        rom
    }

    /// Whether this differs from `base` only as [`Rom::edited`] could make it.
    pub(crate) fn is_edit_of(&self, base: &Self) -> bool {
        if self.image.len() < base.image.len() || self.copier_header != base.copier_header {
            return false;
        }
        let mut rebuilt = base.clone();
        rebuilt.image.resize(self.image.len(), FILLER);
        for place in self.editable_places() {
            if let Some(bytes) = self.image.get(place.clone()) {
                rebuilt.image[place].copy_from_slice(bytes);
            }
        }
        rebuilt.follow_checksum_of(base);
        rebuilt.image == self.image
    }

    /// The parts of the image that an edit can write, except for the checksum.
    fn editable_places(&self) -> Vec<Range<usize>> {
        let tables = [layout::ROWS, layout::PALETTES, layout::MASK_PALETTES];
        let mut places =
            Vec::from_iter(tables.into_iter().chain(NAME_TABLES).map(Table::file_range));
        places.push(layout::SIZE_CODE.file_range(1));
        if self.uses_spare_row() {
            places.push(layout::ROWS.entry(Row::SPARE).file_range(5));
        }
        if let Some(bank) = self.art_bank() {
            places.extend([
                descriptor(Row::SIXTEEN_COLOR_SET).file_range(8),
                Address::new(bank, 0).file_range(BANK_BYTES),
            ]);
        }
        let in_bank = |bank, part: &Range<usize>| {
            Address::new(bank, part.start as u16).file_range(part.len())
        };
        for pool in [ROUTINES, FRAMES] {
            places.extend([pool.bank.file_range(1), pool.pointers.file_range()]);
            let moved = Some(self.byte(pool.bank)).filter(|&bank| bank != STOCK_BANK);
            places.extend(moved.map(|bank| in_bank(bank, &(0..BANK_BYTES))));
        }
        let stock = [layout::STOCK_ROUTINES, layout::STOCK_SPARE, layout::STOCK_FRAMES];
        places.extend(stock.iter().map(|part| in_bank(STOCK_BANK, part)));
        places
    }

    pub(super) fn write(&mut self, address: Address, bytes: &[u8]) {
        self.image[address.file_offset()..][..bytes.len()].copy_from_slice(bytes);
    }

    fn put_palettes(&mut self, table: Table, palettes: &BTreeMap<u16, Defined<Vec<Rgb555>>>) {
        for (&number, palette) in palettes {
            let bytes: Vec<u8> =
                palette.value.iter().flat_map(|color| color.0.to_le_bytes()).collect();
            self.write(table.entry(number), &bytes);
        }
    }

    pub(super) fn has_right_checksum(&self) -> bool {
        self.bytes(layout::CHECKSUM) == self.checksum_field()
    }

    /// Keeps a right checksum right. A stale one, as translations leave it, stays as it is.
    fn follow_checksum_of(&mut self, base: &Self) {
        if self.image != base.image && base.has_right_checksum() {
            self.write(layout::CHECKSUM, &self.checksum_field());
        }
    }

    fn checksum_field(&self) -> [u8; 4] {
        let sum =
            |bytes: &[u8]| bytes.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
        // A size between two powers of two repeats its tail to fill the larger.
        let (head, tail) = self.image.split_at(1 << self.image.len().ilog2());
        let repeats = head.len().checked_div(tail.len()).unwrap_or(0) as u16;
        let stored = sum(&self.bytes::<4>(layout::CHECKSUM));
        let total = sum(head)
            .wrapping_add(sum(tail).wrapping_mul(repeats))
            .wrapping_sub(stored)
            .wrapping_add(2 * 0xFF);
        (u32::from(total) << 16 | u32::from(!total)).to_le_bytes()
    }
}

/// An error for the first definition with one of the numbers that a ROM `lacks`.
fn within<T>(
    lacks: Range<u16>,
    noun: &str,
    defined: &BTreeMap<u16, Defined<T>>,
) -> Result<(), Diagnostic> {
    let last = lacks.start - 1;
    defined.range(lacks).next().map_or(Ok(()), |(number, defined)| {
        let message = format!("the ROM has no {noun} ${number:02X}: its last is ${last:02X}");
        Err(UNDEFINED.report(message).at(defined.location.clone()))
    })
}
