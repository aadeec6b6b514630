//! An opened file or folder, and the jobs that it can do.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location};

use crate::{Clip, Entry, Error, Fingerprint, Progress, Result, Setup, SetupKey, WithNotes};

/// An opened file or folder. Each `setup` here is without the keys that opened it.
pub trait Source: Any + Send + Sync {
    /// The full name of each of [`Source::entries`], in the same order, found without playing any.
    fn names(&self) -> Result<WithNotes<Vec<String>>>;

    /// Everything in it that can be played.
    ///
    /// An entry that cannot be played is still listed, with a note. A file whose entries are not
    /// known is [omitted](WithNotes::omitted).
    fn entries(&self) -> Result<WithNotes<Vec<Entry>>>;

    /// Whether it has an entry of this full name that [`Source::names`] leaves out, as an edit of a
    /// ROM leaves out the rows that it does not touch. To `diff`, such an entry is not missing.
    fn has_unlisted(&self, _name: &str) -> bool {
        false
    }

    /// Opens the entry that `name` stands for. With a full name, the time must not grow with the source.
    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>>;

    /// The keys that it was opened with and that had no bearing on it. A job refuses those that none
    /// of its sources uses, except that [`Source::assemble`] must do so itself.
    fn unused_keys(&self) -> &[SetupKey] {
        &[]
    }

    /// The mistakes in it that can be found quickly, as after each save.
    fn check(&self) -> Vec<Diagnostic>;

    /// All the mistakes in it, also those that only a slow run of each entry shows.
    fn check_fully(&self, _progress: &dyn Progress) -> Vec<Diagnostic> {
        self.check()
    }

    /// [`Source::check_fully`] of `old` and of this, less what cannot differ between the two.
    /// `None` if there is no quicker way than to check both.
    fn check_changes(
        &self,
        _old: &dyn Source,
        _progress: &dyn Progress,
    ) -> Option<[Vec<Diagnostic>; 2]> {
        None
    }

    /// What the entry of this full name compiles to. `diff` plays it only if that has changed.
    ///
    /// An error in both versions means that the entry cannot be compared, and `diff` exits with 2.
    fn fingerprint(&self, name: &str) -> Result<Fingerprint>;

    /// Whether all that this entry is made from is known to be the same in `old`, a source of the
    /// same system. A system whose fingerprints are costly can spare them with a quicker test here.
    fn has_same_inputs(&self, _name: &str, _old: &dyn Source) -> bool {
        false
    }

    /// For entries that share so much that no fingerprint tells which of them a change bears on:
    /// plays each of `names` that can reach something that differs in `old`, in both versions.
    ///
    /// The others are left out. An error means that an entry cannot be played in either version.
    fn replay_changes(
        &self,
        _old: &dyn Source,
        _names: &[&str],
        _setup: &Setup,
        _progress: &dyn Progress,
    ) -> Result<HashMap<String, Result<Replay>>> {
        Ok(HashMap::new())
    }

    /// The folder that holds every file that it reads, if it is slow to read. Another version in
    /// another folder is then opened as this one after an edit, so that they share what is alike.
    fn root(&self) -> Option<&Path> {
        None
    }

    /// Where a name is defined, for a [foreign](crate::Language::is_foreign) text, which has no symbols.
    fn definition(&self, _name: &str) -> Option<Location> {
        None
    }

    /// One entry, or all of them, as files to edit. They will be written into `folder`, so a path
    /// in them starts from there.
    fn disassemble(
        &self,
        _name: Option<&str>,
        _folder: &Path,
        _setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        Err(Error::new("this source is not compiled, so there is nothing to disassemble"))
    }

    /// The endings, besides its own, under which [`Source::assemble`] writes it. With `None`, any
    /// name will do that stands for no other format.
    fn output_extensions(&self) -> Option<&'static [&'static str]> {
        None
    }

    /// The bytes of this source with `texts` put into it, in the form that the name `output` asks for.
    fn assemble(
        &self,
        _texts: &[PathBuf],
        _output: &Path,
        _setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        Err(Error::new("the base is not a compiled file, so nothing can be assembled into it"))
    }

    /// Whether [`Source::assemble`], with any texts in `paths`, could have written `existing` as `output`.
    /// Only such a file is replaced without `--overwrite`.
    fn could_have_assembled(&self, _paths: &[PathBuf], _output: &Path, _existing: &[u8]) -> bool {
        false
    }
}

/// An entry that can reach a change, played in two versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The keys, beyond the setup, with which the two play differently; `None` if none were found.
    pub shown_with: Option<Setup>,
    /// The names of what differs. Some may bear on a run that was not played.
    pub causes: Vec<String>,
    /// Those of `causes` that serve the whole game, even if no other entry reaches them.
    pub general_causes: Vec<String>,
}

/// A file to be written into a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// Relative to the folder, and never outside it.
    pub path: PathBuf,
    /// Its bytes.
    pub content: Vec<u8>,
}
