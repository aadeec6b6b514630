//! Writing that leaves either the old file or the whole new one.

use std::fs;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::interrupt;
use crate::FileError;

/// A file that takes a while to make. Until it is committed it has no name, so that an interrupt
/// leaves nothing behind.
#[derive(Debug)]
pub struct PendingFile {
    destination: PathBuf,
    content: BufWriter<SpooledTempFile>,
}

impl PendingFile {
    /// Starts a file that will become `path`.
    pub(super) fn new(path: &Path) -> Self {
        const IN_MEMORY: usize = 16 << 20;
        let content = BufWriter::new(SpooledTempFile::new(IN_MEMORY));
        Self { destination: path.to_owned(), content }
    }

    /// Puts the file in place, as [`write()`] does.
    pub fn commit(self) -> Result<(), FileError> {
        let Self { destination, content } = self;
        let finish = || {
            let mut content = content.into_inner()?;
            content.rewind()?;
            replace(&destination, content)
        };
        finish().map_err(|cause| FileError::writing(&destination, cause))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.content.flush()
    }
}

/// Makes `content` the file at `path`, wholly or not at all, and its folder if need be.
///
/// This is for saving a file that the user is editing. An output goes through [`Outputs`](super::Outputs).
pub fn write(path: &Path, content: &[u8]) -> Result<(), FileError> {
    replace(path, content).map_err(|cause| FileError::writing(path, cause))
}

/// The file at `path`, if there is one. It is an error if nobody may replace that file.
pub(super) fn writable(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        // A rename would succeed, but the missing write bit is how users protect a file.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        old => Ok(old.ok()),
    }
}

fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    // Renaming onto a link would replace the link and leave its file as it was.
    let destination = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
    let old = writable(&destination)?;
    let folder = destination.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let _deferred = interrupt::defer();
    // Unlike `tempfile_in`, this gives the file the permissions of any other new one.
    let mut temporary = tempfile::Builder::new()
        .prefix(".vblank-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    io::copy(&mut content, temporary.as_file_mut())?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
        // After a power cut the name must not lead to an empty file where there was a whole one.
        temporary.as_file().sync_all()?;
    }
    temporary.persist(&destination)?;
    Ok(())
}
