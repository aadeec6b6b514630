//! Notices when another program saves one of the source's files.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecursiveMode, Watcher as _};
use vblank_files::Files;

/// Editors save in several steps, so the files must be still for this long.
const QUIET: Duration = Duration::from_millis(25);

enum Message {
    Watch { source: PathBuf, files: Files },
    Happened(Event),
    Stop,
}

pub(super) struct Watcher(Sender<Message>);

impl Watcher {
    /// `tell` hears of each save, or of why saves will go unnoticed.
    pub(super) fn new(tell: impl Fn(notify::Result<()>) + Send + 'static) -> Self {
        let (sender, messages) = channel();
        let events = sender.clone();
        std::thread::spawn(move || {
            let handler = move |event: notify::Result<Event>| {
                event.map(|event| events.send(Message::Happened(event))).ok();
            };
            match notify::recommended_watcher(handler) {
                Ok(watcher) => serve(watcher, &messages, tell),
                Err(error) => tell(Err(error)),
            }
        });
        Self(sender)
    }

    /// Also watches all that has been read through `files`.
    pub(super) fn watch(&self, source: &Path, files: Files) {
        self.0.send(Message::Watch { source: source.to_owned(), files }).ok();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.send(Message::Stop).ok();
    }
}

fn serve(
    watcher: notify::RecommendedWatcher,
    messages: &Receiver<Message>,
    tell: impl Fn(notify::Result<()>),
) {
    let mut watched = Watched { watcher, folders: HashSet::new(), extensions: HashSet::new() };
    let mut is_stirred = false;
    loop {
        let message =
            if is_stirred { messages.recv_timeout(QUIET).ok() } else { messages.recv().ok() };
        match message {
            Some(Message::Watch { source, files }) => {
                watched.add(&source, &files.consulted()).unwrap_or_else(|error| tell(Err(error)));
            }
            Some(Message::Happened(event)) => is_stirred |= watched.matters(&event),
            None if std::mem::take(&mut is_stirred) => tell(Ok(())),
            None | Some(Message::Stop) => return,
        }
    }
}

/// Folders are watched and not files, since many editors save by replacing the file.
struct Watched {
    watcher: notify::RecommendedWatcher,
    folders: HashSet<PathBuf>,
    /// A new file of a kind that was read may belong to the source too.
    extensions: HashSet<Option<OsString>>,
}

impl Watched {
    fn add(&mut self, source: &Path, files: &BTreeSet<PathBuf>) -> notify::Result<()> {
        self.extensions.extend(files.iter().map(|file| file.extension().map(Into::into)));
        let tree = source.canonicalize().ok().filter(|source| source.is_dir());
        if let Some(tree) = tree.as_ref().filter(|&tree| self.folders.insert(tree.clone())) {
            self.watcher.watch(tree, RecursiveMode::Recursive)?;
        }
        let inside = vblank_files::normalize(source);
        for file in files.iter().filter(|file| tree.is_none() || !file.starts_with(&inside)) {
            let folder =
                file.canonicalize().or_else(|_| std::path::absolute(file))?.with_file_name("");
            let is_in_tree = tree.as_ref().is_some_and(|tree| folder.starts_with(tree));
            if !is_in_tree && folder.is_dir() && self.folders.insert(folder.clone()) {
                self.watcher.watch(&folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    fn matters(&self, event: &Event) -> bool {
        let is_write = !event.kind.is_access()
            || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
        let is_known = |path: &PathBuf| self.extensions.contains(&path.extension().map(Into::into));
        event.need_rescan() || is_write && event.paths.iter().any(is_known)
    }
}
