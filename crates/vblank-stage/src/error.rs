//! Why a command, or a call by the host, could not be carried out.

use alloc::{boxed::Box, string::String};
use core::fmt;

/// Why a command, or a call by the host, could not be carried out.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A script ran too long without waiting, or scripts kept starting one another.
    Runaway,
    /// Functions called one another too deeply.
    Recursion,
    /// A division or remainder by zero.
    DivisionByZero,
    /// The actor has been destroyed, or never was.
    StaleActor,
    /// One actor, animation or script too many: see [`limits`](crate::limits).
    TooMany,
    /// An index lies outside its array or art.
    OutOfRange,
    /// The script, or the actor's type, has nothing of this name.
    UnknownName,
    /// This kind of actor cannot do that.
    NotAllowed,
    /// An affine animation or an effect stopped where its own engine would freeze.
    Engine,
    /// A snapshot is damaged, or does not fit the script.
    Snapshot,
}

impl ErrorKind {
    #[cold]
    pub(crate) fn because(self, message: impl Into<String>) -> Error {
        Error(Box::new((self, message.into())))
    }
}

impl Error {
    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    #[cold]
    pub(crate) fn too_many(limit: usize, what: &str) -> Self {
        ErrorKind::TooMany.because(alloc::format!("this is past the limit of {limit} {what}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

/// Reads like `Display`, since this is what `main` prints when it returns the error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

pub(crate) type Outcome<T = ()> = Result<T, Error>;
