//! What effect texts define, with every name resolved to a number.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use vblank_core::{Diagnostic, Location, Rgb555};

use crate::format::{Cell, Row, Shape};
use crate::formation::Aim;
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

impl RowFields {
    /// `once` and `fast` belong to the special: a text that gives it gives them too.
    pub(crate) fn over(self, base: Row) -> Row {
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
        Self { graphics, palette, routine: Some(routine), special, once, fast, sound, aim: None }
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

/// Adds a definition. The same one again is harmless, as in the texts of two rows that share it.
pub(crate) fn define<T: PartialEq>(
    all: &mut BTreeMap<u16, Defined<T>>,
    noun: &str,
    number: u16,
    new: Defined<T>,
) -> Result<(), Diagnostic> {
    match all.get(&number) {
        Some(old) if old.value != new.value => Err(DEFINED_TWICE
            .report(format!("{noun} ${number:02X} is defined twice, differently"))
            .at(new.location)
            .with_note("the first definition", old.location.clone())),
        Some(_) => Ok(()),
        None => {
            all.insert(number, new);
            Ok(())
        }
    }
}
