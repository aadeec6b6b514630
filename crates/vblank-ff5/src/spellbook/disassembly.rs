//! Which files a ROM is written out as, and what goes in each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use vblank_core::Diagnostic;

use super::usage::Users;
use super::{Effect, Part, Spellbook};
use crate::definitions::Frame;
use crate::rom::{Block, Rom};
use crate::text::{self, Writer};

/// The PNG that a text names for a value of `Row::graphics`, by its path from the text's folder.
pub(crate) type SheetFiles = BTreeMap<u8, String>;

struct Disassembler<'a> {
    book: &'a Spellbook,
    rom: &'a Rom,
    blocks: Vec<Block>,
    users: Users,
}

impl Spellbook {
    /// The whole ROM as texts, each with its path in `folder`: the rows, palettes, frames and each routine.
    ///
    /// # Errors
    /// If there is no ROM, or its routines cannot be found.
    pub fn disassemble(&self, folder: &Path) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
        let out = Disassembler::of(self)?;
        let file = |name: &str, write: &dyn Fn(&mut Writer)| {
            let path = PathBuf::from(name).with_extension(Self::EXTENSION);
            let mut text = out.start(&folder.join(&path).with_file_name(""));
            write(&mut text);
            (path, text.text)
        };
        let effects: Vec<&Effect> = self.effects.iter().collect();
        let mut files = vec![
            file("effects", &|text| out.rows(text, &effects, &SheetFiles::new())),
            file("palettes", &|text| {
                self.program.palettes.keys().for_each(|&number| out.palette(text, number));
                (0..16).for_each(|number| out.mask_palette(text, number));
            }),
            file("frames", &|text| out.frames(text, &effects, |_| true)),
        ];
        for block in &out.blocks {
            files.push(file(&format!("routines/{:03X}", block.numbers[0]), &|text| {
                out.block(text, block)
            }));
        }
        Ok(files)
    }

    /// One effect as a text in `folder`, with the rows that it chains to and their routines, frames
    /// and palettes.
    ///
    /// # Errors
    /// If there is no ROM, or its routines cannot be found.
    pub fn disassemble_effect(&self, effect: &Effect, folder: &Path) -> Result<String, Diagnostic> {
        self.effect_text(effect, folder, &SheetFiles::new(), |_| true)
    }

    /// As [`Spellbook::disassemble_effect`], with only the parts that are `wanted`.
    pub(crate) fn effect_text(
        &self,
        effect: &Effect,
        folder: &Path,
        sheets: &SheetFiles,
        wanted: impl Fn(Part) -> bool,
    ) -> Result<String, Diagnostic> {
        let (out, mut effects) = (Disassembler::of(self)?, self.chain(effect));
        effects.retain(|link| wanted(Part::Row(link.row)));
        let mut text = out.start(folder);
        out.rows(&mut text, &effects, sheets);
        let mut blocks: Vec<&Block> = Vec::new();
        for routine in
            self.routines_in_chain(effect).into_iter().filter(|&it| wanted(Part::Routine(it)))
        {
            let block = out.blocks.iter().find(|block| block.numbers.contains(&routine));
            blocks.extend(block.filter(|block| !blocks.contains(block)));
        }
        blocks.iter().for_each(|block| out.block(&mut text, block));
        let parts: BTreeSet<Part> =
            effects.iter().flat_map(|link| self.parts_of(link)).filter(|&it| wanted(it)).collect();
        for part in parts {
            match part {
                Part::Palette(number) => out.palette(&mut text, number),
                Part::MaskPalette(number) => out.mask_palette(&mut text, number),
                _ => {}
            }
        }
        out.frames(&mut text, &effects, |frame| wanted(Part::Frame(frame)));
        Ok(text.text)
    }

    /// One effect as `STEM.ff5`, and its sheets as PNGs beside that, each with its path in `folder`.
    pub(crate) fn effect_files(
        &self,
        effect: &Effect,
        folder: &Path,
        stem: &str,
        wanted: impl Fn(Part) -> bool,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
        let (mut sheets, mut files) = (SheetFiles::new(), Vec::new());
        for link in self.chain(effect).into_iter().filter(|link| wanted(Part::Row(link.row))) {
            let row = link.parts;
            if let Some(sheet) =
                self.program.sheet(row.graphics).filter(|_| !sheets.contains_key(&row.graphics))
            {
                let name = if sheets.is_empty() {
                    format!("{stem}.png")
                } else {
                    format!("{stem}.{}.png", sheets.len() + 1)
                };
                let colors = &self.program.stored_palette(row.palette)[..self.color_count(row)];
                files.push((PathBuf::from(&name), text::to_png(sheet, colors)));
                sheets.insert(row.graphics, name);
            }
        }
        let text = self.effect_text(effect, folder, &sheets, wanted)?;
        files.insert(0, (PathBuf::from(format!("{stem}.{}", Self::EXTENSION)), text.into_bytes()));
        Ok(files)
    }

    /// The pictures from which the edits have put new art into the ROM, for a text in `folder`.
    pub(crate) fn new_sheet_files(&self, folder: &Path) -> SheetFiles {
        let files = self.definitions.rows.iter().filter_map(|(&number, row)| {
            Some((
                self.program.row(number)?.graphics,
                vblank_files::relative(&row.value.new_art.as_ref()?.file, folder),
            ))
        });
        files.collect()
    }
}

impl<'a> Disassembler<'a> {
    fn of(book: &'a Spellbook) -> Result<Self, Diagnostic> {
        let rom = book.needed_rom()?;
        Ok(Self { book, rom, blocks: rom.blocks()?, users: book.users() })
    }

    fn start(&self, folder: &Path) -> Writer<'a> {
        Writer::new(&self.rom.origin, folder, &self.book.program.tables.shapes)
    }

    fn rows(&self, text: &mut Writer, effects: &[&Effect], files: &SheetFiles) {
        text.blank_line();
        let mut names: BTreeMap<u8, String> = BTreeMap::new();
        for graphics in effects.iter().map(|effect| effect.parts.graphics) {
            if let Some(file) = files.get(&graphics).filter(|_| !names.contains_key(&graphics)) {
                let name = if names.is_empty() {
                    "art".to_owned()
                } else {
                    format!("art_{}", names.len() + 1)
                };
                text.sheet(&name, file, graphics);
                names.insert(graphics, name);
            }
        }
        for effect in effects {
            let (row, name) = (self.rom.row(effect.row), self.rom.row_name(effect.row));
            text.row(
                effect.row,
                name.as_deref(),
                row,
                names.get(&row.graphics).map(String::as_str),
            );
        }
    }

    /// A blank line, and a comment that says who uses `parts`.
    fn users(&self, text: &mut Writer, verb: &str, parts: &[Part]) {
        let rows: BTreeSet<u16> =
            parts.iter().filter_map(|part| self.users.get(part)).flatten().copied().collect();
        let title = |&row: &u16| {
            format!("${row:03X} {}", self.rom.row_name(row).unwrap_or_default())
                .trim_end()
                .to_owned()
        };
        let users: Vec<String> =
            rows.iter().map(title).chain(self.book.other_users(parts[0])).collect();
        let whom = if users.is_empty() {
            " no row."
        } else if rows.is_empty() {
            ""
        } else {
            " rows"
        };
        text.blank_line();
        text.comment(&format!("{verb} by{whom}"), &users);
    }

    fn palette(&self, text: &mut Writer, number: u8) {
        self.users(text, "Used", &[Part::Palette(number)]);
        text.palette("palette", number, &self.book.program.stored_palette(number)[..8]);
    }

    fn mask_palette(&self, text: &mut Writer, number: u8) {
        self.users(text, "Used", &[Part::MaskPalette(number)]);
        text.palette("mask_palette", number, &self.book.program.mask_palettes[usize::from(number)]);
    }

    fn block(&self, text: &mut Writer, block: &Block) {
        self.users(text, "Run", &Vec::from_iter(block.numbers.iter().copied().map(Part::Routine)));
        if let Some(wild) = self.book.wild_pointer_of(block.numbers[0]) {
            text.comment(&format!("These bytes may be other data: {}.", wild.message), &[]);
        }
        text.routine(&block.numbers, &block.bytes, block.runs_into);
    }

    /// A frame can be read only under a shape, so these are the ones that the effects can show.
    fn frames(&self, text: &mut Writer, effects: &[&Effect], wanted: impl Fn(u16) -> bool) {
        for (number, shape) in
            self.book.largest_shapes(effects).into_iter().filter(|it| wanted(it.0))
        {
            let (places, is_whole) = self.book.program.cells(number, shape);
            if is_whole && !places.is_empty() {
                self.users(text, "Shown", &[Part::Frame(number)]);
                text.frame(number, &Frame { shape, places });
            }
        }
    }
}
