//! The files of a program, each read once however many units include it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use vblank_files::{FileError, Files, Version, normalize};

use crate::member_cache::MemberCache;
use crate::parallel;
use crate::text::File;
use crate::word::Word;

pub(crate) type Loaded = Result<Arc<File>, Arc<FileError>>;

type Slot = Arc<OnceLock<(Option<Version>, Loaded)>>;

pub(crate) struct Library {
    pub member_cache: MemberCache,
    files: Files,
    include_folders: Vec<PathBuf>,
    slots: RwLock<HashMap<PathBuf, Slot>>,
    /// By the includer's folder and the included name, since paths are slow to join and hash.
    includes: RwLock<HashMap<(Word, Word), Option<Loaded>>>,
}

/// How the files that a library had read differ from those on disk.
#[derive(Default)]
pub(crate) struct Changes {
    stale: Vec<Arc<File>>,
    /// A file that could not be read before may now change what any `#include` finds.
    appeared: bool,
}

impl Changes {
    pub(crate) const EVERYTHING: Self = Self { stale: Vec::new(), appeared: true };

    /// Whether what was read from `files` must be read again.
    pub(crate) fn affect<'f>(&self, mut files: impl Iterator<Item = &'f Arc<File>>) -> bool {
        self.appeared || files.any(|file| self.stale.iter().any(|stale| Arc::ptr_eq(file, stale)))
    }
}

impl Library {
    pub(crate) fn new(files: Files, include_folders: Vec<PathBuf>) -> Self {
        let (member_cache, slots, includes) = Default::default();
        Self { member_cache, files, include_folders, slots, includes }
    }

    /// Takes over those files of `previous` that are as they were.
    pub(crate) fn inherit(&mut self, previous: &Self) -> Changes {
        self.member_cache = previous.member_cache.clone();
        let mut changes = Changes::default();
        let slots = self.slots.get_mut().unwrap_or_else(PoisonError::into_inner);
        let known =
            Vec::from_iter(previous.slots.read().unwrap_or_else(PoisonError::into_inner).clone());
        let versions = parallel::map(&known, |(path, _)| self.files.version(path));
        for ((path, slot), now) in known.into_iter().zip(versions) {
            match slot.get() {
                Some((version, _)) if *version == now => _ = slots.insert(path, slot),
                Some((_, Ok(file))) => changes.stale.push(file.clone()),
                Some((_, Err(_))) => changes.appeared = true,
                None => {}
            }
        }
        changes
    }

    pub(crate) fn load(&self, path: &Path) -> Loaded {
        let mut slots = self.slots.write().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.entry(path.to_owned()).or_default().clone();
        drop(slots);
        // The version comes first, so that a save during the read shows as a change next time.
        let read = || (self.files.version(path), self.read(path));
        slot.get_or_init(read).1.clone()
    }

    fn read(&self, path: &Path) -> Loaded {
        Ok(Arc::new(File::new(self.files.text(path)?)))
    }

    /// The file that `#include "name"` in `from` stands for, or `None` if there is none.
    pub(crate) fn include(&self, from: &File, name: &str) -> Option<Loaded> {
        let key = (from.folder, Word::of(name));
        if let Some(known) = self.includes.read().unwrap_or_else(PoisonError::into_inner).get(&key)
        {
            return known.clone();
        }
        let folders = from.path().parent().into_iter();
        let found = folders
            .chain(self.include_folders.iter().map(PathBuf::as_path))
            .map(|folder| self.load(&normalize(&folder.join(name.replace('\\', "/")))))
            .find(|loaded| !loaded.as_ref().is_err_and(|error| error.is_missing()));
        self.includes.write().unwrap_or_else(PoisonError::into_inner).insert(key, found.clone());
        found
    }
}
