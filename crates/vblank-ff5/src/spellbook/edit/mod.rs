//! Putting texts into a ROM.

mod art;
mod copy;
mod import;
mod unused;

use std::sync::Arc;

use vblank_core::{Diagnostic, Severity};
use vblank_files::{Files, Text};

pub(crate) use self::unused::Unused;
use super::Spellbook;
use crate::definitions::{Defined, Definitions, RowFields};
use crate::limits;
use crate::rom::{Overflow, Rom, name_in_text};
use crate::rules::{BANK_FULL, LABEL_ONLY};
use crate::text::{self, Outline, Target};

/// What texts ask of a ROM.
#[derive(Clone)]
pub(crate) struct Edit {
    base: Arc<Spellbook>,
    rom: Rom,
    definitions: Definitions,
    notes: Vec<Diagnostic>,
}

impl Spellbook {
    /// The effects of `base` with texts put into it. [`Spellbook::rom`] is the result.
    ///
    /// # Errors
    /// Every mistake in the texts and their sheets, or why they do not fit.
    pub fn assemble(
        files: &Files,
        base: &Rom,
        texts: &[Text],
        overflow: Overflow,
    ) -> Result<Self, Vec<Diagnostic>> {
        let edit = Edit::read(files, Arc::new(Self::from_rom(base.clone())), texts)?;
        edit.apply(overflow).map_err(|error| vec![error])
    }
}

impl Edit {
    /// Reads texts as an edit of the ROM of `base`.
    pub(crate) fn read(
        files: &Files,
        base: Arc<Spellbook>,
        texts: &[Text],
    ) -> Result<Self, Vec<Diagnostic>> {
        let rom = base.needed_rom().map_err(|error| vec![error])?.clone();
        let mut edit = Self { base, rom, definitions: Definitions::default(), notes: Vec::new() };
        let (mut read, mut mistakes) = (Vec::new(), Vec::new());
        for text in texts {
            let target = Target::Rom(&edit.rom, &edit.base.program);
            match text::read_into(&mut edit.definitions, &Outline::of(text), target) {
                Ok(rows) => read.push(rows),
                Err(found) => mistakes.extend(found),
            }
        }
        for text in read {
            edit.notes.extend(art::unused_sheets(&text));
            for (number, mut row) in text.rows {
                if mistakes.len() >= limits::MISTAKES {
                    break;
                }
                edit.settle_name(number, &mut row);
                let sheet = row.value.sheet.take().and_then(|sheet| text.sheets.get(&sheet));
                let painted =
                    sheet.map_or(Ok(()), |sheet| edit.paint(files, number, &mut row.value, sheet));
                let base = Some(&edit.base.program);
                mistakes.extend(
                    painted.and_then(|()| edit.definitions.define_row(number, row, base)).err(),
                );
            }
        }
        mistakes.dedup();
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        edit.give_out_palettes().map_err(|error| vec![error])?;
        Ok(edit)
    }

    /// Drops a `name=` that the ROM has already, and warns of a label that looks like a new name.
    fn settle_name(&mut self, number: u16, row: &mut Defined<RowFields>) {
        let Some(own) = self.rom.row_name(number).map(|name| name_in_text(&name)) else { return };
        match (&row.value.name, &row.name) {
            (Some(name), _) if *name == own => row.value.name = None,
            (None, Some(label)) if row.value.has_quoted_label && *label != own => self.notes.push(
                LABEL_ONLY
                    .report(format!(
                        "\"{label}\" is only a label: the game still calls this row \"{own}\""
                    ))
                    .with_help(format!("to rename it, write `name=\"{label}\"`"))
                    .at(row.location.clone()),
            ),
            _ => {}
        }
        row.value.has_quoted_label = false;
    }

    /// The edited ROM, or why the edit does not fit.
    pub(crate) fn apply(&self, overflow: Overflow) -> Result<Spellbook, Diagnostic> {
        let shown_frames =
            || self.base.effects.iter().flat_map(|it| self.base.frames_of(it).to_vec()).collect();
        let edited = self.rom.edited(&self.definitions, overflow, &shown_frames);
        let (rom, written) = edited.map_err(|error| error.with_severity(Severity::Error))?;
        let (program, wild) = rom.program();
        let mut notes = [self.notes.clone(), written, wild].concat();
        let inherited: Vec<_> =
            self.base.notes.iter().filter(|note| !notes.contains(note)).cloned().collect();
        notes.extend(inherited);
        let book = Spellbook::new(program, self.definitions.clone(), Some(rom), notes);
        Ok(Spellbook { base: Some(self.base.clone()), ..book })
    }

    /// As [`Edit::apply`], except that what does not fit moves to a free bank, with a warning.
    pub(crate) fn preview(&self) -> Result<Spellbook, Diagnostic> {
        match self.apply(Overflow::Refuse) {
            Err(full) if full.code == BANK_FULL.code => {
                let mut book = self.apply(Overflow::MoveToFreeBank)?;
                book.notes.insert(0, full.with_severity(Severity::Warning));
                Ok(book)
            }
            result => result,
        }
    }
}
