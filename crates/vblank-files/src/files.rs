//! The disk, with files in memory laid over it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{FileError, Picture, Text, limits};

/// The disk, with files in memory laid over it. Clones share one record of what was read.
#[derive(Clone, Debug, Default)]
pub struct Files {
    overlay: Arc<BTreeMap<PathBuf, Arc<[u8]>>>,
    /// As they were spelt: comparing paths part by part would slow down every read.
    consulted: Arc<Mutex<HashSet<OsString>>>,
}

/// Stands for the content of a file: while it stays equal, the file need not be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Files {
    /// The same files, except that `path` holds `content`.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        Arc::make_mut(&mut self.overlay).insert(normalize(path.as_ref()), content.as_ref().into());
        self
    }

    /// The bytes of a file.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.read_limited(path, limits::FILE_BYTES, "a file")
    }

    /// Some bytes of a file: fewer than asked for where the file ends first.
    pub fn read_range(&self, path: &Path, range: Range<u64>) -> Result<Vec<u8>, FileError> {
        let end = range.end.min(self.size(path)?);
        let start = range.start.min(end);
        within(path, end - start, limits::FILE_BYTES, "a file")?;
        if let Some(content) = self.in_memory(path) {
            return Ok(content[start as usize..end as usize].to_vec());
        }
        let mut bytes = Vec::with_capacity((end - start) as usize);
        File::open(path)
            .and_then(|mut file| {
                file.seek(SeekFrom::Start(start))?;
                file.take(end - start).read_to_end(&mut bytes)
            })
            .map_err(|cause| FileError::reading(path, cause))?;
        Ok(bytes)
    }

    /// A file as text.
    pub fn text(&self, path: &Path) -> Result<Text, FileError> {
        Ok(Text::decode(path, &self.read_limited(path, limits::TEXT_BYTES, "a text file")?))
    }

    /// A PNG file as an image.
    pub fn png(&self, path: &Path) -> Result<Picture, FileError> {
        Picture::decode(&self.read(path)?).map_err(|cause| FileError::reading(path, cause))
    }

    /// The length of a file in bytes.
    pub fn size(&self, path: &Path) -> Result<u64, FileError> {
        self.consult(path);
        if let Some(content) = self.in_memory(path) {
            return Ok(content.len() as u64);
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => Ok(metadata.len()),
            // A pipe or a device might never end.
            Ok(_) => Err(FileError::reading(path, io::Error::other("it is not a regular file"))),
            Err(cause) => Err(FileError::reading(path, cause)),
        }
    }

    /// Whether there is a file at `path`.
    pub fn is_file(&self, path: &Path) -> bool {
        self.size(path).is_ok()
    }

    /// Whether there is a folder at `path`.
    pub fn is_folder(&self, path: &Path) -> bool {
        path.is_dir() || self.in_memory_under(path).next().is_some()
    }

    /// The files and folders directly in `folder`, sorted.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut paths: BTreeSet<PathBuf> = self.in_memory_under(folder).collect();
        match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(entries) => paths.extend(entries.iter().map(fs::DirEntry::path)),
            Err(cause) if paths.is_empty() => return Err(FileError::reading(folder, cause)),
            Err(_) => {}
        }
        Ok(paths.into_iter().collect())
    }

    /// Every file in `folder` and the folders below it, sorted. Hidden names are left out, and so
    /// are links to folders, which could lead round in a circle.
    pub fn walk(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut found = Vec::new();
        for path in self.list(folder)? {
            if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
                continue;
            } else if !self.is_folder(&path) {
                found.push(path);
            } else if !path.is_symlink() {
                found.extend(self.walk(&path)?);
            }
        }
        Ok(found)
    }

    /// The present version of a file, or `None` if there is no such file.
    pub fn version(&self, path: &Path) -> Option<Version> {
        self.consult(path);
        let mut hasher = DefaultHasher::new();
        match self.in_memory(path) {
            Some(content) => content.hash(&mut hasher),
            None => fs::metadata(path)
                .ok()
                .map(|file| (file.len(), file.modified().ok()))?
                .hash(&mut hasher),
        }
        Some(Version(hasher.finish()))
    }

    /// Every file that was read or looked for so far, which is what a watcher must watch.
    pub fn consulted(&self) -> BTreeSet<PathBuf> {
        let spelt = self.consulted.lock().unwrap_or_else(PoisonError::into_inner).clone();
        spelt.iter().map(|path| normalize(path.as_ref())).collect()
    }

    /// Refuses `output` as a place to write if it is one of the files that were read.
    pub fn spare_inputs(&self, output: &Path) -> Result<(), FileError> {
        let Ok(real) = fs::canonicalize(output) else { return Ok(()) };
        if self.consulted().iter().any(|input| fs::canonicalize(input).is_ok_and(|it| it == real)) {
            return Err(FileError::writing(output, io::Error::other("it is one of the inputs")));
        }
        Ok(())
    }

    fn read_limited(&self, path: &Path, limit: u64, what: &str) -> Result<Vec<u8>, FileError> {
        within(path, self.size(path)?, limit, what)?;
        match self.in_memory(path) {
            Some(content) => Ok(content.to_vec()),
            None => fs::read(path).map_err(|cause| FileError::reading(path, cause)),
        }
    }

    fn consult(&self, path: &Path) {
        self.consulted.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }

    fn in_memory(&self, path: &Path) -> Option<&[u8]> {
        if self.overlay.is_empty() {
            None
        } else {
            self.overlay.get(&normalize(path)).map(Arc::as_ref)
        }
    }

    fn in_memory_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
        let prefix = normalize(folder);
        self.overlay.keys().filter_map(move |path| {
            match path.strip_prefix(&prefix).ok()?.components().next()? {
                Component::Normal(name) => Some(folder.join(name)),
                _ => None,
            }
        })
    }
}

fn within(path: &Path, size: u64, limit: u64, what: &str) -> Result<(), FileError> {
    if size <= limit {
        return Ok(());
    }
    let cause = format!("it has {size} bytes, and the limit for {what} is {} MiB", limit >> 20);
    Err(FileError::reading(path, io::Error::other(cause)))
}

/// `path` without `.` and with each `name/..` taken out, so that one file has one spelling.
pub fn normalize(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(component),
        }
    }
    plain
}

/// Whether `path` ends in one of `extensions`, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
