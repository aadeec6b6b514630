//! Little-endian reading that says where the data ran out.
//!
//! ```
//! use vblank_core::bytes::Cursor;
//!
//! let mut at = Cursor::new(&[1, 2, 3], "header");
//! assert_eq!(at.u16(), Ok(0x0201));
//! assert_eq!(at.u16().unwrap_err().to_string(), "header: it ends after 3 bytes, but 2 are needed at offset 2");
//! ```

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

type Result<T> = core::result::Result<T, FormatError>;

/// Bytes that are not what their format requires, or data that the format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    part: &'static str,
    cause: String,
}

impl FormatError {
    /// `part` names the file or section at fault.
    pub fn new(part: &'static str, cause: impl Display) -> Self {
        Self { part, cause: cause.to_string() }
    }
}

impl Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.part, self.cause)
    }
}

impl core::error::Error for FormatError {}

/// Takes little-endian numbers from the front of a slice.
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    position: usize,
    part: &'static str,
}

impl<'a> Cursor<'a> {
    /// A cursor at the start of `bytes`. Its errors call them `part`.
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { rest: bytes, position: 0, part }
    }

    /// The offset of the next byte.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The bytes that have yet to be read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// An error about the part that is being read.
    pub fn error(&self, cause: impl Display) -> FormatError {
        FormatError::new(self.part, cause)
    }

    /// The next `count` bytes.
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let (position, length) = (self.position, self.position + self.rest.len());
        let taken = self.rest.split_off(..count).ok_or_else(|| {
            self.error(format_args!(
                "it ends after {length} bytes, but {count} are needed at offset {position}"
            ))
        })?;
        self.position += count;
        Ok(taken)
    }

    /// The next `count` bytes as a cursor of their own, whose offsets count from the same start.
    pub fn split(&mut self, count: usize) -> Result<Self> {
        Ok(Self { position: self.position, part: self.part, rest: self.take(count)? })
    }

    /// The next `N` bytes.
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| core::array::from_fn(|at| bytes[at]))
    }

    /// A byte.
    pub fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    /// Two bytes, unsigned.
    pub fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    /// Two bytes, signed.
    pub fn i16(&mut self) -> Result<i16> {
        self.bytes().map(i16::from_le_bytes)
    }

    /// Four bytes, unsigned.
    pub fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// Four bytes, signed.
    pub fn i32(&mut self) -> Result<i32> {
        self.bytes().map(i32::from_le_bytes)
    }

    /// `N` items, each taken by `read`.
    pub fn array<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<[T; N]> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = read(self)?;
        }
        Ok(items)
    }

    /// `count` items. Nothing is reserved ahead, so a wild count costs no more than the data there.
    pub fn many<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }
}
