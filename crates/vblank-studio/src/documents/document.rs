//! A text file that is open for editing.

use std::ops::Range;
use std::path::{Path, PathBuf};

use vblank_files::{FileError, Files, Text};

use super::saved_text::SavedText;

pub(crate) struct Document {
    pub text: String,
    path: PathBuf,
    /// The file as it was when `text` was last taken from it or written to it.
    saved: SavedText,
    /// The file as it is now, if another program has changed it under unsaved edits.
    theirs: Option<SavedText>,
    is_editable: bool,
}

/// Why a document was not saved. Its edits stay.
#[derive(Debug)]
pub(crate) enum SaveError {
    /// Saving would undo another program's change.
    Conflict,
    /// It has to be saved somewhere else, for this reason.
    Unwritable(String),
}

impl Document {
    pub(crate) fn open(files: &Files, path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(path.to_owned(), SavedText::new(files.read(path)?)))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_editable(&self) -> bool {
        self.is_editable
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.is_editable && self.text != self.saved.text()
    }

    pub(crate) fn has_conflict(&self) -> bool {
        self.theirs.is_some()
    }

    /// The file as saving would leave it.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.saved.encode(&self.text)
    }

    /// Replaces some characters of a line, which is counted from 1.
    pub(crate) fn replace(&mut self, line: u32, columns: &Range<u32>, replacement: &str) {
        let start: usize = self
            .text
            .split_inclusive('\n')
            .take((line as usize).saturating_sub(1))
            .map(str::len)
            .sum();
        let offset = |column: u32| {
            start
                + self.text[start..]
                    .chars()
                    .take(column as usize)
                    .map(char::len_utf8)
                    .sum::<usize>()
        };
        self.text.replace_range(
            offset(columns.start)..offset(columns.end.max(columns.start)),
            replacement,
        );
    }

    /// Takes in another program's change, unless there are unsaved edits.
    pub(super) fn refresh(&mut self, files: &Files) {
        let Ok(bytes) = files.read(&self.path) else { return };
        self.theirs = (bytes != self.saved.bytes()).then(|| SavedText::new(bytes));
        if self.theirs.as_ref().is_some_and(|it| !self.is_edited() || it.text() == self.text) {
            self.revert();
        }
    }

    pub(super) fn save(&mut self, files: &Files) -> Result<(), SaveError> {
        self.refresh(files);
        if self.has_conflict() {
            return Err(SaveError::Conflict);
        }
        // Writing would make the folder again, and leave the edit in a place that nobody reads.
        if !self.path.with_file_name(".").is_dir() {
            let cause = format!("The folder of {} is gone.", self.path.display());
            return Err(SaveError::Unwritable(cause));
        }
        let bytes = self.bytes();
        vblank_files::write(&self.path, &bytes)
            .map_err(|error| SaveError::Unwritable(format!("vblank {error}.")))?;
        *self = Self::new(self.path.clone(), SavedText::new(bytes));
        Ok(())
    }

    /// Drops the unsaved edits, and takes in another program's change if there is one.
    pub(crate) fn revert(&mut self) {
        let saved = self.theirs.take().unwrap_or_else(|| self.saved.clone());
        *self = Self::new(self.path.clone(), saved);
    }

    /// Merges another program's change into the unsaved edits. False where both changed the same
    /// lines, which are then left between conflict markers.
    pub(crate) fn merge_theirs(&mut self) -> bool {
        let Some(theirs) = self.theirs.take() else { return true };
        let merged = diffy::merge(self.saved.text(), &self.text, theirs.text());
        let is_clean = merged.is_ok();
        self.text = merged.unwrap_or_else(|marked| marked);
        self.saved = theirs;
        is_clean
    }

    fn new(path: PathBuf, saved: SavedText) -> Self {
        let is_editable = saved.is_editable();
        let text = match is_editable {
            true => saved.text().to_owned(),
            false => Text::decode(&path, saved.bytes()).as_str().to_owned(),
        };
        Self { text, path, saved, theirs: None, is_editable }
    }
}
