//! The disk, with files in memory laid over it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Bound, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{FileError, Picture, Text, absolute, limits, normalize};

/// The bytes of a file in the overlay, or `None` for a file that it hides.
type Content = Option<Arc<[u8]>>;

/// The disk, with files in memory laid over it. Clones share one record of what was read.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// By absolute path, so that every spelling finds a file.
    overlay: Arc<BTreeMap<PathBuf, Content>>,
    disk: Disk,
    /// As they were spelt: comparing paths part by part would slow down every read.
    consulted: Arc<Mutex<HashSet<OsString>>>,
}

/// What lies under the overlay.
#[derive(Clone, Debug, Default)]
enum Disk {
    #[default]
    Whole,
    Hidden,
    /// An absolute folder, and the one on the disk that stands in for it.
    WithStandIn(Arc<(PathBuf, PathBuf)>),
}

/// Stands for the content of a file: while it stays equal, the file need not be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Files {
    /// No files but those that [`Files::with`] adds: the disk is never read.
    pub fn in_memory() -> Self {
        Self { disk: Disk::Hidden, ..Self::default() }
    }

    /// Whether these came from [`Files::in_memory`].
    pub fn is_in_memory(&self) -> bool {
        matches!(self.disk, Disk::Hidden)
    }

    /// The same files, except that `path` holds `content`.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        Arc::make_mut(&mut self.overlay)
            .insert(absolute(path.as_ref()), Some(content.as_ref().into()));
        self
    }

    /// The same files, except that there is none at `path`.
    #[must_use]
    pub fn without(mut self, path: impl AsRef<Path>) -> Self {
        Arc::make_mut(&mut self.overlay).insert(absolute(path.as_ref()), None);
        self
    }

    /// The same files, except that `folder` holds what the disk has in `other`.
    /// A file that is alike in the two keeps its [`Version`].
    #[must_use]
    pub fn with_folder(self, folder: &Path, other: &Path) -> Self {
        Self { disk: Disk::WithStandIn(Arc::new((absolute(folder), other.to_owned()))), ..self }
    }

    /// Where the disk has `path`. That is another place only after [`Files::with_folder`].
    pub fn on_disk<'p>(&self, path: &'p Path) -> Cow<'p, Path> {
        let Disk::WithStandIn(folders) = &self.disk else { return path.into() };
        let (folder, other) = &**folders;
        absolute(path).strip_prefix(folder).map_or(path.into(), |inner| other.join(inner).into())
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
        if let Some(content) = self.overlaid_bytes(path) {
            return Ok(content[start as usize..end as usize].to_vec());
        }
        let mut bytes = Vec::with_capacity((end - start) as usize);
        File::open(self.on_disk(path))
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
        if let Some(content) = self.overlaid(path) {
            let missing = || FileError::reading(path, io::ErrorKind::NotFound.into());
            return content.as_ref().map(|bytes| bytes.len() as u64).ok_or_else(missing);
        }
        match fs::metadata(self.on_disk(path)) {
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
        !self.is_in_memory() && self.on_disk(path).is_dir() || self.is_folder_in_memory(path)
    }

    /// The files and folders directly in `folder`, sorted.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        Ok(self.children(folder)?.into_keys().map(|name| folder.join(name)).collect())
    }

    /// Every file in `folder` and the folders below it, sorted.
    ///
    /// Hidden names are left out, and so are the build folders that a `CACHEDIR.TAG` marks. A link
    /// to a folder is followed unless it leads to files that the walk has anyway.
    pub fn walk(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut found = Vec::new();
        let mut roots = Vec::from_iter(fs::canonicalize(self.on_disk(folder)));
        self.walk_into(folder, &mut roots, &mut found)?;
        Ok(found)
    }

    /// The present version of a file, or `None` if there is no such file.
    pub fn version(&self, path: &Path) -> Option<Version> {
        self.consult(path);
        let mut hasher = DefaultHasher::new();
        match self.overlaid(path) {
            Some(content) => content.as_ref()?.hash(&mut hasher),
            None => {
                let real = self.on_disk(path);
                let is_alike = real != path && Self::are_alike(&real, path);
                let file = fs::metadata(if is_alike { path } else { &real }).ok()?;
                (file.len(), file.modified().ok(), file.created().ok()).hash(&mut hasher);
                // `cp -p` and archives set the time of a file, but no program can set its ctime.
                #[cfg(unix)]
                {
                    use std::os::unix::fs::MetadataExt;
                    (file.ino(), file.ctime(), file.ctime_nsec()).hash(&mut hasher);
                }
            }
        }
        Some(Version(hasher.finish()))
    }

    /// Every file that was read or looked for so far, which is what a watcher must watch.
    pub fn consulted(&self) -> BTreeSet<PathBuf> {
        let spelt = self.consulted.lock().unwrap_or_else(PoisonError::into_inner).clone();
        spelt.iter().map(|path| normalize(path.as_ref())).collect()
    }

    /// `roots` are the real paths of the first folder and of each link followed so far.
    fn walk_into(
        &self,
        folder: &Path,
        roots: &mut Vec<PathBuf>,
        found: &mut Vec<PathBuf>,
    ) -> Result<(), FileError> {
        for (name, kind) in self.children(folder)? {
            let path = folder.join(&name);
            match kind {
                _ if name.as_encoded_bytes().starts_with(b".") => {}
                Child::File => found.push(path),
                _ if self.on_disk(&path).join("CACHEDIR.TAG").exists() => {}
                Child::Folder => self.walk_into(&path, roots, found)?,
                Child::LinkToFolder => {
                    let real = fs::canonicalize(self.on_disk(&path))
                        .map_err(|it| FileError::reading(&path, it))?;
                    if !roots.iter().any(|root| real.starts_with(root) || root.starts_with(&real)) {
                        roots.push(real);
                        self.walk_into(&path, roots, found)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn children(&self, folder: &Path) -> Result<BTreeMap<OsString, Child>, FileError> {
        let on_disk = || -> io::Result<BTreeMap<_, _>> {
            if self.is_in_memory() {
                return Err(io::ErrorKind::NotFound.into());
            }
            let entries =
                fs::read_dir(self.on_disk(if folder == "" { Path::new(".") } else { folder }))?;
            entries
                .map(|entry| entry.and_then(|it| Ok((it.file_name(), Child::of(&it)?))))
                .collect()
        };
        let mut children = match on_disk() {
            Err(_) if self.is_folder_in_memory(folder) => BTreeMap::new(),
            listed => listed.map_err(|cause| FileError::reading(folder, cause))?,
        };
        for (path, content) in self.overlay_under(folder) {
            let mut parts = path.iter();
            match (parts.next(), parts.next(), content) {
                (Some(name), None, None) => children.remove(name),
                (Some(name), None, Some(_)) => children.insert(name.into(), Child::File),
                (Some(name), Some(_), Some(_)) => children.insert(name.into(), Child::Folder),
                _ => None,
            };
        }
        Ok(children)
    }

    fn read_limited(&self, path: &Path, limit: u64, what: &str) -> Result<Vec<u8>, FileError> {
        within(path, self.size(path)?, limit, what)?;
        match self.overlaid_bytes(path) {
            Some(content) => Ok(content.to_vec()),
            None => fs::read(self.on_disk(path)).map_err(|cause| FileError::reading(path, cause)),
        }
    }

    fn are_alike(first: &Path, second: &Path) -> bool {
        let disk = Self::default();
        disk.read(first).is_ok_and(|first| disk.read(second).is_ok_and(|second| first == second))
    }

    fn consult(&self, path: &Path) {
        let path = self.on_disk(path).into_owned();
        self.consulted.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }

    fn overlaid_bytes(&self, path: &Path) -> Option<&[u8]> {
        self.overlaid(path)?.as_deref()
    }

    fn overlaid(&self, path: &Path) -> Option<&Content> {
        let own = if self.overlay.is_empty() { None } else { self.overlay.get(&absolute(path)) };
        own.or(self.is_in_memory().then_some(&None))
    }

    /// The overlay's files in and below `folder`, by their paths from there.
    fn overlay_under(&self, folder: &Path) -> impl Iterator<Item = (&Path, &Content)> {
        let folder = if self.overlay.is_empty() { PathBuf::new() } else { absolute(folder) };
        let later = self.overlay.range::<Path, _>((Bound::Excluded(&*folder), Bound::Unbounded));
        later.map_while(move |(path, content)| Some((path.strip_prefix(&folder).ok()?, content)))
    }

    fn is_folder_in_memory(&self, folder: &Path) -> bool {
        self.overlay_under(folder).any(|(_, content)| content.is_some())
    }
}

/// What a name in a folder stands for.
enum Child {
    File,
    Folder,
    LinkToFolder,
}

impl Child {
    fn of(entry: &fs::DirEntry) -> io::Result<Self> {
        Ok(match entry.file_type()? {
            kind if kind.is_dir() => Self::Folder,
            kind if kind.is_symlink() && entry.path().is_dir() => Self::LinkToFolder,
            _ => Self::File,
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
