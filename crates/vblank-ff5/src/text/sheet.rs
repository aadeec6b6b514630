//! From a PNG to a sheet of colour numbers.

use vblank_core::{Image, Pixels, Point, Rgb555, Rgba};

use crate::program::{CELL, SHEET};

/// The sheet's cells, laid out eight across, with the colours that it turned out to have.
///
/// A picture whose colours are all in one of `palettes` is numbered by that palette, however it was
/// saved. Otherwise an indexed picture keeps its own numbers, and brings its own colours.
pub(super) fn from_picture(
    picture: &Image,
    palettes: &[&[Rgb555]],
) -> Result<(Image, Vec<Rgb555>), String> {
    let size = picture.size();
    let (across, down) = (size.width / CELL, size.height / CELL);
    if !size.width.is_multiple_of(CELL)
        || !size.height.is_multiple_of(CELL)
        || !(1..=32).contains(&(across * down))
    {
        return Err(format!(
            "it is {}x{}, and a sheet is 1 to 32 cells of 16 by 16 pixels",
            size.width, size.height
        ));
    }
    let points =
        (0..size.height as i32).flat_map(|y| (0..size.width as i32).map(move |x| Point::new(x, y)));
    let by_color = |palette: &[Rgb555]| {
        let number = |at| number_in(palette, picture.color(at)).ok_or(at);
        Ok((points.clone().map(number).collect::<Result<Vec<u8>, Point>>()?, palette.to_vec()))
    };
    let mut attempts = palettes.iter().map(|palette| by_color(palette));
    let (numbers, colors) = match (attempts.clone().find_map(Result::ok), picture.pixels()) {
        (Some(matched), _) => matched,
        (None, Pixels::Indexed { indices, palette })
            if indices.iter().all(|&index| index < 16) && keeps_zero_clear(indices, palette) =>
        {
            (indices.clone(), palette.iter().take(16).map(|&color| color.into()).collect())
        }
        (None, _) => match attempts.next() {
            Some(Err(at)) => {
                let Rgba { r, g, b, .. } = picture.color(at);
                return Err(format!(
                    "the colour #{r:02X}{g:02X}{b:02X} at ({}, {}) is not in the palette",
                    at.x, at.y
                ));
            }
            _ => {
                return Err(
                    "it is not indexed with up to 16 colours, so the text must give a palette"
                        .to_owned(),
                );
            }
        },
    };
    let sheet = Image::indexed_with(SHEET, Vec::new(), |at| {
        let (x, y) = (at.x as u32, at.y as u32);
        let cell = y / CELL * (SHEET.width / CELL) + x / CELL;
        let (x, y) = (cell % across * CELL + x % CELL, cell / across * CELL + y % CELL);
        numbers.get((y * size.width + x) as usize).copied().unwrap_or(0)
    });
    Ok((sheet, colors))
}

/// Colour 0 is transparent in the game, so no other number may be so in the file.
fn keeps_zero_clear(indices: &[u8], palette: &[Rgba]) -> bool {
    indices.iter().all(|&index| {
        index == 0 || palette.get(usize::from(index)).is_some_and(|color| color.a >= 128)
    })
}

/// An opaque pixel of the transparent colour is transparent too, unless another entry has that colour.
fn number_in(palette: &[Rgb555], color: Rgba) -> Option<u8> {
    if color.a < 128 {
        return Some(0);
    }
    let matches = |&number: &usize| palette[number].channels() == Rgb555::from(color).channels();
    (1..palette.len()).chain([0]).find(matches).map(|number| number as u8)
}
