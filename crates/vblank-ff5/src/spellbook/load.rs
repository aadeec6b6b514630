//! Opening ROMs and texts.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_core::{Diagnostic, Severity};
use vblank_files::{Files, Text, has_extension};

use super::{Effect, Spellbook};
use crate::definitions::Definitions;
use crate::program::Program;
use crate::rom::{Overflow, Rom};
use crate::rules::BANK_FULL;
use crate::text::{self, Outline, Target};

const LEAD_INS: RangeInclusive<u16> = 0x100..=0x106;
/// Rows that have a spell's name but only stand in for it, so that the name should find the spell.
const PLACEHOLDERS: [(RangeInclusive<u16>, &str); 2] =
    [(0x00..=0x11, "spellblade"), (0x48..=0x56, "menu")];

impl Spellbook {
    /// The ending of the names of effect texts.
    pub const EXTENSION: &str = "ff5";

    /// Opens a ROM, a text that stands alone, or a text that names the ROM which it edits.
    ///
    /// Edits that no longer fit in their bank still play: they move to a free one, with a note.
    ///
    /// # Errors
    /// Every mistake that keeps it from being read.
    pub fn open(files: &Files, path: &Path) -> Result<Self, Vec<Diagnostic>> {
        if !has_extension(path, &[Self::EXTENSION]) {
            return Ok(Self::from_rom(Rom::open(files, path).map_err(|error| vec![error])?));
        }
        let text = files.text(path).map_err(|error| vec![error.into()])?;
        match Self::rom_named_in(&text) {
            Some(rom) => {
                Self::preview(&Rom::open(files, &rom).map_err(|error| vec![error])?, &[text])
            }
            None => Self::from_text(files, &text),
        }
    }

    /// The ROM that a text says it edits.
    pub fn rom_named_in(text: &Text) -> Option<PathBuf> {
        Outline::of(text).rom()
    }

    /// The effects of a ROM.
    pub fn from_rom(rom: Rom) -> Self {
        let (program, notes) = rom.program();
        Self::new(program, Definitions::default(), Some(rom), notes)
    }

    /// The effects of a text that stands alone. Its sheets are read through `files`.
    ///
    /// # Errors
    /// Every mistake in the text or its sheets.
    pub fn from_text(files: &Files, text: &Text) -> Result<Self, Vec<Diagnostic>> {
        let definitions = read(std::slice::from_ref(text), Target::Alone)?;
        let program = text::build(&definitions, files)?;
        Ok(Self::new(program, definitions, None, Vec::new()))
    }

    /// The effects of `base` with texts put into it. [`Spellbook::rom`] is the result.
    ///
    /// # Errors
    /// Every mistake in the texts, or why they do not fit.
    pub fn assemble(
        base: &Rom,
        texts: &[Text],
        overflow: Overflow,
    ) -> Result<Self, Vec<Diagnostic>> {
        let definitions = read(texts, Target::Rom(&base.shapes()))?;
        let (rom, mut notes) = base
            .edited(&definitions, overflow)
            .map_err(|error| vec![error.with_severity(Severity::Error)])?;
        let (program, wild) = rom.program();
        notes.extend(wild);
        let base = Some(Arc::new(Self::from_rom(base.clone())));
        Ok(Self { base, ..Self::new(program, definitions, Some(rom), notes) })
    }

    /// As [`Spellbook::assemble`], except that a full bank is only a note.
    ///
    /// # Errors
    /// Every mistake in the texts.
    pub fn preview(base: &Rom, texts: &[Text]) -> Result<Self, Vec<Diagnostic>> {
        match Self::assemble(base, texts, Overflow::Refuse) {
            Err(mut errors) if errors[0].code == BANK_FULL.code => {
                let mut book = Self::assemble(base, texts, Overflow::MoveToFreeBank)?;
                book.notes.insert(0, errors.remove(0).with_severity(Severity::Warning));
                Ok(book)
            }
            result => result,
        }
    }

    fn new(
        program: Program,
        definitions: Definitions,
        rom: Option<Rom>,
        notes: Vec<Diagnostic>,
    ) -> Self {
        let mut book = Self {
            program,
            effects: Vec::new(),
            definitions,
            rom,
            notes,
            base: None,
            changed_rows: Default::default(),
            program_hash: Default::default(),
            frame_cache: Default::default(),
        };
        let mut taken = HashSet::new();
        let rows = 0..book.program.rows.len() as u16;
        book.effects = rows.filter_map(|row| book.describe(row, &mut taken)).collect();
        book
    }

    fn describe(&self, row: u16, taken: &mut HashSet<String>) -> Option<Effect> {
        let (defined, in_rom) = (self.definitions.rows.get(&row), self.rom.is_some());
        let own = self.rom.as_ref().and_then(|rom| rom.row_name(row)).map(|name| {
            let placeholder = PLACEHOLDERS.iter().find(|(rows, _)| rows.contains(&row));
            placeholder.map_or(name.clone(), |(_, kind)| format!("{name} ({kind})"))
        });
        let name = match own.or_else(|| defined?.name.clone()) {
            Some(name) if taken.insert(name.to_lowercase()) => name,
            Some(name) => format!("{name} (0x{row:02X})"),
            None => format!("0x{row:02X}"),
        };
        Some(Effect {
            row,
            name,
            parts: self.program.row(row)?,
            location: self.row_location(row)?,
            aim: defined.and_then(|defined| defined.value.aim).unwrap_or_default(),
            lead_in: in_rom && LEAD_INS.contains(&row),
            summon: self.rom.as_ref().and_then(|rom| rom.summon_place(row)),
        })
    }
}

fn read(texts: &[Text], target: Target) -> Result<Definitions, Vec<Diagnostic>> {
    let mut definitions = Definitions::default();
    let mistakes: Vec<Diagnostic> = texts
        .iter()
        .flat_map(|text| text::read_into(&mut definitions, &Outline::of(text), target))
        .collect();
    if mistakes.is_empty() { Ok(definitions) } else { Err(mistakes) }
}
