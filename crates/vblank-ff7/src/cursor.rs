//! Little-endian reading that says where the data ran out.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use crate::Vec3;

type Result<T> = core::result::Result<T, FormatError>;

/// Bytes that are not what their format requires, or data that the format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{part}: {cause}")]
pub struct FormatError {
    part: &'static str,
    cause: String,
}

impl FormatError {
    pub(crate) fn new(part: &'static str, cause: impl Display) -> Self {
        Self { part, cause: alloc::format!("{cause}") }
    }
}

/// The text of a name field, which ends at a zero or at the end of the field.
pub(crate) fn name_of(field: &[u8]) -> String {
    field.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
    part: &'static str,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { bytes, position: 0, part }
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    pub(crate) fn error(&self, cause: impl Display) -> FormatError {
        FormatError::new(self.part, cause)
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let (position, length) = (self.position, self.bytes.len());
        let taken = self.bytes[position..].get(..count).ok_or_else(|| {
            self.error(format_args!(
                "it ends after {length} bytes, but {count} are needed at offset {position}"
            ))
        })?;
        self.position += count;
        Ok(taken)
    }

    pub(crate) fn u8(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub(crate) fn u16(&mut self) -> Result<u16> {
        self.take(2).map(|bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    pub(crate) fn i16(&mut self) -> Result<i16> {
        self.u16().map(u16::cast_signed)
    }

    pub(crate) fn u32(&mut self) -> Result<u32> {
        self.take(4).map(|bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))
    }

    pub(crate) fn point(&mut self) -> Result<Vec3> {
        Ok(self.array(Self::i16)?.map(i32::from).into())
    }

    pub(crate) fn array<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<[T; N]> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = read(self)?;
        }
        Ok(items)
    }

    /// Reserves nothing ahead, so a wild `count` costs no more than the data that is there.
    pub(crate) fn many<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }
}
