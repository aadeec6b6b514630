//! The operating system's watches, which are set again when a folder is deleted and put back.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventHandler, EventKind, RecursiveMode};

/// A watch that cannot be set, as when the system has run out of them, is left to polling.
pub(super) struct NativeWatcher<Native> {
    watcher: Option<Native>,
    roots: HashMap<PathBuf, RecursiveMode>,
    /// The roots that have gone, or were never there.
    lost: HashSet<PathBuf>,
}

impl<Native: notify::Watcher> NativeWatcher<Native> {
    pub(super) fn new(handler: impl EventHandler) -> Self {
        let watcher = Native::new(handler, notify::Config::default()).ok();
        Self { watcher, roots: HashMap::new(), lost: HashSet::new() }
    }

    /// Watches all of `tree`, and those of `folders` that lie outside it.
    pub(super) fn add(&mut self, tree: Option<PathBuf>, folders: &[PathBuf]) {
        let is_outside = |it: &&PathBuf| tree.as_ref().is_none_or(|tree| !it.starts_with(tree));
        let outside = folders.iter().filter(is_outside).map(|it| (it, RecursiveMode::NonRecursive));
        for (root, mode) in tree.iter().map(|it| (it, RecursiveMode::Recursive)).chain(outside) {
            if self.roots.insert(root.clone(), mode) != Some(mode) {
                self.set_watch(root);
            }
        }
    }

    /// True if the event took a watched folder away. A watch stays with the old folder.
    pub(super) fn note_lost_watches(&mut self, event: &Event) -> bool {
        let is_gone =
            matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let roots = event.paths.iter().filter(|path| is_gone && self.roots.contains_key(*path));
        let before = self.lost.len();
        self.lost.extend(roots.cloned());
        self.lost.len() > before
    }

    /// True if a folder has come back.
    pub(super) fn restore_lost_watches(&mut self) -> bool {
        let back: Vec<PathBuf> = self.lost.extract_if(|root| root.is_dir()).collect();
        back.iter().for_each(|root| self.reset_watch(root));
        !back.is_empty()
    }

    pub(super) fn restart(&mut self) {
        self.roots.clone().keys().for_each(|root| self.reset_watch(root));
    }

    fn reset_watch(&mut self, root: &Path) {
        self.watcher.as_mut().map(|watcher| watcher.unwatch(root));
        self.set_watch(root);
    }

    fn set_watch(&mut self, root: &Path) {
        if root.is_dir() {
            self.watcher.as_mut().map(|watcher| watcher.watch(root, self.roots[root]));
        } else {
            self.lost.insert(root.to_owned());
        }
    }
}
