//! Little-endian fields, taken from the front of a slice.

use alloc::{format, string::String, vec::Vec};
use core::fmt;
use std::io::Read;

use flate2::read::ZlibDecoder;
use vblank_core::{Point, Rect, Size};

/// Why an Aseprite file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(pub(super) String);

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for ReadError {}

pub(super) type Parsed<T> = Result<T, ReadError>;

pub(super) struct Bytes<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    pub(super) fn damaged(&self, what: &str) -> ReadError {
        ReadError(format!("the file is damaged at byte {}: {what}", self.offset))
    }

    pub(super) fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        let taken = self.rest.split_off(..count).ok_or_else(|| self.damaged("it ends too soon"))?;
        self.offset += count;
        Ok(taken)
    }

    /// A frame or a chunk: what follows a length that counts itself.
    pub(super) fn block(&mut self) -> Parsed<Self> {
        let length = self.u32()?.saturating_sub(4) as usize;
        Ok(Self { offset: self.offset, rest: self.take(length)? })
    }

    pub(super) fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        self.take(N).map(|bytes| core::array::from_fn(|at| bytes[at]))
    }

    pub(super) fn u8(&mut self) -> Parsed<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Parsed<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Parsed<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Parsed<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn size(&mut self) -> Parsed<Size> {
        Ok(Size::new(self.u16()?.into(), self.u16()?.into()))
    }

    pub(super) fn point(&mut self) -> Parsed<Point> {
        Ok(Point::new(self.u32()?.cast_signed(), self.u32()?.cast_signed()))
    }

    pub(super) fn rect(&mut self) -> Parsed<Rect> {
        Ok(Rect::at(self.point()?, Size::new(self.u32()?, self.u32()?)))
    }

    pub(super) fn text(&mut self) -> Parsed<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// The first `length` bytes that the rest unpacks to.
    pub(super) fn inflate(&self, length: usize) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        match ZlibDecoder::new(self.rest).take(length as u64).read_to_end(&mut bytes) {
            Ok(found) if found == length => Ok(bytes),
            _ => Err(self.damaged("its pixels cannot be unpacked")),
        }
    }
}
