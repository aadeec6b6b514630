//! What an effect compiles to, as a few hashes, and from those which rows an edit has changed.
//!
//! Routines, frames, palettes and sheets count by their content. Their numbers stay out.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use vblank_core::{Image, Pixels};

use super::usage::ShownFrame;
use super::{Effect, Spellbook};
use crate::format::{MAX_FRAME_BYTES, Op, Reference, Row, Special, Step, Tables};
use crate::program::{CELL, SHEET};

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
pub(super) fn mix(hash: &mut u64, content: impl Hash) {
    let mut hasher = DefaultHasher::new();
    (*hash, content).hash(&mut hasher);
    *hash = hasher.finish();
}

impl Spellbook {
    /// Covers the effect and those that it chains to, played or not.
    pub(crate) fn digest(&self, effect: &Effect) -> Digest {
        self.digest_with(effect, true)
    }

    /// The rows that do not play as they do in `old`.
    pub(crate) fn rows_changed_from(&self, old: &Self) -> Vec<u16> {
        // Finding a row's frames means playing it, so that is left until something else differs.
        let frames_differ = !self.frame_bytes().eq(old.frame_bytes());
        let has_changed = |effect: &&Effect| {
            old.effect(effect.row).is_none_or(|before| {
                (frames_differ || self.digest_with(effect, false) != old.digest_with(before, false))
                    && self.digest(effect) != old.digest(before)
            })
        };
        self.effects.iter().filter(has_changed).map(|effect| effect.row).collect()
    }

    /// For each frame, all the bytes that any shape could read.
    fn frame_bytes(&self) -> impl Iterator<Item = &[u8]> {
        let frames = &self.program.frames;
        let all = frames.numbers().filter_map(|number| frames.get(number));
        all.map(|bytes| &bytes[..bytes.len().min(MAX_FRAME_BYTES)])
    }

    /// Without `frames`, frames count by their numbers, and sheets whole.
    fn digest_with(&self, effect: &Effect, frames: bool) -> Digest {
        let mut digest = Digest::default();
        let Tables { sine, fine_sine, distance_steps, angles, random, small, shapes: _ } =
            &*self.program.tables;
        mix(&mut digest.tables, (sine, fine_sine, random, small.as_flattened()));
        mix(&mut digest.tables, (distance_steps.as_flattened(), angles.as_flattened()));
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
            let shown = frames.then(|| self.frames_of(link));
            self.hash_commands(&mut digest.commands, row, &chain, shown.as_deref());
            self.hash_colors(&mut digest.palettes, Row { graphics, ..row });
            let sheet = self.program.sheet(graphics);
            let Some(shown) = shown else {
                mix(&mut digest.pictures, sheet);
                continue;
            };
            let mut cells = BTreeSet::new();
            for &(number, shape) in &*shown {
                let mut places = Vec::new();
                let read = self.program.frame(number, shape, |place| places.push(place));
                cells.extend(places.iter().flatten().map(|cell| cell.number));
                mix(&mut digest.frames, (shape, places, read.map(|read| read.is_ok())));
            }
            for cell in cells {
                mix(&mut digest.pictures, sheet.map(|sheet| cell_pixels(sheet, cell)));
            }
        }
        digest
    }

    fn hash_colors(&self, hash: &mut u64, row: Row) {
        let count = if self.has_sixteen_colors(row) { 16 } else { 8 };
        for number in self.palettes_of(row) {
            mix(hash, &self.program.palette(number, row)[..count]);
        }
        for number in self.mask_palettes_of(row) {
            mix(hash, self.program.mask_palettes[usize::from(number)]);
        }
    }

    /// What an operand refers to counts by its place in the effect's own list of such things.
    fn hash_commands(
        &self,
        hash: &mut u64,
        row: Row,
        chain: &[&Effect],
        shown: Option<&[ShownFrame]>,
    ) {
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
                        let place =
                            |shown: &[ShownFrame]| shown.iter().position(|it| it.0 == frame);
                        mix(hash, shown.map_or(Some(frame.into()), place));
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
    let Pixels::Indexed { indices, .. } = sheet.pixels() else { return Vec::new() };
    let (side, across) = (CELL as usize, (SHEET.width / CELL) as usize);
    let first = usize::from(cell) / across * side * across + usize::from(cell) % across;
    indices.chunks(side).skip(first).step_by(across).take(side).collect()
}
