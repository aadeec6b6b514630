//! Writing that leaves either the old file or the whole new one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::FileError;

/// A file being written under a temporary name. Dropping it leaves the destination untouched.
#[derive(Debug)]
pub struct PendingFile {
    destination: PathBuf,
    temporary: BufWriter<NamedTempFile>,
}

impl PendingFile {
    /// Starts a file that will become `path`, making its folder if need be.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::start(path).map_err(|cause| FileError::writing(path, cause))
    }

    /// Puts the file in place. One that replaces another reaches the disk first.
    pub fn commit(self) -> Result<(), FileError> {
        let Self { destination, temporary } = self;
        let finish = || {
            let temporary = temporary.into_inner()?;
            if let Ok(old) = fs::metadata(&destination) {
                temporary.as_file().set_permissions(old.permissions())?;
                temporary.as_file().sync_all()?;
            }
            temporary.persist(&destination)?;
            io::Result::Ok(())
        };
        finish().map_err(|cause| FileError::writing(&destination, cause))
    }

    fn start(path: &Path) -> io::Result<Self> {
        // Renaming onto a link would replace the link and leave its file as it was.
        let destination = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        if fs::metadata(&destination).is_ok_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = destination.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        // Unlike `tempfile_in`, this gives the file the permissions of any other new one.
        let temporary = tempfile::Builder::new()
            .prefix(".vblank-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        Ok(Self { destination, temporary: BufWriter::new(temporary) })
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}

/// Makes `content` the file at `path`, wholly or not at all.
pub fn write(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let mut file = PendingFile::create(path)?;
    file.write_all(content).map_err(|cause| FileError::writing(path, cause))?;
    file.commit()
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
