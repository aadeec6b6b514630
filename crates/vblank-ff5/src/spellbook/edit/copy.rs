//! Copying effects into a ROM under numbers that no other row uses.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use vblank_core::{Diagnostic, Location};

use super::{Edit, Unused};
use crate::definitions::{Defined, Frame, Routine, RowFields};
use crate::format::{END, Op, Reference, Row, Shape, Special, Step, extent};
use crate::rom::Overflow;
use crate::rules::{RUNS_ON, UNDEFINED, UNKNOWN_SHAPE};
use crate::spellbook::{Effect, Part, Spellbook};

/// The numbers that the parts of some effects get. What is not here keeps its number.
#[derive(Default)]
pub(super) struct Renumbering {
    pub rows: BTreeMap<u16, u16>,
    pub mask_palettes: BTreeMap<u8, u8>,
    /// By the old number and the count of colours.
    palettes: BTreeMap<(u8, usize), u8>,
    frame_distance: i16,
}

impl Renumbering {
    pub(super) fn new(rows: BTreeMap<u16, u16>, mask_palettes: BTreeMap<u8, u8>) -> Self {
        Self { rows, mask_palettes, ..Self::default() }
    }
}

impl Edit {
    /// The ROM with a private copy of one effect's routines, frames and palettes in its row.
    ///
    /// What that row alone uses keeps its number. `self` holds other edits, whose numbers are avoided.
    pub(crate) fn private_copy(&self, effect: &Effect) -> Result<Spellbook, Diagnostic> {
        let mut unused = Unused::of(&self.apply(Overflow::MoveToFreeBank)?, &[effect.row]);
        let mut edit = Self { definitions: Default::default(), notes: Vec::new(), ..self.clone() };
        edit.copy(&self.base, &[effect], Renumbering::default(), &mut unused)?;
        let copy = edit.preview()?;
        if !copy.changed_rows().is_empty() {
            return Err(UNDEFINED
                .report("a copy of this effect would not play as it does, since it reads outside its own frames or routines")
                .with_help("`vblank check` says where; mend that first, or leave out `--own`")
                .at(effect.location.clone()));
        }
        Ok(copy)
    }

    /// Defines `effects` of the book `from`, with their routines, frames and palettes.
    pub(super) fn copy(
        &mut self,
        from: &Spellbook,
        effects: &[&Effect],
        mut numbers: Renumbering,
        unused: &mut Unused,
    ) -> Result<(), Diagnostic> {
        let at = &effects[0].location;
        let here =
            |error: Diagnostic| if error.location.is_some() { error } else { error.at(at.clone()) };
        numbers.frame_distance = self.copy_frames(from, effects, unused, at).map_err(here)?;
        for effect in effects {
            let number = numbers.rows.get(&effect.row).copied().unwrap_or(effect.row);
            let (row, before) = (effect.parts, self.rom.row(number));
            let colors = from.color_count(row);
            for old in from.palettes_named_by(row) {
                if let Entry::Vacant(entry) = numbers.palettes.entry((old, colors)) {
                    let preferred = if from.rom().is_some() { old } else { before.palette };
                    let new = unused.take_palette(Some(preferred), colors).map_err(here)?;
                    self.definitions.set_palette(
                        new,
                        &from.program.stored_palette(old)[..colors],
                        at,
                    );
                    entry.insert(new);
                }
            }
            let routine = unused
                .take_routines(Some(before.routine), own_routines(row).len().max(1) as u16)
                .map_err(here)?;
            self.copy_routines(from, row, routine, &numbers, at).map_err(here)?;
            let copied = Row { routine, palette: numbers.palettes[&(row.palette, colors)], ..row };
            let name = from.definitions.rows.get(&effect.row).and_then(|it| it.value.name.clone());
            let value = RowFields { name, ..copied.into() };
            self.definitions
                .rows
                .insert(number, Defined { name: None, location: effect.location.clone(), value });
        }
        Ok(())
    }

    /// Returns the distance by which their numbers have moved.
    fn copy_frames(
        &mut self,
        from: &Spellbook,
        effects: &[&Effect],
        unused: &mut Unused,
        at: &Location,
    ) -> Result<i16, Diagnostic> {
        let shown = from.largest_shapes(effects);
        let routines: BTreeSet<u16> =
            effects.iter().flat_map(|effect| own_routines(effect.parts)).collect();
        // `enemy_frames` can count down by wrapping round a bank, which only a move by whole banks keeps.
        let wraps = routines.iter().flat_map(|&routine| from.instructions(routine)).any(|instruction| {
            matches!(instruction.step, Step::Command(opcode, [0x80..=0xFF, _]) if opcode.op == Op::EnemyFrames)
        });
        let named: Vec<BTreeSet<u16>> =
            routines.iter().map(|&routine| frames_named(from, routine)).collect();
        let stays_in_one_bank = |by: i16, frames: &BTreeSet<u16>| {
            let bank = |frame: Option<&u16>| {
                frame.map(|frame| frame.checked_add_signed(by).map(|moved| moved / 128))
            };
            bank(frames.first()) == bank(frames.last()) && bank(frames.first()) != Some(None)
        };
        let allows = |by: i16| {
            (!wraps || by % 128 == 0) && named.iter().all(|frames| stays_in_one_bank(by, frames))
        };
        let distance = unused.take_frames(&shown.keys().copied().collect(), allows)?;
        for (number, shape) in shown {
            let frame = from.definitions.frames.get(&number).cloned().unwrap_or_else(|| {
                let (mut places, _) = from.program.cells(number, shape);
                places.resize(shape.cells(), None);
                Defined { name: None, location: at.clone(), value: Frame { shape, places } }
            });
            self.definitions.frames.insert(number.wrapping_add_signed(distance), frame);
        }
        Ok(distance)
    }

    /// Copies the routines of `row` to the numbers from `first` on. Equal ones share a body.
    fn copy_routines(
        &mut self,
        from: &Spellbook,
        row: Row,
        first: u16,
        numbers: &Renumbering,
        at: &Location,
    ) -> Result<(), Diagnostic> {
        let mut copies: Vec<Defined<Routine>> = Vec::new();
        for (old, new) in own_routines(row).zip(first..) {
            let location =
                from.definition_of(Part::Routine(old)).cloned().or_else(|| from.locate(old, 0));
            let bytes = match location {
                Some(_) => self
                    .renumbered(from, old, numbers, from.color_count(row))
                    .map_err(|error| error.at(location.clone()))?,
                // A text need not define the routine of a mote that it never wakes.
                None => vec![0, 0, 0, END],
            };
            let location = location.unwrap_or_else(|| at.clone());
            if let Some(same) = copies.iter_mut().find(|copy| copy.value.bytes == bytes) {
                same.value.numbers.push(new);
                continue;
            }
            let written = from.definitions.routines.get(&old);
            let statements = written.map(|it| it.value.statements.clone()).unwrap_or_default();
            let value = Routine { numbers: vec![new], bytes, runs_into: None, statements };
            copies.push(Defined { name: written.and_then(|it| it.name.clone()), location, value });
        }
        copies.into_iter().try_for_each(|Defined { name, location, value }| {
            self.definitions
                .define_routine(&Defined { name, location, value: Arc::new(value) }, None)
        })
    }

    /// A routine's bytes, with the new number of everything that they name.
    fn renumbered(
        &self,
        from: &Spellbook,
        routine: u16,
        numbers: &Renumbering,
        colors: usize,
    ) -> Result<Vec<u8>, Diagnostic> {
        let whole = from
            .program
            .routines
            .get(routine)
            .and_then(|bytes| Some(bytes[..extent(bytes)?].to_vec()));
        let (mut bytes, header) = whole.zip(from.program.header(routine)).ok_or_else(|| {
            RUNS_ON.report(format!(
                "{} has no end, so it cannot be copied",
                from.routine_title(routine)
            ))
        })?;
        bytes[0] = self.shape_byte(from, bytes[0])?;
        for instruction in from.instructions(routine) {
            let last = instruction.end() - 1;
            match (instruction.step, instruction.reference()) {
                (Step::Show(byte), _) => {
                    let frame = (header.first_frame() + u16::from(byte))
                        .wrapping_add_signed(numbers.frame_distance);
                    (bytes[2], bytes[last]) =
                        (bytes[2] & 0xE0 | (frame / 128) as u8, (frame % 128) as u8);
                }
                (_, Some(Reference::Row(old))) if let Some(new) = numbers.rows.get(&old) => {
                    bytes[last - 1..=last].copy_from_slice(&new.to_le_bytes());
                }
                (_, Some(Reference::Palette(old))) => {
                    bytes[last] = numbers.palettes[&(old, colors)]
                }
                (_, Some(Reference::MaskPalette(old)))
                    if let Some(new) = numbers.mask_palettes.get(&old) =>
                {
                    bytes[last] = bytes[last] & 0x87 | new << 3;
                }
                _ if instruction.op() == Some(Op::Reshape) => {
                    bytes[last] = self.shape_byte(from, bytes[last])?
                }
                _ => {}
            }
        }
        Ok(bytes)
    }

    /// A hack may have changed the table of shapes.
    fn shape_byte(&self, from: &Spellbook, byte: u8) -> Result<u8, Diagnostic> {
        let (shapes, wanted): (&[Shape], _) =
            (&self.base.program.tables.shapes, from.program.shape(byte & 63));
        match wanted {
            Some(shape) if shapes[usize::from(byte & 63)] != shape => {
                let number = shapes.iter().position(|&own| own == shape).map(|number| number as u8);
                number.ok_or_else(|| UNKNOWN_SHAPE.report(format!("this ROM has no shape {shape}")))
            }
            _ => Ok(byte),
        }
    }
}

/// The row's routine and those that its special counts on from it. A routine that a special names
/// by a fixed number cannot be given another.
fn own_routines(row: Row) -> std::ops::Range<u16> {
    row.routine..row.routine + Special::find(row.special).map_or(1, |special| special.routines)
}

/// The frames that a routine's frame bytes name.
fn frames_named(book: &Spellbook, routine: u16) -> BTreeSet<u16> {
    let first = book.program.header(routine).map_or(0, |header| header.first_frame());
    let bytes = book.instructions(routine).filter_map(|instruction| match instruction.step {
        Step::Show(byte) => Some(byte),
        _ => None,
    });
    bytes.map(|byte| first + u16::from(byte)).collect()
}
