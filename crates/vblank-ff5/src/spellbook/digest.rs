//! What an effect compiles to, as a few hashes.
//!
//! Routines, frames, palettes and sheets count by their content. Their numbers stay out.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use vblank_core::Image;

use super::frames::ShownFrame;
use super::{Effect, Spellbook};
use crate::format::{Op, Reference, Row, Special, Step, Tables};
use crate::program::{CELL, SHEET, color_numbers};

/// Two effects with equal digests play alike in every battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digest {
    pub rows: u64,
    pub commands: u64,
    pub frames: u64,
    pub pictures: u64,
    pub palettes: u64,
    pub tables: u64,
}

/// Adds `content` to a hash.
fn mix(hash: &mut u64, content: impl Hash) {
    let mut hasher = DefaultHasher::new();
    (*hash, content).hash(&mut hasher);
    *hash = hasher.finish();
}

impl Spellbook {
    /// Covers the effect and those that it chains to, played or not.
    pub(crate) fn digest(&self, effect: &Effect) -> Digest {
        let mut digest = Digest { tables: self.tables_hash(), ..Digest::default() };
        mix(&mut digest.rows, (effect.aim, effect.lead_in, effect.summon));
        let chain = self.chain(effect);
        let mut graphics = Row::default().graphics;
        for link in &chain {
            let row = link.parts;
            mix(
                &mut digest.rows,
                (row.special, row.once, row.fast, row.sound, row.loads_graphics()),
            );
            if row.loads_graphics() {
                graphics = row.graphics;
            }
            let shown = self.frames_of(link);
            self.hash_commands(&mut digest.commands, row, &chain, &shown);
            self.hash_colors(&mut digest.palettes, Row { graphics, ..row });
            let sheet = self.program.sheet(graphics);
            let mut cells = BTreeSet::new();
            for &(number, shape) in &*shown {
                let (places, is_whole) = self.program.cells(number, shape);
                cells.extend(places.iter().flatten().map(|cell| cell.number));
                mix(&mut digest.frames, (shape, places, is_whole));
            }
            for cell in cells {
                mix(&mut digest.pictures, sheet.map(|sheet| cell_pixels(sheet, cell)));
            }
        }
        digest
    }

    /// The shapes are left out, since the commands count them where they use one.
    fn tables_hash(&self) -> u64 {
        *self.tables_hash.get_or_init(|| {
            let Tables { sine, fine_sine, distance_steps, angles, random, small, shapes: _ } =
                &*self.program.tables;
            let mut hash = 0;
            mix(&mut hash, (sine, fine_sine, distance_steps, angles, random, small));
            hash
        })
    }

    /// Equal for books that have equal programs.
    pub(crate) fn program_hash(&self) -> u64 {
        *self.program_hash.get_or_init(|| {
            let mut hash = 0;
            mix(&mut hash, &self.program);
            hash
        })
    }

    fn hash_colors(&self, hash: &mut u64, row: Row) {
        let count = self.color_count(row);
        for number in self.palettes_of(row) {
            mix(hash, &self.program.palette(number, row)[..count]);
        }
        for number in self.mask_palettes_of(row) {
            mix(hash, self.program.mask_palettes[usize::from(number)]);
        }
    }

    /// What an operand refers to counts by its place in the effect's own list of such things.
    fn hash_commands(&self, hash: &mut u64, row: Row, chain: &[&Effect], shown: &[ShownFrame]) {
        let (palettes, masks) = (self.palettes_of(row), self.mask_palettes_of(row));
        let place = |reference| match reference {
            Reference::Row(row) => chain.iter().position(|link| link.row == row),
            Reference::Palette(number) => palettes.iter().position(|&own| own == number),
            Reference::MaskPalette(number) => masks.iter().position(|&own| own == number),
        };
        let routines =
            Special::find(row.special).into_iter().flat_map(|it| it.routines_from(row.routine));
        for routine in routines {
            let header = self.program.header(routine);
            mix(
                hash,
                header.map(|it| {
                    (self.program.shape(it.shape()), it.period(), it.plays(), it.anchor())
                }),
            );
            let first_frame = header.map_or(0, |header| header.first_frame());
            for instruction in self.instructions(routine) {
                match (instruction.step, instruction.reference()) {
                    (Step::Show(byte), _) => {
                        let frame = first_frame + u16::from(byte);
                        mix(hash, shown.iter().position(|&(number, _)| number == frame));
                    }
                    (Step::Command(opcode, [bits, _]), Some(reference)) => {
                        let mode =
                            matches!(reference, Reference::MaskPalette(_)).then_some(bits & 7);
                        mix(hash, (opcode.code, place(reference), mode));
                    }
                    (Step::Command(opcode, [shape, _]), _) if opcode.op == Op::Reshape => {
                        mix(hash, (opcode.code, self.program.shape(shape & 63)));
                    }
                    (Step::Command(opcode, operands), _) => mix(hash, (opcode.code, operands)),
                    (Step::Unknown(bytes), _) => mix(hash, bytes),
                }
            }
        }
    }
}

/// The lines of one cell of a sheet.
fn cell_pixels(sheet: &Image, cell: u8) -> Vec<&[u8]> {
    let (side, across) = (CELL as usize, (SHEET.width / CELL) as usize);
    let first = usize::from(cell) / across * side * across + usize::from(cell) % across;
    color_numbers(sheet).chunks(side).skip(first).step_by(across).take(side).collect()
}
