//! Why a file could not be read or written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use vblank_core::{Diagnostic, Location, Rule};

/// A file that could not be read or written, and why.
#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    action: &'static str,
    cause: io::Error,
}

impl FileError {
    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), action: "read", cause }
    }

    /// An error in writing to `path`.
    pub fn writing(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), action: "write", cause }
    }

    /// Whether the file is simply not there.
    pub fn is_missing(&self) -> bool {
        self.cause.kind() == io::ErrorKind::NotFound
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot {} {}: {}", self.action, self.path.display(), self.cause)
    }
}

impl std::error::Error for FileError {}

impl From<FileError> for Diagnostic {
    fn from(error: FileError) -> Self {
        Rule::FAILED
            .report(format!("cannot {} it: {}", error.action, error.cause))
            .at(Location::whole(error.path))
    }
}
