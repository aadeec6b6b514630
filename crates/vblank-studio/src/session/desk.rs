//! The source's files, with the unsaved edits laid over them.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use vblank_files::{FileError, Files, normalize};

use super::document::{Document, Saving};

pub(crate) struct Desk {
    /// The files without the edits.
    shelf: Files,
    documents: BTreeMap<PathBuf, Document>,
}

impl Desk {
    pub(super) fn new(shelf: Files) -> Self {
        Self { shelf, documents: BTreeMap::new() }
    }

    pub(super) fn shelf(&self) -> &Files {
        &self.shelf
    }

    /// The document for a file, which is read when it is first asked for.
    pub(crate) fn document(&mut self, path: &Path) -> Result<&mut Document, FileError> {
        Ok(match self.documents.entry(normalize(path)) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(place) => place.insert(Document::open(&self.shelf, path)?),
        })
    }

    pub(crate) fn edited(&self) -> impl Iterator<Item = &Document> {
        self.documents.values().filter(|document| document.is_edited())
    }

    pub(crate) fn has_edits(&self) -> bool {
        self.edited().next().is_some()
    }

    /// The files as they would be if every edit were saved.
    pub(crate) fn files(&self) -> Files {
        self.edited().fold(self.shelf.clone(), |files, it| files.with(it.path(), it.bytes()))
    }

    pub(super) fn refresh(&mut self) {
        self.documents.values_mut().for_each(|document| document.refresh(&self.shelf));
    }

    /// Saves every edit, except in files that were also changed outside. Returns those.
    pub(super) fn save(&mut self) -> Result<Vec<PathBuf>, FileError> {
        let mut conflicts = Vec::new();
        for document in self.documents.values_mut().filter(|document| document.is_edited()) {
            if document.save(&self.shelf)? == Saving::Conflict {
                conflicts.push(document.path().to_owned());
            }
        }
        Ok(conflicts)
    }
}
