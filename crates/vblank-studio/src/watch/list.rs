//! Which files and folders belong to the source, and so which events matter.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind};

/// The most files that are polled by content. A source with no more has all of its files at hand.
const MAX_AT_HAND: usize = 256;
/// A larger file, such as an archive, is polled by its size and time alone.
const MAX_BYTES_AT_HAND: u64 = 4 << 20;

/// Its paths are absolute and have no links in them, as those of events are.
#[derive(Default)]
pub(super) struct WatchList {
    files: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
    /// The source, if it is a folder.
    tree: Option<PathBuf>,
    /// Of the files that were read. A new file of such a kind in `tree` may belong to the source too.
    extensions: HashSet<OsString>,
    /// By their spelling in the source.
    at_hand: HashSet<PathBuf>,
    /// The real path of each folder, by its spelling in the source.
    real_folders: HashMap<PathBuf, PathBuf>,
}

/// What has to be watched and was not before.
#[derive(Default)]
pub(super) struct Added {
    /// The source, if it is a folder.
    pub tree: Option<PathBuf>,
    /// Folders are watched and not files, since many editors save by replacing the file.
    pub folders: Vec<PathBuf>,
    pub files_at_hand: Vec<PathBuf>,
}

impl WatchList {
    pub(super) fn add<'a>(
        &mut self,
        source: &Path,
        read: BTreeSet<PathBuf>,
        at_hand: impl Iterator<Item = &'a PathBuf>,
    ) -> Added {
        self.tree = self.tree.take().or_else(|| source.is_dir().then(|| real(source)));
        let mut added = Added { tree: self.tree.clone(), ..Added::default() };
        added.folders.extend(added.tree.clone().filter(|tree| self.folders.insert(tree.clone())));
        let all = read.iter().filter(|_| read.len() <= MAX_AT_HAND);
        for file in at_hand.cloned().chain(all.cloned()) {
            if self.at_hand.len() < MAX_AT_HAND && self.at_hand.insert(file.clone()) {
                let file = real(&file);
                if file
                    .metadata()
                    .ok()
                    .is_none_or(|it| it.is_file() && it.len() <= MAX_BYTES_AT_HAND)
                {
                    added.files_at_hand.push(file.clone());
                }
                self.insert(file, &mut added);
            }
        }
        for file in &read {
            let (Some(folder), Some(name)) = (file.parent(), file.file_name()) else { continue };
            let folder = self.real_folders.entry(folder.to_owned()).or_insert_with(|| real(folder));
            let file = folder.join(name);
            self.insert(file, &mut added);
        }
        added
    }

    pub(super) fn matters(&self, event: &Event) -> bool {
        let is_write = !event.kind.is_access()
            || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
        // A folder's own time changes with any file in it, such as an editor's backup.
        let is_structural = matches!(
            event.kind,
            EventKind::Any
                | EventKind::Create(_)
                | EventKind::Remove(_)
                | EventKind::Modify(ModifyKind::Name(_))
        );
        let is_ours = |path: &PathBuf| {
            self.files.contains(path)
                || is_structural && self.folders.contains(path)
                || self.may_be_new_part(path, is_structural)
        };
        event.need_rescan() || is_write && event.paths.iter().any(is_ours)
    }

    /// Whether it is a file or folder in the source's tree that could add to the source.
    fn may_be_new_part(&self, path: &Path, is_structural: bool) -> bool {
        let inside = self.tree.as_ref().and_then(|tree| path.strip_prefix(tree).ok());
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        inside.is_some_and(|inside| !inside.iter().any(is_hidden))
            && (path.extension().is_some_and(|it| self.extensions.contains(it))
                || is_structural && path.is_dir())
    }

    fn insert(&mut self, file: PathBuf, added: &mut Added) {
        if !self.files.contains(&file) {
            let folder = file.parent().filter(|&folder| self.folders.insert(folder.to_owned()));
            added.folders.extend(folder.map(Path::to_owned));
            self.extensions.extend(file.extension().map(Into::into));
            self.files.insert(file);
        }
    }
}

/// The absolute path with its links followed, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolve = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or(path)
}
