//! What a `sheet` in an edit means for a row: which graphics, and in which colours.

use std::path::PathBuf;

use vblank_core::{Diagnostic, Image, Rgb555};
use vblank_files::Files;

use super::{Edit, Unused};
use crate::definitions::{Defined, NewArt, RowFields};
use crate::program::Palette;
use crate::rom::Overflow;
use crate::rules::{NEW_PALETTE, UNUSED_SHEET};
use crate::text::{NumberedSheet, RowsAndSheets, SheetFile};

pub(super) fn unused_sheets(text: &RowsAndSheets) -> impl Iterator<Item = Diagnostic> {
    let is_unused = |number: u16| text.rows.iter().all(|(_, row)| row.value.sheet != Some(number));
    text.sheets.iter().filter(move |(number, _)| is_unused(**number)).map(|(_, sheet)| {
        UNUSED_SHEET
            .report("no effect of this text has this sheet, so it is not put into the ROM")
            .with_help(format!("give one `graphics={}`", sheet.name.as_deref().unwrap_or_default()))
            .at(sheet.location.clone())
    })
}

impl Edit {
    /// Gives a row the picture that `section` names.
    pub(super) fn paint(
        &self,
        files: &Files,
        number: u16,
        fields: &mut RowFields,
        section: &Defined<PathBuf>,
    ) -> Result<(), Diagnostic> {
        let (file, before) = (SheetFile::open(files, section)?, self.rom.row(number));
        let (palette, old_count) =
            (fields.palette.unwrap_or(before.palette), self.base.color_count(before));
        let has_second_half = self.definitions.palettes.contains_key(&(u16::from(palette) + 1));
        let count = if has_second_half { 16 } else { old_count };
        let in_rom = |palette| self.base.program.stored_palette(palette);
        let (colors, old_colors) =
            (&self.edited_palette(palette)[..count], &in_rom(before.palette)[..old_count]);
        // The picture may have been painted before the text changed its colours.
        let sheet = match in_one_of(&file, &[colors, old_colors, &in_rom(palette)[..count]]) {
            Some(sheet) => sheet,
            // The text leaves the row's colours alone, so the picture's are the ones that are meant.
            None if colors.starts_with(old_colors) => {
                let mut own = file.by_own_colors()?;
                own.colors.resize(own.color_count(), Rgb555::default());
                fields.new_colors = Some(own.colors);
                own.sheet
            }
            None => {
                let indexed = file.by_index().filter(|sheet| sheet.color_count() <= count);
                indexed.map_or_else(|| file.by_color(colors), Ok)?.sheet
            }
        };
        fields.picture_cells = Some(file.cells());
        self.give_sheet(number, fields, sheet, section.value.clone());
        Ok(())
    }

    /// This palette and the next, as the texts leave them.
    fn edited_palette(&self, first: u8) -> Palette {
        let mut colors = self.base.program.stored_palette(first);
        for (half, number) in colors.chunks_mut(8).zip(u16::from(first)..) {
            if let Some(edited) = self.definitions.palettes.get(&number) {
                half.copy_from_slice(&edited.value);
            }
        }
        colors
    }

    /// A sheet that the ROM has already takes no room, so an unchanged picture changes no byte.
    pub(super) fn give_sheet(
        &self,
        number: u16,
        fields: &mut RowFields,
        sheet: Image,
        file: PathBuf,
    ) {
        let program = &self.base.program;
        let mut known =
            [self.rom.row(number).graphics].into_iter().chain(program.sheets.keys().copied());
        fields.graphics = known.find(|&graphics| program.sheet(graphics) == Some(&sheet));
        fields.new_art = fields.graphics.is_none().then_some(NewArt { sheet, file });
    }

    /// Puts the colours that pictures have brought into palettes that no other row uses.
    pub(super) fn give_out_palettes(&mut self) -> Result<(), Diagnostic> {
        let mut given: Vec<(Vec<Rgb555>, u8)> = Vec::new();
        for (number, row) in self.definitions.rows.clone() {
            let Some(colors) = row.value.new_colors.clone() else { continue };
            let palette = match given.iter().find(|(other, _)| *other == colors) {
                Some(&(_, palette)) => palette,
                None => {
                    let book = self.apply(Overflow::MoveToFreeBank)?;
                    let own = row.value.over(self.rom.row(number)).palette;
                    let palette =
                        Unused::of(&book, &[number]).take_palette(Some(own), colors.len());
                    let palette = palette.map_err(|error| error.at(row.location.clone()))?;
                    self.definitions.set_palette(palette, &colors, &row.location);
                    let message = format!(
                        "the picture has colours of its own, which go into palette ${palette:02X}"
                    );
                    self.notes.push(NEW_PALETTE.report(message).at(row.location.clone()));
                    palette
                }
            };
            given.push((colors, palette));
            self.definitions.rows.insert(
                number,
                Defined { value: RowFields { palette: Some(palette), ..row.value }, ..row },
            );
        }
        Ok(())
    }
}

/// The picture as a sheet, if its colours are all in one of `palettes`. An indexed one keeps its
/// numbers where it can, since a palette may have one colour twice.
fn in_one_of(file: &SheetFile, palettes: &[&[Rgb555]]) -> Option<Image> {
    let indexed = file.by_index().filter(|sheet| palettes.iter().any(|it| has_colors(sheet, it)));
    Some(indexed.or_else(|| palettes.iter().find_map(|it| file.by_color(it).ok()))?.sheet)
}

/// Whether each number that an indexed picture uses has the same colour in `palette`.
fn has_colors(sheet: &NumberedSheet, palette: &[Rgb555]) -> bool {
    let same = |number: usize| {
        palette.get(number).is_some_and(|it| it.channels() == sheet.colors[number].channels())
    };
    sheet.numbers().into_iter().all(same)
}
