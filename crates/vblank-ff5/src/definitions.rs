//! What effect texts define, with every name resolved to a number.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use vblank_core::{Diagnostic, Image, Location, Rgb555};

use crate::format::{Cell, Row, Shape};
use crate::formation::Aim;
use crate::program::Program;
use crate::rules::DEFINED_TWICE;

#[derive(Clone, Debug)]
pub(crate) struct Defined<T> {
    pub name: Option<String>,
    pub location: Location,
    pub value: T,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub rows: BTreeMap<u16, Defined<RowFields>>,
    /// A routine with several numbers is here under each of them.
    pub routines: BTreeMap<u16, Defined<Arc<Routine>>>,
    pub frames: BTreeMap<u16, Defined<Frame>>,
    pub palettes: BTreeMap<u16, Defined<Vec<Rgb555>>>,
    pub mask_palettes: BTreeMap<u16, Defined<Vec<Rgb555>>>,
    pub sheets: BTreeMap<u16, Defined<PathBuf>>,
}

/// The parts of a row that a text gives. In an edit of a ROM, the others stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowFields {
    pub graphics: Option<u8>,
    pub palette: Option<u8>,
    pub routine: Option<u16>,
    pub special: Option<u8>,
    pub once: bool,
    pub fast: bool,
    pub sound: Option<u8>,
    /// Whom to play it on when nobody says.
    pub aim: Option<Aim>,
    /// What the game is to call it.
    pub name: Option<String>,
    /// Whether the section's own name is in quotes, and so could be taken for the game's name.
    pub has_quoted_label: bool,
    /// The sheet of its text that `graphics=` names, until that has been read.
    pub sheet: Option<u16>,
    /// How many cells the picture of its sheet has, if a text names one.
    pub picture_cells: Option<u8>,
    /// In an edit: a sheet that the ROM does not have yet.
    pub new_art: Option<NewArt>,
    /// In an edit: the colours of its sheet, if they are in no palette yet.
    pub new_colors: Option<Vec<Rgb555>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewArt {
    pub sheet: Image,
    pub file: PathBuf,
}

impl RowFields {
    /// `once` and `fast` belong to the special: a text that gives it gives them too.
    pub(crate) fn over(&self, base: Row) -> Row {
        let keeps_flags = self.special.is_none();
        Row {
            graphics: self.graphics.unwrap_or(base.graphics),
            palette: self.palette.unwrap_or(base.palette),
            routine: self.routine.unwrap_or(base.routine),
            special: self.special.unwrap_or(base.special),
            once: self.once || (keeps_flags && base.once),
            fast: self.fast || (keeps_flags && base.fast),
            sound: self.sound.unwrap_or(base.sound),
        }
    }
}

impl From<Row> for RowFields {
    fn from(Row { graphics, palette, routine, special, once, fast, sound }: Row) -> Self {
        let [graphics, palette, special, sound] = [graphics, palette, special, sound].map(Some);
        Self {
            graphics,
            palette,
            routine: Some(routine),
            special,
            once,
            fast,
            sound,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Routine {
    /// All the numbers that share this body, in order.
    pub numbers: Vec<u16>,
    /// The header, the body, and any bytes that are kept after its end.
    pub bytes: Vec<u8>,
    /// The routine that must follow at once, because this one has no end of its own.
    pub runs_into: Option<u16>,
    /// In the order of their offsets.
    pub statements: Vec<Statement>,
}

impl Routine {
    /// The statement that wrote the byte at `offset`.
    pub(crate) fn statement_at(&self, offset: usize) -> Option<&Statement> {
        let after = self.statements.partition_point(|statement| statement.offset <= offset);
        self.statements.get(after.checked_sub(1)?)
    }
}

/// Where a text wrote the bytes from `offset` on.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub offset: usize,
    pub location: Location,
    /// Its words, unless it was raw hex or made by the assembler.
    pub words: Option<String>,
}

/// Two routines are equal if they give the same bytes, however they were written.
impl PartialEq for Routine {
    fn eq(&self, other: &Self) -> bool {
        (&self.numbers, &self.bytes, self.runs_into)
            == (&other.numbers, &other.bytes, other.runs_into)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub shape: Shape,
    pub places: Vec<Option<Cell>>,
}

/// Each `define_` method takes the program of the ROM that is being edited, if one is.
impl Definitions {
    pub(crate) fn define_row(
        &mut self,
        number: u16,
        row: Defined<RowFields>,
        base: Option<&Program>,
    ) -> Result<(), Diagnostic> {
        define(&mut self.rows, "effect", number, row, |fields| {
            let adds_nothing =
                fields.name.is_none() && fields.new_art.is_none() && fields.new_colors.is_none();
            adds_nothing
                && base.and_then(|base| base.row(number)).is_some_and(|row| fields.over(row) == row)
        })
    }

    pub(crate) fn define_routine(
        &mut self,
        routine: &Defined<Arc<Routine>>,
        base: Option<&Program>,
    ) -> Result<(), Diagnostic> {
        routine.value.numbers.iter().try_for_each(|&number| {
            define(&mut self.routines, "routine", number, routine.clone(), |routine| {
                let old = base.and_then(|base| base.routines.get(number));
                old.is_some_and(|old| old.iter().zip(&routine.bytes).all(|(old, new)| old == new))
            })
        })
    }

    pub(crate) fn define_frame(
        &mut self,
        number: u16,
        frame: Defined<Frame>,
        base: Option<&Program>,
    ) -> Result<(), Diagnostic> {
        define(&mut self.frames, "frame", number, frame, |frame| {
            base.is_some_and(|base| base.cells(number, frame.shape) == (frame.places.clone(), true))
        })
    }

    pub(crate) fn define_palette(
        &mut self,
        number: u16,
        palette: Defined<Vec<Rgb555>>,
        base: Option<&Program>,
    ) -> Result<(), Diagnostic> {
        define(&mut self.palettes, "palette", number, palette, |colors| {
            base.is_some_and(|base| base.stored_palette(number as u8).starts_with(colors))
        })
    }

    pub(crate) fn define_mask_palette(
        &mut self,
        number: u16,
        palette: Defined<Vec<Rgb555>>,
        base: Option<&Program>,
    ) -> Result<(), Diagnostic> {
        define(&mut self.mask_palettes, "mask_palette", number, palette, |colors| {
            base.is_some_and(|base| base.mask_palettes[usize::from(number)].starts_with(colors))
        })
    }

    /// Puts 8 or 16 colours into a ROM's palettes from `first` on, whatever was defined for them.
    pub(crate) fn set_palette(&mut self, first: u8, colors: &[Rgb555], location: &Location) {
        for (half, number) in colors.chunks(8).zip(u16::from(first)..) {
            self.palettes.insert(
                number,
                Defined { name: None, location: location.clone(), value: half.to_vec() },
            );
        }
    }
}

/// Adds a definition. Each disassembled effect has a copy of all that it uses, so of two
/// definitions one that `is_unedited` gives way.
pub(crate) fn define<T: PartialEq>(
    all: &mut BTreeMap<u16, Defined<T>>,
    noun: &str,
    number: u16,
    new: Defined<T>,
    is_unedited: impl Fn(&T) -> bool,
) -> Result<(), Diagnostic> {
    match all.get(&number) {
        Some(old) if old.value == new.value || is_unedited(&new.value) => Ok(()),
        Some(old) if !is_unedited(&old.value) => Err(DEFINED_TWICE
            .report(format!("{noun} ${number:02X} is defined twice, differently"))
            .at(new.location)
            .with_note("the first definition", old.location.clone())),
        _ => {
            all.insert(number, new);
            Ok(())
        }
    }
}
