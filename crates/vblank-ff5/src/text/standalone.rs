//! From a text that stands alone to a program.

use std::array;
use std::iter::successors;

use vblank_core::{Diagnostic, Rgb555};
use vblank_files::{Files, Text};

use super::outline::Outline;
use super::sections::{Target, read_into};
use super::sheet::{NumberedSheet, SheetFile};
use crate::definitions::{Defined, Definitions, RowFields};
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
    let mut program = program_of(&definitions);
    add_sheets(&mut program, &mut definitions, files)?;
    let missing = definitions.rows.iter().filter_map(|(&row, it)| missing_part(&program, row, it));
    let missing: Vec<Diagnostic> = missing.collect();
    if missing.is_empty() { Ok((program, definitions)) } else { Err(missing) }
}

/// All but the sheets.
fn program_of(definitions: &Definitions) -> Program {
    let mut program = Program { mask_palettes: MASK_HUES.map(ramp), ..Program::default() };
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
    let rows = definitions.rows.keys().last().map_or(0, |&last| usize::from(last) + 1);
    program.rows.resize(rows, Row { special: NOTHING, ..Row::default() });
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
    program
}

fn add_sheets(
    program: &mut Program,
    definitions: &mut Definitions,
    files: &Files,
) -> Result<(), Vec<Diagnostic>> {
    let mut mistakes = Vec::new();
    for (&number, file) in &definitions.sheets {
        let graphics = Row::graphics_of_sheet(number);
        let row = |number: &u16| program.rows[usize::from(*number)];
        let users = definitions.rows.keys().map(row).filter(|row| row.graphics == graphics);
        let own = users.filter_map(|row| definitions.palettes.get(&row.palette.into()));
        let mut palettes: Vec<&[Rgb555]> = Vec::new();
        for palette in own.chain(definitions.palettes.values()) {
            if !palettes.contains(&palette.value.as_slice()) {
                palettes.push(&palette.value);
            }
        }
        let first_colors = program.palettes.get(&0);
        let read = SheetFile::open(files, file)
            .and_then(|file| Ok((file.cells(), number_sheet(&file, &palettes, first_colors)?)));
        match read {
            Ok((cells, NumberedSheet { sheet, colors })) => {
                let users = definitions.rows.iter_mut().filter(|it| row(it.0).graphics == graphics);
                users.for_each(|(_, user)| user.value.picture_cells = Some(cells));
                program.sheets.insert(graphics, sheet);
                if definitions.palettes.is_empty() {
                    program.palettes.entry(0).or_insert(filled(&colors));
                }
            }
            Err(mistake) => mistakes.push(mistake),
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
}

fn missing_part(program: &Program, row: u16, section: &Defined<RowFields>) -> Option<Diagnostic> {
    let row = program.rows[usize::from(row)];
    let parts = [
        ("routine", program.header(row.routine).is_none()),
        ("sheet", row.loads_graphics() && program.sheet(row.graphics).is_none()),
        ("palette", !program.palettes.contains_key(&row.palette)),
    ];
    let (noun, _) = parts.into_iter().find(|&(_, is_missing)| is_missing)?;
    let help = format!("add a `{noun}` section, or a `rom \"FILE\"` line if the text edits a ROM");
    let finding = UNDEFINED.report(format!("this effect's {noun} is not defined"));
    Some(finding.with_help(help).at(section.location.clone()))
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
