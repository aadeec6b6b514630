//! From a text that stands alone to a program.

use std::array;
use std::iter::successors;

use vblank_core::{Diagnostic, Rgb555};
use vblank_files::{Files, Text};

use super::outline::Outline;
use super::sections::{Target, read_into};
use super::sheet::{NumberedSheet, SheetFile};
use crate::definitions::Definitions;
use crate::format::{MAX_ROUTINE_BYTES, Row, encode_frame};
use crate::program::{Palette, Program};
use crate::rules::UNDEFINED;

/// The special of a row that the text leaves out: it plays nothing.
const NOTHING: u8 = 0x39;

/// The hues of the built-in mask palettes, as red, green and blue out of 4.
#[rustfmt::skip]
const MASK_HUES: [[u8; 3]; 16] = [
    [4, 4, 4], [4, 0, 0], [4, 2, 0], [4, 4, 0], [2, 4, 0], [0, 4, 0], [0, 4, 2], [0, 4, 4],
    [0, 2, 4], [0, 0, 4], [2, 0, 4], [4, 0, 4], [4, 0, 2], [2, 2, 2], [2, 1, 0], [0, 0, 0],
];

pub(crate) fn read_alone(
    files: &Files,
    text: &Text,
) -> Result<(Program, Definitions), Vec<Diagnostic>> {
    let mut definitions = Definitions::default();
    let own = read_into(&mut definitions, &Outline::of(text), Target::Alone)?;
    definitions.sheets = own.sheets;
    for (number, mut row) in own.rows {
        row.value.graphics =
            row.value.sheet.take().map(Row::graphics_of_sheet).or(row.value.graphics);
        definitions.define_row(number, row, None).map_err(|error| vec![error])?;
    }
    Ok((build(&definitions, files)?, definitions))
}

fn build(definitions: &Definitions, files: &Files) -> Result<Program, Vec<Diagnostic>> {
    let mut program = Program { mask_palettes: MASK_HUES.map(ramp), ..Program::default() };
    let mut mistakes = Vec::new();
    for (&number, routine) in &definitions.routines {
        let chain =
            successors(Some(routine), |last| definitions.routines.get(&last.value.runs_into?));
        let bytes = chain.take(MAX_ROUTINE_BYTES).flat_map(|link| &link.value.bytes);
        let bytes: Vec<u8> = bytes.copied().take(MAX_ROUTINE_BYTES).collect();
        program.routines.insert(number, &bytes);
    }
    for (&number, frame) in &definitions.frames {
        program.frames.insert(number, &encode_frame(&frame.value.places));
    }
    for (&number, palette) in &definitions.palettes {
        program.palettes.insert(number as u8, filled(&palette.value));
    }
    for (&number, palette) in &definitions.mask_palettes {
        program.mask_palettes[usize::from(number)] = filled(&palette.value);
    }
    let unused = Row { special: NOTHING, ..Row::default() };
    program
        .rows
        .resize(definitions.rows.keys().last().map_or(0, |&last| usize::from(last) + 1), unused);
    let first = |numbers: Option<&u16>| numbers.copied().unwrap_or(0);
    for (&number, row) in &definitions.rows {
        let named_alike = definitions.routines.iter().find(|(_, routine)| {
            routine
                .name
                .as_ref()
                .zip(row.name.as_ref())
                .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        });
        program.rows[usize::from(number)] = row.value.over(Row {
            graphics: Row::graphics_of_sheet(first(definitions.sheets.keys().next())),
            palette: first(definitions.palettes.keys().next()) as u8,
            routine: first(
                named_alike.map(|(number, _)| number).or(definitions.routines.keys().next()),
            ),
            sound: Row::NO_SOUND,
            ..Row::default()
        });
    }
    for (&number, file) in &definitions.sheets {
        let graphics = Row::graphics_of_sheet(number);
        let users = program.rows.iter().filter(|row| row.graphics == graphics && **row != unused);
        let own = users.filter_map(|row| definitions.palettes.get(&row.palette.into()));
        let mut palettes: Vec<&[Rgb555]> = Vec::new();
        for palette in own.chain(definitions.palettes.values()) {
            if !palettes.contains(&palette.value.as_slice()) {
                palettes.push(&palette.value);
            }
        }
        let first_colors = program.palettes.get(&0);
        match SheetFile::open(files, file)
            .and_then(|file| number_sheet(&file, &palettes, first_colors))
        {
            Ok(NumberedSheet { sheet, colors }) => {
                program.sheets.insert(graphics, sheet);
                if definitions.palettes.is_empty() {
                    program.palettes.entry(0).or_insert(filled(&colors));
                }
            }
            Err(mistake) => mistakes.push(mistake),
        }
    }
    for (&number, defined) in
        definitions.rows.iter().filter(|_| mistakes.is_empty()).collect::<Vec<_>>()
    {
        let row = program.rows[usize::from(number)];
        let missing = [
            ("routine", program.header(row.routine).is_none()),
            ("sheet", row.loads_graphics() && program.sheet(row.graphics).is_none()),
            ("palette", !program.palettes.contains_key(&row.palette)),
        ];
        if let Some((noun, _)) = missing.into_iter().find(|&(_, missing)| missing) {
            let message = format!("this effect's {noun} is not defined");
            let help =
                format!("add a `{noun}` section, or a `rom \"FILE\"` line if the text edits a ROM");
            mistakes.push(UNDEFINED.report(message).with_help(help).at(defined.location.clone()));
        }
    }
    if mistakes.is_empty() { Ok(program) } else { Err(mistakes) }
}

/// A picture whose colours are all in one of `palettes` is numbered by that palette, however it was
/// saved. Otherwise an indexed one keeps its numbers. With no palettes, the first picture gives the
/// colours of all: `first_colors`.
fn number_sheet(
    file: &SheetFile,
    palettes: &[&[Rgb555]],
    first_colors: Option<&Palette>,
) -> Result<NumberedSheet, Diagnostic> {
    let matched = palettes.iter().find_map(|palette| file.by_color(palette).ok());
    matched.or_else(|| file.by_index()).map_or_else(
        || match palettes.first().copied().or(first_colors.map(|colors| &colors[..])) {
            Some(palette) => file.by_color(palette),
            None => file.by_own_colors(),
        },
        Ok,
    )
}

/// Eight colours repeat, as they do in the game.
fn filled(colors: &[Rgb555]) -> Palette {
    array::from_fn(|number| {
        number.checked_rem(colors.len()).map_or_else(Rgb555::default, |at| colors[at])
    })
}

/// From dark, through the hue, nearly to white.
fn ramp(hue: [u8; 3]) -> Palette {
    const COLOR: [u8; 8] = [0, 3, 4, 5, 6, 6, 5, 3];
    const WHITE: [u8; 8] = [0, 0, 1, 3, 6, 11, 17, 25];
    array::from_fn(|number| {
        let shade = if number == 8 { 4 } else { number % 8 };
        let [r, g, b] = hue.map(|share| (share * COLOR[shade] + WHITE[shade]).min(31));
        Rgb555::new(r, g, b)
    })
}
