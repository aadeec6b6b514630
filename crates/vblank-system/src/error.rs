//! Why a job could not be done.

use std::fmt;

use vblank_core::{Diagnostic, Rule};
use vblank_files::FileError;

/// The result of a job on a project.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done: one or more diagnostics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// An error with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Rule::FAILED.report(message).into()
    }

    /// Its causes, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for Error {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self(diagnostics)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Diagnostic::from(error).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
