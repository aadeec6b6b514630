//! The fields that an Aseprite file is made of.

use alloc::{format, string::String, vec::Vec};
use core::fmt;
use std::io::Read;

use flate2::read::ZlibDecoder;
use vblank_core::{
    Point, Rect, Size,
    bytes::{Cursor, FormatError},
};

/// Why an Aseprite file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(pub(super) String);

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for ReadError {}

impl From<FormatError> for ReadError {
    fn from(error: FormatError) -> Self {
        Self(format!("{error}"))
    }
}

pub(super) type Parsed<T> = Result<T, ReadError>;

pub(super) fn cursor(file: &[u8]) -> Cursor<'_> {
    Cursor::new(file, "the file is damaged")
}

pub(super) trait Fields: Sized {
    fn damaged(&self, what: &str) -> ReadError;
    /// A frame or a chunk: what follows a length that counts itself.
    fn block(&mut self) -> Parsed<Self>;
    fn size(&mut self) -> Parsed<Size>;
    fn point(&mut self) -> Parsed<Point>;
    fn rect(&mut self) -> Parsed<Rect>;
    fn text(&mut self) -> Parsed<String>;
    /// The first `length` bytes that the rest unpacks to.
    fn inflate(&self, length: usize) -> Parsed<Vec<u8>>;
}

impl Fields for Cursor<'_> {
    fn damaged(&self, what: &str) -> ReadError {
        self.error(format_args!("{what}, at byte {}", self.position())).into()
    }

    fn block(&mut self) -> Parsed<Self> {
        let length = self.u32()?.saturating_sub(4) as usize;
        Ok(self.split(length)?)
    }

    fn size(&mut self) -> Parsed<Size> {
        Ok(Size::new(self.u16()?.into(), self.u16()?.into()))
    }

    fn point(&mut self) -> Parsed<Point> {
        Ok(Point::new(self.i32()?, self.i32()?))
    }

    fn rect(&mut self) -> Parsed<Rect> {
        Ok(Rect::at(self.point()?, Size::new(self.u32()?, self.u32()?)))
    }

    fn text(&mut self) -> Parsed<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    fn inflate(&self, length: usize) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        match ZlibDecoder::new(self.rest()).take(length as u64).read_to_end(&mut bytes) {
            Ok(found) if found == length => Ok(bytes),
            _ => Err(self.damaged("its pixels cannot be unpacked")),
        }
    }
}
