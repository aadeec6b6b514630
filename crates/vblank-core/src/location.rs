//! Where a command, a definition or a mistake is.

use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;
use std::path::Path;

/// A place in one of the user's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file, by the path under which it was read.
    pub file: Arc<Path>,
    /// The place within it.
    pub place: Place,
}

/// A place within a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The file as a whole.
    Whole,
    /// Part of one line of text.
    Text {
        /// Counted from 1.
        line: u32,
        /// Characters, counted from 0.
        columns: Range<u32>,
    },
    /// Bytes of a binary file.
    Address {
        /// The member of an archive, if the file is one.
        member: Option<Arc<str>>,
        /// The address as that game's modders write it.
        address: u32,
    },
}

impl Location {
    /// A file as a whole.
    pub fn whole(file: impl Into<Arc<Path>>) -> Self {
        Self { file: file.into(), place: Place::Whole }
    }

    /// Part of a line of text.
    pub fn text(file: impl Into<Arc<Path>>, line: u32, columns: Range<u32>) -> Self {
        Self { file: file.into(), place: Place::Text { line, columns } }
    }

    /// An address in a binary file, or in a member of an archive.
    pub fn address(file: impl Into<Arc<Path>>, member: Option<Arc<str>>, address: u32) -> Self {
        Self { file: file.into(), place: Place::Address { member, address } }
    }

    /// The line, if the place is in text.
    pub fn line(&self) -> Option<u32> {
        match self.place {
            Place::Text { line, .. } => Some(line),
            _ => None,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        match &self.place {
            Place::Whole => Ok(()),
            Place::Text { line, .. } => write!(f, ":{line}"),
            Place::Address { member: None, address } => write!(f, ":0x{address:04X}"),
            Place::Address { member: Some(member), address } => {
                write!(f, ":{member}:0x{address:04X}")
            }
        }
    }
}
