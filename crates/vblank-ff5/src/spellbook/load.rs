//! Opening ROMs and texts.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use vblank_core::Diagnostic;
use vblank_files::{Files, Text, has_extension};

use super::{Edit, Effect, Spellbook};
use crate::definitions::Definitions;
use crate::format::Row;
use crate::program::Program;
use crate::rom::Rom;
use crate::text::{self, Outline};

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
        let Some(origin) = Outline::of(&text).origin() else {
            return Self::from_text(files, &text);
        };
        let base = Self::from_origin(files, &origin).map_err(|error| vec![error])?;
        Edit::read(files, Arc::new(base), &[text])?.preview().map_err(|error| vec![error])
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
        let (program, definitions) = text::read_alone(files, text)?;
        Ok(Self::new(program, definitions, None, Vec::new()))
    }

    pub(super) fn new(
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
            tables_hash: Default::default(),
            program_hash: Default::default(),
            frame_cache: Default::default(),
        };
        let mut taken = HashSet::new();
        let rows = (0..book.program.rows.len() as u16).chain([Row::SPARE]);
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
