//! What a `sheet` in an edit means for a row: which graphics, and in which colours.

use std::path::PathBuf;

use vblank_core::{Diagnostic, Image, Rgb555};
use vblank_files::Files;

use super::{Edit, Unused};
use crate::definitions::{Defined, NewArt, RowFields};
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
        let (palette, had_sixteen) =
            (fields.palette.unwrap_or(before.palette), self.base.color_count(before) == 16);
        let has_sixteen =
            had_sixteen || self.definitions.palettes.contains_key(&(u16::from(palette) + 1));
        let in_rom = |palette, sixteen| {
            self.base.program.stored_palette(palette)[..if sixteen { 16 } else { 8 }].to_vec()
        };
        let mut colors = in_rom(palette, has_sixteen);
        for (half, number) in colors.chunks_mut(8).zip(u16::from(palette)..) {
            if let Some(edited) = self.definitions.palettes.get(&number) {
                half.copy_from_slice(&edited.value);
            }
        }
        // The picture may have been painted before the text changed its colours.
        let old_colors = in_rom(before.palette, had_sixteen);
        let candidates = [&colors, &old_colors, &in_rom(palette, has_sixteen)];
        let indexed = || {
            file.by_index()
                .filter(|sheet| candidates.iter().any(|colors| has_colors(sheet, colors)))
        };
        let sheet = match indexed()
            .or_else(|| candidates.iter().find_map(|colors| file.by_color(colors).ok()))
        {
            Some(matched) => matched.sheet,
            None if colors.starts_with(&old_colors[..colors.len().min(old_colors.len())]) => {
                let own = file.by_own_colors()?;
                let count =
                    if own.numbers().last().is_some_and(|&last| last >= 8) { 16 } else { 8 };
                fields.new_colors = Some(
                    own.colors
                        .into_iter()
                        .chain(std::iter::repeat(Rgb555::default()))
                        .take(count)
                        .collect(),
                );
                own.sheet
            }
            None => match file
                .by_index()
                .filter(|sheet| sheet.numbers().last().is_none_or(|&last| last < colors.len()))
            {
                Some(indexed) => indexed.sheet,
                None => file.by_color(&colors)?.sheet,
            },
        };
        self.give_sheet(number, fields, sheet, section.value.clone());
        Ok(())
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

/// Whether each number that an indexed picture uses has the same colour in `palette`.
fn has_colors(sheet: &NumberedSheet, palette: &[Rgb555]) -> bool {
    let same = |number: usize| {
        palette.get(number).is_some_and(|it| it.channels() == sheet.colors[number].channels())
    };
    sheet.numbers().into_iter().all(same)
}
