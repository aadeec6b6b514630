//! What a system must provide to be a part of vblank.

use std::any::Any;
use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Rule};
use vblank_files::Files;

use super::clip::Clip;
use super::entry::Entry;
use super::error::{Error, Noted, Result};
use super::setting::Setting;
use super::setup::Setup;

/// One engine, and how to open its files.
pub(crate) struct System {
    /// What people call it, such as "Final Fantasy V".
    pub name: &'static str,
    /// What it opens, to end the sentence "vblank opens …".
    pub sources: &'static str,
    /// The endings of its text files, without the dot.
    pub text_extensions: &'static [&'static str],
    /// What starts a comment that runs to the end of the line in those files.
    pub line_comment: &'static str,
    pub settings: &'static [Setting],
    /// Every code that its `check` can report.
    pub rules: fn() -> Vec<Rule>,
    /// One line of help for a command or keyword of its text files.
    pub help: fn(word: &str) -> Option<String>,
    /// Whether an existing path is meant for this system, even if it then proves damaged.
    pub recognizes: fn(&Files, &Path) -> bool,
    /// Opens it, doing no more work than every job needs. A mistake in a text is no error here,
    /// since `check` must be able to report it.
    pub open: fn(&Request) -> Result<Box<dyn Source>>,
}

/// What to open.
pub(crate) struct Request<'a> {
    pub path: &'a Path,
    pub files: &'a Files,
    /// Only the keys of [`Scope::Source`](super::Scope::Source).
    pub setup: &'a Setup,
    /// The same path and setup as last opened. What [`Files::version`] shows to be unchanged may be reused.
    pub previous: Option<&'a dyn Source>,
}

/// An opened file or folder.
pub(crate) trait Source: Any + Send + Sync {
    fn entries(&self) -> Result<Noted<Vec<Entry>>>;

    /// Opens the entry that `name` stands for. `setup` is without the keys that opened the source.
    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>>;

    fn check(&self) -> Vec<Diagnostic>;

    /// One entry, or all of them, as texts to edit.
    fn disassemble(&self, _name: Option<&str>) -> Result<Noted<Vec<OutputFile>>> {
        Err(Error::new("this source is not compiled, so there is nothing to disassemble"))
    }

    /// The bytes of this source with `texts` put into it, in the form that the name `output` asks for.
    fn assemble(
        &self,
        _texts: &[PathBuf],
        _output: &Path,
        _setup: &Setup,
    ) -> Result<Noted<Vec<u8>>> {
        Err(Error::new("the base is not a compiled file, so nothing can be assembled into it"))
    }
}

/// A file to be written into a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutputFile {
    /// Relative to the folder, and never outside it.
    pub path: PathBuf,
    /// Its bytes.
    pub content: Vec<u8>,
}
