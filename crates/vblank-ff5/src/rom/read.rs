//! From a ROM to a program.

use std::array;

use vblank_core::{Diagnostic, Point, Rgb555};

use super::Rom;
use super::layout::{self, Address, BANK_BYTES};
use super::pool::{FRAMES, Pool, ROUTINES};
use super::space::is_filler;
use crate::battle::Battle;
use crate::format::{Reference, Row, Shape, Tables, extent, instructions};
use crate::program::{Palette, Program, Store};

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
            spare_row: self.uses_spare_row().then(|| self.row(Row::SPARE)),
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

    /// The rows of the master table, and the spare one if it is in use.
    pub(crate) fn row_numbers(&self) -> impl Iterator<Item = u16> + use<> {
        (0..layout::ROWS.count).chain(self.uses_spare_row().then_some(Row::SPARE))
    }

    pub(super) fn uses_spare_row(&self) -> bool {
        let Ok(bank) = self.bank_of(ROUTINES) else { return false };
        let chains_to_it = |start: usize| {
            let bytes = &bank[start..BANK_BYTES.min(start + ROUTINES.max_bytes)];
            let mut body = instructions(&bytes[..extent(bytes).unwrap_or(bytes.len())]);
            body.any(|instruction| instruction.reference() == Some(Reference::Row(Row::SPARE)))
        };
        self.starts(ROUTINES).into_iter().any(chains_to_it)
    }

    /// A hack may have put other data there.
    pub(crate) fn spare_row_is_blank(&self) -> bool {
        is_filler(&self.row(Row::SPARE).to_bytes())
    }

    /// The rows of the weapon table that have this palette, for the weapon or for its hit.
    pub(crate) fn weapons_with_palette(&self, palette: u8) -> impl Iterator<Item = u16> {
        let has_it = move |&weapon: &u16| {
            [1, 4].iter().any(|&at| self.byte(layout::WEAPONS.entry(weapon).plus(at)) == palette)
        };
        (0..layout::WEAPONS.count).filter(has_it)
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

    fn store(&self, pool: Pool, findings: &mut Vec<Diagnostic>) -> Store {
        let Ok(bytes) = self.bank_of(pool).map_err(|wild| findings.push(wild)) else {
            return Store::default();
        };
        let span = |number| {
            let start = self.start_of(pool, number).offset();
            if self.has(pool, number) {
                start..BANK_BYTES.min(start + pool.max_bytes)
            } else {
                0..0
            }
        };
        Store { bytes: bytes.to_vec(), spans: (0..self.table_length(pool)).map(span).collect() }
    }

    fn palette(&self, address: Address) -> Palette {
        array::from_fn(|color| Rgb555(self.word(address.plus(2 * color))))
    }

    fn shapes(&self) -> [Shape; layout::SHAPES.count as usize] {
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
