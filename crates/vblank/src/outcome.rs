//! How a verb ends, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use vblank_core::Diagnostic;
use vblank_files::FileError;
use vblank_system::Error;

use crate::console;

pub(crate) type Result<T = Outcome> = std::result::Result<T, Failure>;

/// A job that was done, or done as far as it could be.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Done,
    /// `check` found an error, or `diff` a difference.
    Found,
    /// A part of the job was left out, or a script faulted, and the user has been told.
    Incomplete,
}

impl Outcome {
    /// This outcome if there are no `problems`. Otherwise it reports them, and is `Incomplete`.
    pub(crate) fn unless(self, problems: &[Diagnostic]) -> Self {
        console::report(problems);
        if problems.is_empty() { self } else { Self::Incomplete }
    }

    /// This outcome, also where the reader of standard output left before the end.
    pub(crate) fn after(self, printing: io::Result<()>) -> Result {
        match printing {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
            _ => Ok(self),
        }
    }
}

/// A job that could not be done.
pub(crate) enum Failure {
    Job(Error),
    StandardOutput(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Job(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Job(diagnostic.into())
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Job(error.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::StandardOutput(error)
    }
}

pub(crate) fn conclude(result: Result) -> ExitCode {
    let error = match result {
        Ok(Outcome::Done) => return ExitCode::SUCCESS,
        Ok(Outcome::Found) => return ExitCode::from(1),
        Ok(Outcome::Incomplete) => return ExitCode::from(2),
        Err(Failure::StandardOutput(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::StandardOutput(cause)) => {
            Error::new(format!("cannot write to standard output: {cause}"))
        }
        Err(Failure::Job(error)) => error,
    };
    console::report(error.diagnostics());
    ExitCode::from(2)
}
