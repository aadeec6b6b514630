//! Which texts a ROM is written out as, and what goes in each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Rule};

use super::{Effect, Spellbook};
use crate::definitions::Frame;
use crate::format::{Row, Shape};
use crate::rom::{Block, Rom};
use crate::text::Writer;

impl Spellbook {
    /// The whole ROM as texts, each with its path in `folder`: the rows, palettes, frames and each routine.
    ///
    /// # Errors
    /// If there is no ROM, or its routines cannot be found.
    pub fn disassemble(&self, folder: &Path) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
        let (rom, blocks) = self.blocks()?;
        let file = |name: &str, write: &dyn Fn(&mut Writer)| {
            let path = PathBuf::from(name).with_extension(Self::EXTENSION);
            let text = self.text(rom, &folder.join(&path).with_file_name(""), write);
            (path, text)
        };
        let effects: Vec<&Effect> = self.effects.iter().collect();
        let mut files = vec![
            file("effects", &|text| self.write_rows(text, rom, &effects)),
            file("palettes", &|text| {
                text.blank_line();
                self.program.palettes.keys().for_each(|&number| self.write_palette(text, number));
                text.blank_line();
                (0..)
                    .zip(&self.program.mask_palettes)
                    .for_each(|(number, colors)| text.palette("mask_palette", number, colors));
            }),
            file("frames", &|text| self.write_frames(text, &effects)),
        ];
        for block in &blocks {
            files.push(file(&format!("routines/{:03X}", block.numbers[0]), &|text| {
                self.write_block(text, block)
            }));
        }
        Ok(files)
    }

    /// One effect as a text, with the rows that it chains to and their routines, frames and palettes.
    ///
    /// # Errors
    /// If there is no ROM, or its routines cannot be found.
    pub fn disassemble_effect(&self, effect: &Effect, folder: &Path) -> Result<String, Diagnostic> {
        let (rom, blocks) = self.blocks()?;
        let effects = self.chain(effect);
        let rows: Vec<Row> = effects.iter().map(|effect| effect.parts).collect();
        let mut wanted: Vec<&Block> = Vec::new();
        for routine in rows.iter().flat_map(|&row| self.routines_of(row)) {
            let block = blocks.iter().find(|block| block.numbers.contains(&routine));
            wanted.extend(block.filter(|block| !wanted.contains(block)));
        }
        let second_half = |row: &Row| {
            (row.graphics_set() == Row::SIXTEEN_COLOR_SET && row.palette < 127)
                .then_some(row.palette + 1)
        };
        let palettes: BTreeSet<u8> =
            rows.iter().map(|row| row.palette).chain(rows.iter().filter_map(second_half)).collect();
        Ok(self.text(rom, folder, &|text| {
            self.write_rows(text, rom, &effects);
            wanted.iter().for_each(|block| self.write_block(text, block));
            text.blank_line();
            palettes.iter().for_each(|&number| self.write_palette(text, number));
            self.write_frames(text, &effects);
        }))
    }

    fn blocks(&self) -> Result<(&Rom, Vec<Block>), Diagnostic> {
        let rom = self.rom().ok_or_else(|| {
            Rule::FAILED.report("this is a text already, with no ROM to disassemble")
        })?;
        Ok((rom, rom.blocks()?))
    }

    fn text(&self, rom: &Rom, folder: &Path, write: &dyn Fn(&mut Writer)) -> String {
        let mut writer =
            Writer::new(&vblank_files::relative(rom.path(), folder), &self.program.tables.shapes);
        write(&mut writer);
        writer.text
    }

    fn write_rows(&self, text: &mut Writer, rom: &Rom, effects: &[&Effect]) {
        text.blank_line();
        for &&Effect { row, .. } in effects {
            text.row(row, rom.row_name(row).as_deref(), rom.row(row));
        }
    }

    fn write_palette(&self, text: &mut Writer, number: u8) {
        text.palette("palette", number.into(), &self.program.palette(number, Row::default())[..8]);
    }

    fn write_block(&self, text: &mut Writer, block: &Block) {
        let runs_it = |effect: &&Effect| {
            let routines = self.routines_of(effect.parts);
            routines.iter().any(|routine| block.numbers.contains(routine))
        };
        let title = |effect: &Effect| {
            let name = self.rom().and_then(|rom| rom.row_name(effect.row));
            format!("${:03X} {}", effect.row, name.unwrap_or_default()).trim_end().to_owned()
        };
        let users: Vec<String> = self.effects.iter().filter(runs_it).map(title).collect();
        text.blank_line();
        text.comment(if users.is_empty() { "Run by no row." } else { "Run by rows" }, &users);
        if let Some(wild) = self.wild_pointer_of(block.numbers[0]) {
            text.comment(&format!("These bytes may be other data: {}.", wild.message), &[]);
        }
        text.routine(&block.numbers, &block.bytes, block.runs_into);
    }

    /// A frame can be read only under a shape, so these are the ones that the effects are seen to show.
    fn write_frames(&self, text: &mut Writer, effects: &[&Effect]) {
        let mut shown: BTreeMap<u16, Shape> = BTreeMap::new();
        for &(frame, shape) in effects
            .iter()
            .flat_map(|effect| self.frames_of(effect).to_vec())
            .collect::<Vec<_>>()
            .iter()
        {
            let largest = shown.entry(frame).or_insert(shape);
            *largest = std::cmp::max_by_key(shape, *largest, |shape| shape.cells());
        }
        for (number, shape) in shown {
            let mut places = Vec::new();
            if let Some(Ok(1..)) = self.program.frame(number, shape, |place| places.push(place)) {
                text.blank_line();
                text.frame(number, &Frame { shape, places });
            }
        }
    }
}
