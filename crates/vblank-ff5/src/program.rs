//! Everything that effects are played from.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use vblank_core::{Image, Pixels, Rgb555, Size};

use crate::format::{Cell, FrameError, Header, Row, Shape, Tables, decode_frame, extent};

/// The side of a cell in pixels.
pub(crate) const CELL: u32 = 16;
/// A sheet is eight cells across and four down.
pub(crate) const SHEET: Size = Size::new(8 * CELL, 4 * CELL);

/// Sixteen colours, of which the first is transparent.
pub type Palette = [Rgb555; 16];

/// A set of effects with all that they need: rows, routines, frames, art and number tables.
///
/// It is read from a ROM or from a text, and then needs neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub(crate) rows: Vec<Row>,
    /// Row [`Row::SPARE`], if a routine of a ROM chains to it.
    pub(crate) spare_row: Option<Row>,
    pub(crate) routines: Store,
    pub(crate) frames: Store,
    pub(crate) palettes: BTreeMap<u8, Palette>,
    pub(crate) mask_palettes: [Palette; 16],
    /// By [`Row::graphics`].
    pub(crate) sheets: BTreeMap<u8, Image>,
    pub(crate) tables: Box<Tables>,
}

impl Program {
    /// The master table.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A copy in which one row is another. A number that has no row changes nothing.
    pub(crate) fn with_row(&self, number: u16, row: Row) -> Self {
        let mut program = self.clone();
        let spare = program.spare_row.as_mut().filter(|_| number == Row::SPARE);
        if let Some(old) = program.rows.get_mut(usize::from(number)).or(spare) {
            *old = row;
        }
        program
    }

    /// A copy with the sines and random numbers of `other`, under which the two can be compared.
    #[must_use]
    pub fn with_number_tables_of(&self, other: &Self) -> Self {
        Self { tables: other.tables.clone(), ..self.clone() }
    }

    /// The 128 by 64 pixels of colour numbers that a [`Row::graphics`] loads, if it loads any.
    pub fn sheet(&self, graphics: u8) -> Option<&Image> {
        self.sheets.get(&graphics)
    }

    /// The colours of palette `number` for the graphics of `row`; black if there is no such palette.
    pub fn palette(&self, number: u8, row: Row) -> Palette {
        let mut palette = self.stored_palette(number);
        if row.graphics_set() != Row::SIXTEEN_COLOR_SET {
            palette.copy_within(..8, 8);
        }
        palette
    }

    /// All sixteen colours, of which a ROM has the last eight from the next palette.
    pub(crate) fn stored_palette(&self, number: u8) -> Palette {
        self.palettes.get(&number).copied().unwrap_or_default()
    }

    pub(crate) fn row(&self, number: u16) -> Option<Row> {
        if number == Row::SPARE {
            self.spare_row
        } else {
            self.rows.get(usize::from(number)).copied()
        }
    }

    /// A routine's bytes up to its end, or as far as a mote could read if it has none.
    pub(crate) fn routine(&self, number: u16) -> Option<&[u8]> {
        self.routines.get(number).map(|bytes| &bytes[..extent(bytes).unwrap_or(bytes.len())])
    }

    pub(crate) fn header(&self, routine: u16) -> Option<Header> {
        self.routines.get(routine)?.first_chunk().copied().map(Header)
    }

    pub(crate) fn shape(&self, number: u8) -> Option<Shape> {
        self.tables.shapes.get(usize::from(number)).copied()
    }

    /// What a frame has in each place of `shape`, as far as it can be read, and whether that fills the shape.
    pub(crate) fn cells(&self, number: u16, shape: Shape) -> (Vec<Option<Cell>>, bool) {
        let mut places = Vec::new();
        let read = self.frame(number, shape, |place| places.push(place));
        (places, matches!(read, Some(Ok(_))))
    }

    /// Reads a frame as [`decode_frame`] does. `None` if there is no such frame.
    pub(crate) fn frame(
        &self,
        number: u16,
        shape: Shape,
        place: impl FnMut(Option<Cell>),
    ) -> Option<Result<usize, FrameError>> {
        Some(decode_frame(self.frames.get(number)?, shape, place))
    }
}

/// The pixels of a sheet, row by row.
pub(crate) fn color_numbers(sheet: &Image) -> &[u8] {
    match sheet.pixels() {
        Pixels::Indexed { indices, .. } => indices,
        Pixels::Rgba(_) => &[],
    }
}

/// Numbered runs of bytes. In a ROM they overlap, since nothing there records where one ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Store {
    pub bytes: Vec<u8>,
    /// An empty span stands for a number that is not in use.
    pub spans: Vec<Range<usize>>,
}

impl Store {
    #[inline]
    pub(crate) fn get(&self, number: u16) -> Option<&[u8]> {
        let span = self.spans.get(usize::from(number)).filter(|span| !span.is_empty())?;
        self.bytes.get(span.clone())
    }

    /// The numbers that are in use.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u16> {
        (0..self.spans.len() as u16).filter(|&number| self.get(number).is_some())
    }

    pub(crate) fn insert(&mut self, number: u16, bytes: &[u8]) {
        let number = usize::from(number);
        self.spans.resize(self.spans.len().max(number + 1), 0..0);
        self.spans[number] = self.bytes.len()..self.bytes.len() + bytes.len();
        self.bytes.extend(bytes);
    }
}
