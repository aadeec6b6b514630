//! From a ROM to a program.

use std::array;
use std::ops::Range;

use vblank_core::{Diagnostic, Point, Rgb555};

use super::Rom;
use super::layout::{self, Address, BANK_BYTES, STOCK_BANK, Table};
use crate::battle::Battle;
use crate::format::{HEADER_BYTES, MAX_ROUTINE_BYTES, Row, Shape, Tables};
use crate::program::{Palette, Program, Store};
use crate::rules::WILD_POINTER;

/// Routines or frames: a table of pointers into a bank that the game's code names.
#[derive(Clone, Copy)]
pub(crate) struct Pool {
    pub noun: &'static str,
    pub pointers: Table,
    pub bank: Address,
    stock_places: &'static [Range<usize>],
    longest: usize,
}

pub(crate) const ROUTINES: Pool = Pool {
    noun: "routine",
    pointers: layout::ROUTINE_POINTERS,
    bank: layout::ROUTINE_BANK,
    stock_places: &[
        layout::STOCK_ROUTINES,
        layout::STOCK_SPARE.start..BANK_BYTES - HEADER_BYTES as usize,
    ],
    longest: MAX_ROUTINE_BYTES,
};

pub(crate) const FRAMES: Pool = Pool {
    noun: "frame",
    pointers: layout::FRAME_POINTERS,
    bank: layout::FRAME_BANK,
    stock_places: &[layout::STOCK_FRAMES, layout::STOCK_WEAPON_FRAMES],
    longest: BANK_BYTES,
};

impl Rom {
    /// Its effects, and a finding for each bank or graphics set that lies outside it.
    pub fn program(&self) -> (Program, Vec<Diagnostic>) {
        let mut findings = Vec::new();
        let sets = (0..=Row::SIXTEEN_COLOR_SET).map(|set| self.sheets(set));
        let sheets =
            sets.filter_map(|set| set.map_err(|wild| findings.push(wild)).ok()).flatten().collect();
        let palette = |number| (number as u8, self.palette(layout::PALETTES.entry(number)));
        let program = Program {
            rows: (0..layout::ROWS.count).map(|number| self.row(number)).collect(),
            routines: self.store(ROUTINES, &mut findings),
            frames: self.store(FRAMES, &mut findings),
            palettes: (0..layout::PALETTES.count).map(palette).collect(),
            mask_palettes: array::from_fn(|at| {
                self.palette(layout::MASK_PALETTES.entry(at as u16))
            }),
            sheets,
            tables: Box::new(self.tables()),
        };
        (program, findings)
    }

    pub(crate) fn row(&self, number: u16) -> Row {
        Row::from_bytes(self.bytes(layout::ROWS.entry(number)))
    }

    /// Where the summon of this row starts, if it has one (C1/B4A2).
    pub(crate) fn summon_place(&self, row: u16) -> Option<Point> {
        let table = layout::SUMMON_PLACES;
        let place = |number| {
            let [x, y] = [0, 2].map(|at| self.word(table.entry(number).plus(at)).cast_signed());
            Point::new(x.into(), y.into())
        };
        let number = row
            .checked_sub(0x5F)
            .filter(|&number| number < table.count && !matches!(row, 0x60 | 0x61))?;
        let is_blank = (0..table.count).all(|number| place(number) == Point::ZERO);
        Some(if is_blank { Battle::SUMMON_PLACE } else { place(number) })
    }

    /// Where a routine or a frame starts.
    pub(crate) fn start_of(&self, pool: Pool, number: u16) -> Address {
        Address::new(self.byte(pool.bank), self.word(pool.pointers.entry(number)))
    }

    /// The offsets that a pool's pointers hold, in rising order, with repeats.
    pub(super) fn starts(&self, pool: Pool) -> Vec<usize> {
        let mut starts: Vec<usize> =
            (0..pool.pointers.count).map(|number| self.start_of(pool, number).offset()).collect();
        starts.sort_unstable();
        starts
    }

    /// The bytes from a routine's start up to the next routine's, or to the end of the bank.
    pub(crate) fn routine_slot(&self, number: u16) -> Option<&[u8]> {
        let start = self.start_of(ROUTINES, number).offset();
        let end = self.starts(ROUTINES).into_iter().find(|&next| next > start);
        self.bank_of(ROUTINES).ok()?.get(start..end.unwrap_or(BANK_BYTES))
    }

    /// The finding about this pointer, if it leads into other data.
    pub(crate) fn wild_pointer(&self, pool: Pool, number: u16) -> Option<Diagnostic> {
        let (start, noun) = (self.start_of(pool, number), pool.noun);
        let in_place = pool.stock_places.iter().any(|place| place.contains(&start.offset()));
        (start.bank() == STOCK_BANK && !in_place).then(|| {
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

    fn store(&self, pool: Pool, findings: &mut Vec<Diagnostic>) -> Store {
        let Ok(bytes) = self.bank_of(pool).map_err(|wild| findings.push(wild)) else {
            return Store::default();
        };
        let starts = (0..pool.pointers.count).map(|number| self.start_of(pool, number).offset());
        Store {
            bytes: bytes.to_vec(),
            spans: starts.map(|start| start..BANK_BYTES.min(start + pool.longest)).collect(),
        }
    }

    fn palette(&self, address: Address) -> Palette {
        array::from_fn(|color| Rgb555(self.word(address.plus(2 * color))))
    }

    pub(crate) fn shapes(&self) -> [Shape; layout::SHAPES.count as usize] {
        array::from_fn(|number| {
            let [width, height] = self.bytes(layout::SHAPES.entry(number as u16));
            Shape { width, height }
        })
    }

    fn tables(&self) -> Tables {
        let square = |start: Address| array::from_fn(|down| self.bytes(start.plus(32 * down)));
        Tables {
            sine: self.bytes(layout::SINE).map(u8::cast_signed),
            fine_sine: array::from_fn(|at| self.word(layout::FINE_SINE.plus(2 * at)).cast_signed()),
            distance_steps: square(layout::DISTANCE_STEPS),
            angles: square(layout::ANGLES),
            random: self.bytes(layout::RANDOM),
            shapes: self.shapes(),
            small: Tables::small_from(|offset| self.byte(Address::new(layout::CODE_BANK, offset))),
        }
    }
}
