//! Between a PNG and a sheet of colour numbers.

use std::collections::BTreeSet;
use std::path::PathBuf;

use vblank_core::{Diagnostic, Image, Pixels, Point, Rgb555, Rgba};
use vblank_files::{FileError, Files};

use crate::definitions::Defined;
use crate::program::{CELL, SHEET, color_numbers};
use crate::rules::BAD_SHEET;

/// Besides the transparent one.
const MAX_COLORS: usize = 15;

/// The picture that a `sheet` section names, which is known to be whole cells.
pub(crate) struct SheetFile<'a> {
    section: &'a Defined<PathBuf>,
    picture: Image,
}

/// A picture's cells, laid out eight across, and the colours that its numbers stand for.
pub(crate) struct NumberedSheet {
    pub sheet: Image,
    pub colors: Vec<Rgb555>,
}

impl NumberedSheet {
    /// 8 or 16: how many colours a palette for it needs.
    pub(crate) fn color_count(&self) -> usize {
        if self.numbers().last().is_some_and(|&last| last >= 8) { 16 } else { 8 }
    }

    /// The numbers that its pixels have, except for the transparent 0.
    pub(crate) fn numbers(&self) -> BTreeSet<usize> {
        let indices = color_numbers(&self.sheet).iter();
        indices.filter(|&&index| index != 0).map(|&index| index.into()).collect()
    }
}

impl<'a> SheetFile<'a> {
    pub(crate) fn open(files: &Files, section: &'a Defined<PathBuf>) -> Result<Self, Diagnostic> {
        let unread =
            |error: FileError| BAD_SHEET.report(error.to_string()).at(section.location.clone());
        let file = Self { section, picture: files.png(&section.value).map_err(unread)?.image };
        let size = file.picture.size();
        let is_whole = size.width.is_multiple_of(CELL) && size.height.is_multiple_of(CELL);
        if !is_whole || !(1..=SHEET.area()).contains(&size.area()) {
            let why = format!(
                "it is {}x{}, and a sheet is 1 to 32 cells of 16 by 16 pixels",
                size.width, size.height
            );
            return Err(file
                .refusal(why)
                .with_help("crop or pad it to whole cells; a full sheet is 128x64"));
        }
        Ok(file)
    }

    pub(crate) fn cells(&self) -> u8 {
        (self.picture.size().area() / (CELL * CELL) as usize) as u8
    }

    pub(crate) fn refusal(&self, why: String) -> Diagnostic {
        let message = format!("{} cannot be a sheet: {why}", self.section.value.display());
        BAD_SHEET.report(message).at(self.section.location.clone())
    }

    /// With the file's own numbers and colours, if it has such, and they are as the game needs
    /// them: below 16, and none but 0 transparent.
    pub(crate) fn by_index(&self) -> Option<NumberedSheet> {
        let Pixels::Indexed { indices, palette } = self.picture.pixels() else { return None };
        let colors = &palette[..palette.len().min(1 + MAX_COLORS)];
        let fits = |&index: &u8| {
            index == 0 || colors.get(usize::from(index)).is_some_and(|&it| is_opaque(it))
        };
        let colors = colors.iter().map(|&color| color.into()).collect();
        indices.iter().all(fits).then(|| NumberedSheet { sheet: self.lay_out(indices), colors })
    }

    /// With each pixel numbered by the place of its colour in `palette`.
    pub(crate) fn by_color(&self, palette: &[Rgb555]) -> Result<NumberedSheet, Diagnostic> {
        let numbers = self.points().map(|at| number_in(palette, self.picture.color(at)).ok_or(at));
        let numbers: Vec<u8> = numbers.collect::<Result<_, _>>().map_err(|at| {
            let Rgba { r, g, b, .. } = self.picture.color(at);
            let why = format!(
                "the colour #{r:02X}{g:02X}{b:02X} at ({}, {}) is not in the palette",
                at.x, at.y
            );
            let missing = self
                .refusal(why)
                .with_help("put it in the `palette` section, or repaint those pixels");
            self.opaque_colors().err().unwrap_or(missing)
        })?;
        Ok(NumberedSheet { sheet: self.lay_out(&numbers), colors: palette.to_vec() })
    }

    /// With the colours that it has: in its own order if it is indexed, else from dark to light.
    pub(crate) fn by_own_colors(&self) -> Result<NumberedSheet, Diagnostic> {
        if let Some(indexed) = self.by_index() {
            return Ok(indexed);
        }
        let mut colors = self.opaque_colors()?;
        if self.points().all(|at| is_opaque(self.picture.color(at))) {
            let help =
                "erase its background, or give a `palette` whose first colour is the background's";
            return Err(self.refusal("none of it is transparent".to_owned()).with_help(help));
        }
        colors.sort_by_key(|color| color.channels().iter().sum::<u8>());
        colors.insert(0, Rgb555::default());
        self.by_color(&colors)
    }

    /// As the console sees them, with five bits a channel.
    fn opaque_colors(&self) -> Result<Vec<Rgb555>, Diagnostic> {
        let opaque =
            self.points().map(|at| self.picture.color(at)).filter(|&color| is_opaque(color));
        let colors: BTreeSet<u16> = opaque.map(|color| Rgb555::from(color).0).collect();
        if colors.len() > MAX_COLORS {
            let why = format!(
                "it has {} colours, and a sheet can have {MAX_COLORS} besides the transparent one",
                colors.len()
            );
            return Err(self
                .refusal(why)
                .with_help("reduce its colours in your paint program, and turn off soft edges"));
        }
        Ok(colors.into_iter().map(Rgb555).collect())
    }

    fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.picture.size();
        (0..size.height as i32)
            .flat_map(move |y| (0..size.width as i32).map(move |x| Point::new(x, y)))
    }

    fn lay_out(&self, numbers: &[u8]) -> Image {
        let width = self.picture.size().width;
        Image::indexed_with(SHEET, Vec::new(), |at| {
            let (x, y, across) = (at.x as u32, at.y as u32, width / CELL);
            let cell = y / CELL * (SHEET.width / CELL) + x / CELL;
            let (x, y) = (cell % across * CELL + x % CELL, cell / across * CELL + y % CELL);
            numbers.get((y * width + x) as usize).copied().unwrap_or(0)
        })
    }
}

fn is_opaque(color: Rgba) -> bool {
    color.a >= 128
}

/// An opaque pixel of the transparent colour is transparent too, unless another entry has that colour.
fn number_in(palette: &[Rgb555], color: Rgba) -> Option<u8> {
    if !is_opaque(color) {
        return Some(0);
    }
    let matches = |&number: &usize| palette[number].channels() == Rgb555::from(color).channels();
    (1..palette.len()).chain([0]).find(matches).map(|number| number as u8)
}

/// A sheet as an indexed PNG in which colour 0 is transparent.
pub(crate) fn to_png(sheet: &Image, colors: &[Rgb555]) -> Vec<u8> {
    let rgb =
        colors.iter().map(|&color| Rgba::from(color)).flat_map(|Rgba { r, g, b, .. }| [r, g, b]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SHEET.width, SHEET.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(rgb.collect::<Vec<u8>>());
    encoder.set_trns([0].as_slice());
    let written =
        encoder.write_header().and_then(|mut png| png.write_image_data(color_numbers(sheet)));
    written.expect("a sheet has a number for each pixel, and the file is in memory");
    file
}
