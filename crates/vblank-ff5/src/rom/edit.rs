//! Writing definitions into a copy of a ROM.

use std::collections::BTreeMap;
use std::ops::Range;

use vblank_core::{Diagnostic, Rgb555};

use super::Rom;
use super::layout::{self, Address, BANK_BYTES, STOCK_BANK, Table};
use super::read::{FRAMES, ROUTINES};
use super::space::{FILLER, FreeBank, Overflow};
use crate::definitions::{Defined, Definitions};
use crate::format::Row;
use crate::rules::UNDEFINED;

impl Rom {
    /// A copy with the definitions in it, and what the user should be told about that.
    pub(crate) fn edited(
        &self,
        definitions: &Definitions,
        overflow: Overflow,
    ) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        within(layout::ROWS, "row", &definitions.rows)?;
        within(layout::ROUTINE_POINTERS, "routine", &definitions.routines)?;
        within(layout::FRAME_POINTERS, "frame", &definitions.frames)?;
        let mut rom = self.clone();
        for (&number, row) in &definitions.rows {
            rom.write(layout::ROWS.entry(number), &row.value.over(self.row(number)).to_bytes());
        }
        rom.put_palettes(layout::PALETTES, &definitions.palettes)?;
        rom.put_palettes(layout::MASK_PALETTES, &definitions.mask_palettes)?;
        let mut free_bank = FreeBank::new(overflow);
        let mut notes = rom.put_routines(&definitions.routines, &mut free_bank)?;
        notes.extend(rom.put_frames(&definitions.frames, &mut free_bank)?);
        rom.follow_checksum_of(self);
        Ok((rom, notes))
    }

    /// A copy in which one row of the master table is another. A number past the table changes nothing.
    pub(crate) fn with_row(&self, number: u16, row: Row) -> Self {
        let mut rom = self.clone();
        if number < layout::ROWS.count {
            rom.write(layout::ROWS.entry(number), &row.to_bytes());
        }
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
        let mut places = Vec::from(tables.map(Table::file_range));
        places.push(layout::SIZE_CODE.file_range(1));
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

    /// Sixteen colours for an effect palette are two palettes of the ROM, side by side.
    fn put_palettes(
        &mut self,
        table: Table,
        palettes: &BTreeMap<u16, Defined<Vec<Rgb555>>>,
    ) -> Result<(), Diagnostic> {
        for (&number, palette) in palettes {
            let bytes: Vec<u8> =
                palette.value.iter().flat_map(|color| color.0.to_le_bytes()).collect();
            if bytes.len() > table.stride * usize::from(table.count - number) {
                return Err(UNDEFINED
                    .report("the last palette has room for only 8 colours")
                    .at(palette.location.clone()));
            }
            self.write(table.entry(number), &bytes);
        }
        Ok(())
    }

    /// Keeps a right checksum right. A stale one, as translations leave it, stays as it is.
    fn follow_checksum_of(&mut self, base: &Self) {
        if self.image != base.image && base.bytes(layout::CHECKSUM) == base.checksum_field() {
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

fn within<T>(
    table: Table,
    noun: &str,
    defined: &BTreeMap<u16, Defined<T>>,
) -> Result<(), Diagnostic> {
    defined.range(table.count..).next().map_or(Ok(()), |(number, defined)| {
        let message =
            format!("the ROM has no {noun} ${number:02X}: its last is ${:02X}", table.count - 1);
        Err(UNDEFINED.report(message).at(defined.location.clone()))
    })
}
