//! A result with the remarks that go with it.

use vblank_core::Diagnostic;

/// A result, with what the user should be told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WithNotes<T> {
    /// The result.
    pub value: T,
    /// Remarks on a job that was done whole.
    pub notes: Vec<Diagnostic>,
    /// Why a part of the job was left out, such as a damaged field. Any of these makes the exit status 2.
    pub omitted: Vec<Diagnostic>,
}

impl<T> WithNotes<T> {
    /// A whole result, with remarks.
    pub fn new(value: T, notes: Vec<Diagnostic>) -> Self {
        Self { value, notes, omitted: Vec::new() }
    }
}

impl<T> From<T> for WithNotes<T> {
    fn from(value: T) -> Self {
        Self::new(value, Vec::new())
    }
}
