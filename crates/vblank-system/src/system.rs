//! One engine, and how to find and open its files.

use std::any::Any;
use std::path::{Path, PathBuf};

use vblank_core::Rule;
use vblank_files::Files;

use crate::{Language, Result, Setup, SetupKey, Source};

/// One engine, and how to find and open its files.
pub struct System {
    /// What people call it, such as "Final Fantasy V".
    pub name: &'static str,
    /// Its name in one short word, such as `ff5`, with which its pages in the manual begin.
    pub id: &'static str,
    /// What it opens, to end the sentence "vblank opens …".
    pub sources: &'static str,
    /// The endings of its text files, without the dot.
    pub text_extensions: &'static [&'static str],
    /// What an editor needs to know of those files.
    pub language: Language,
    /// The `KEYS` of each of its [`setup_keys!`](crate::setup_keys).
    pub setup_keys: &'static [&'static [SetupKey]],
    /// Every code that its `check` can report.
    pub rules: fn() -> Vec<Rule>,
    /// One line of help for a command or keyword of its text files.
    pub help: fn(word: &str) -> Option<String>,
    /// Whether an existing file is meant for this system, even if it then proves damaged.
    ///
    /// Of a folder: whether it is a checkout of this system's, or lies inside one. A name is then
    /// looked up here first, before the folder is searched for other sources.
    pub recognizes: fn(&Files, &Path) -> bool,
    /// The paths to open so as to cover all of its files in a folder. `inside` is every file in
    /// and below that folder.
    ///
    /// Entries of a source that is the folder itself keep their names. Those of any other get its
    /// path before them, as in `game/hero.stage:walk`.
    pub sources_in: fn(&Files, folder: &Path, inside: &[PathBuf]) -> Vec<PathBuf>,
    /// Opens a source, doing no more work than every job needs. A mistake in a text is no error
    /// here, since `check` must be able to report it.
    pub open: fn(&OpenRequest) -> Result<Box<dyn Source>>,
}

impl System {
    /// Every setup key that it knows.
    pub fn keys(&self) -> impl Iterator<Item = &'static SetupKey> + use<> {
        self.setup_keys.iter().copied().flatten()
    }

    /// Its setup key of this name.
    pub fn key(&self, name: &str) -> Option<&'static SetupKey> {
        self.keys().find(|key| key.name == name)
    }
}

/// What to open.
#[derive(Clone, Copy)]
pub struct OpenRequest<'a> {
    /// The file or folder.
    pub path: &'a Path,
    /// What to read it through.
    pub files: &'a Files,
    /// Only the keys of [`Scope::Source`](crate::Scope::Source).
    pub setup: &'a Setup,
    /// The same path and setup as last opened. What [`Files::version`] shows to be unchanged may be reused.
    pub previous: Option<&'a dyn Source>,
}

impl<'a> OpenRequest<'a> {
    /// [`OpenRequest::previous`] as the system's own type.
    pub fn previous_as<T: Source>(&self) -> Option<&'a T> {
        (self.previous? as &dyn Any).downcast_ref()
    }
}
