//! The text files that are open in the editor, with their unsaved edits.

mod document;
mod saved_text;

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use vblank_files::{FileError, Files, normalize};

use self::document::Document;
pub(crate) use self::document::SaveError;

pub(crate) struct OpenDocuments {
    /// The files without the edits.
    disk: Files,
    documents: BTreeMap<PathBuf, Document>,
}

impl OpenDocuments {
    pub(crate) fn new(disk: Files) -> Self {
        Self { disk, documents: BTreeMap::new() }
    }

    pub(crate) fn disk(&self) -> &Files {
        &self.disk
    }

    /// The document for a file, which is read when it is first asked for.
    pub(crate) fn document(&mut self, path: &Path) -> Result<&mut Document, FileError> {
        Ok(match self.documents.entry(normalize(path)) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(place) => place.insert(Document::open(&self.disk, path)?),
        })
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.documents.keys()
    }

    pub(crate) fn edited(&self) -> impl Iterator<Item = &Document> {
        self.documents.values().filter(|document| document.is_edited())
    }

    pub(crate) fn has_edits(&self) -> bool {
        self.edited().next().is_some()
    }

    /// The files as they would be if every edit were saved.
    pub(crate) fn files(&self) -> Files {
        self.edited().fold(self.disk.clone(), |files, it| files.with(it.path(), it.bytes()))
    }

    /// Takes in what other programs have saved.
    pub(crate) fn refresh(&mut self) {
        self.documents.values_mut().for_each(|document| document.refresh(&self.disk));
    }

    /// Saves every edit that can be saved. The error is that of the first file that cannot.
    pub(crate) fn save(&mut self) -> Result<(), (PathBuf, SaveError)> {
        let mut outcome = Ok(());
        for document in self.documents.values_mut().filter(|document| document.is_edited()) {
            let saved = document.save(&self.disk);
            outcome = outcome.and(saved.map_err(|error| (document.path().to_owned(), error)));
        }
        outcome
    }

    /// Drops a document's unsaved edits.
    pub(crate) fn revert(&mut self, path: &Path) {
        if let Some(document) = self.documents.get_mut(&normalize(path)) {
            document.revert();
        }
    }
}
