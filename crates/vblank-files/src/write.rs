//! Writing that leaves either the old file or the whole new one.

use std::fs;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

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
    pub fn new(path: &Path) -> Self {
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
pub fn write(path: &Path, content: &[u8]) -> Result<(), FileError> {
    replace(path, content).map_err(|cause| FileError::writing(path, cause))
}

fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    // Renaming onto a link would replace the link and leave its file as it was.
    let destination = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
    let old = fs::metadata(&destination).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = destination.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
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

/// A file stem that is safe on every system, for a name out of a user's file.
///
/// Different names can give one stem, so callers add a number where they must differ.
///
/// ```
/// assert_eq!(vblank_files::file_name_for("../src/a.c:sAnim[2]"), "src_a_c_sAnim_2");
/// assert_eq!(vblank_files::file_name_for("con"), "con_");
/// ```
pub fn file_name_for(name: &str) -> String {
    const LONGEST: usize = 100;
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("_").trim_start_matches('-').to_owned();
    stem.truncate(LONGEST);
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str()) {
        stem.push('_');
    }
    stem
}
