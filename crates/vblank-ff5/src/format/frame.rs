//! Frames: which cell of the sheet goes in each place of a mote's shape.

use alloc::vec::Vec;

use vblank_core::Flip;

use super::Shape;

/// The largest shape, with two bytes for each of its cells.
pub(crate) const MAX_FRAME_BYTES: usize = 2 * 16 * 10;
const RUN: u8 = 0x80;
const EMPTY: u8 = 0x1F;

/// A square of 16 pixels from the sheet, as a frame places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// 0 to 30, counted across a sheet that is eight cells wide.
    pub number: u8,
    /// How it is turned over.
    pub flip: Flip,
}

/// Why a frame's bytes do not fill a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// The game stops only when its count lands exactly on the last place.
    #[error("a run of cells overshoots the shape")]
    Overshoots,
    /// The game takes a count of 0 for a very long run.
    #[error("a run of cells has a count of 0")]
    EmptyRun,
    /// There are too few bytes.
    #[error("it has too few cells for the shape")]
    TooShort,
}

/// Hands over what is in each place of `shape`, row by row, and returns the number of bytes read.
///
/// A frame has no size or end mark of its own: the same bytes can be read under any shape.
pub(crate) fn decode_frame(
    bytes: &[u8],
    shape: Shape,
    mut place: impl FnMut(Option<Cell>),
) -> Result<usize, FrameError> {
    let mut rest = bytes.iter().copied();
    let mut left = shape.cells();
    while left > 0 {
        let byte = rest.next().ok_or(FrameError::TooShort)?;
        let count = if byte & RUN == 0 { 1 } else { rest.next().ok_or(FrameError::TooShort)? };
        let flip = Flip::new(byte & 0x20 != 0, byte & 0x40 != 0);
        let cell = (byte & EMPTY != EMPTY).then_some(Cell { number: byte & EMPTY, flip });
        if count == 0 && cell.is_some() {
            return Err(FrameError::EmptyRun);
        }
        (0..left.min(count.into())).for_each(|_| place(cell));
        left = left.checked_sub(count.into()).ok_or(FrameError::Overshoots)?;
    }
    Ok(bytes.len() - rest.len())
}

/// The shortest bytes for these places.
pub(crate) fn encode_frame(places: &[Option<Cell>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in places.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(255)) {
        let byte = run[0].map_or(EMPTY, |Cell { number, flip }| {
            number | u8::from(flip.horizontal) << 5 | u8::from(flip.vertical) << 6
        });
        match run.len() {
            1 => bytes.push(byte),
            count => bytes.extend([byte | RUN, count as u8]),
        }
    }
    bytes
}
