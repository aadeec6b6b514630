//! The one rule for outputs: what may be replaced, and which format a name stands for.

mod formats;
mod interrupt;
mod write;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use vblank_core::{Diagnostic, Location, Rule};

pub use self::formats::format_named_by;
#[cfg(feature = "signals")]
pub use self::interrupt::finish_writes_on_interrupt;
pub use self::write::{PendingFile, write};
use crate::{FileError, Files};

/// Whether the user has agreed to replace a file that vblank did not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// They have not.
    No,
    /// They gave `--overwrite`, or said yes in a file dialog.
    Yes,
}

/// Decides which files one job may write.
///
/// | The file that is there | Is replaced |
/// |---|---|
/// | is read-only, or no regular file | never |
/// | was read by this job | never, unless it is [edited in place](Outputs::editing) with [`Overwrite::Yes`] |
/// | is empty, or an earlier output | always |
/// | is anything else | with [`Overwrite::Yes`] |
///
/// A job claims all of its files before it writes the first, so that a refusal changes nothing.
#[derive(Debug)]
pub struct Outputs {
    inputs: Files,
    overwrite: Overwrite,
    edited: Option<PathBuf>,
    /// The real paths of what `inputs` had read when the first existing file was claimed.
    read: OnceLock<HashSet<PathBuf>>,
}

/// A place that may be written.
#[derive(Debug)]
pub struct Output(PathBuf);

impl Outputs {
    /// The outputs of a job that reads through `inputs`.
    pub fn new(inputs: &Files, overwrite: Overwrite) -> Self {
        Self { inputs: inputs.clone(), overwrite, edited: None, read: OnceLock::new() }
    }

    /// Names the one input of which the output is a new version.
    #[must_use]
    pub fn editing(self, input: &Path) -> Self {
        Self { edited: fs::canonicalize(input).ok(), ..self }
    }

    /// Asks for `path`. `is_earlier_output` tells whether this job could have written the bytes that are there.
    pub fn claim(
        &self,
        path: &Path,
        is_earlier_output: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Output, Diagnostic> {
        let failed = |cause| FileError::writing(path, cause);
        let refuse = |cause: &str, help: &str| {
            let refusal = Rule::FAILED.report(format!("nothing was written, because {cause}"));
            Err(refusal.at(Location::whole(path)).with_help(help))
        };
        let Some(old) = write::writable(path).map_err(failed)? else {
            return Ok(Output(path.to_owned()));
        };
        let real = fs::canonicalize(path).map_err(failed)?;
        let is_edited = self.edited.as_ref() == Some(&real);
        let or_overwrite = "choose another name, or pass --overwrite to replace it";
        if !is_edited && self.read().contains(&real) {
            refuse("this file is one of the inputs", "choose another name")
        } else if self.overwrite == Overwrite::Yes || old.len() == 0 {
            Ok(Output(path.to_owned()))
        } else if is_edited {
            refuse("this file is one of the inputs", or_overwrite)
        } else if Files::default().read(path).is_ok_and(|bytes| is_earlier_output(&bytes)) {
            Ok(Output(path.to_owned()))
        } else {
            refuse("this file holds something else, which would be lost", or_overwrite)
        }
    }

    /// Writes files that are meant to be edited, or none of them. Only an equal file counts as an
    /// earlier output, since any other holds the user's edits.
    pub fn write_editable(&self, files: &[(PathBuf, &[u8])]) -> Result<(), Diagnostic> {
        let claims = files.iter().map(|(path, content)| self.claim(path, |old| old == *content));
        let outputs = claims.collect::<Result<Vec<_>, _>>()?;
        Ok(outputs.into_iter().zip(files).try_for_each(|(output, file)| output.write(file.1))?)
    }

    fn read(&self) -> &HashSet<PathBuf> {
        self.read
            .get_or_init(|| self.inputs.consulted().iter().flat_map(fs::canonicalize).collect())
    }
}

/// Removes the file at `path` if `is_earlier_output` knows its bytes, and it is not read-only.
pub fn remove_earlier_output(
    path: &Path,
    is_earlier_output: impl FnOnce(&[u8]) -> bool,
) -> Result<(), FileError> {
    if write::writable(path).is_ok()
        && Files::default().read(path).is_ok_and(|it| is_earlier_output(&it))
    {
        fs::remove_file(path).map_err(|cause| FileError::writing(path, cause))?;
    }
    Ok(())
}

impl Output {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes it, wholly or not at all.
    pub fn write(self, content: &[u8]) -> Result<(), FileError> {
        write(&self.0, content)
    }

    /// Starts it, to be written piece by piece.
    pub fn begin(&self) -> PendingFile {
        PendingFile::new(&self.0)
    }
}
