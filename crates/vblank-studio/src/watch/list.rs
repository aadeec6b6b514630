//! Which files and folders belong to the source, and so which events matter.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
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
    /// A new file of a kind that was read may belong to the source too.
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
        let mut added = Added { tree: source.is_dir().then(|| real(source)), ..Added::default() };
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
                || path.extension().is_some_and(|it| self.extensions.contains(it))
                || is_structural && self.is_our_folder(path)
        };
        event.need_rescan() || is_write && event.paths.iter().any(is_ours)
    }

    /// Whether it is a watched folder, or a new one beside watched files.
    fn is_our_folder(&self, path: &Path) -> bool {
        self.folders.contains(path)
            || path.parent().is_some_and(|it| self.folders.contains(it)) && path.is_dir()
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
