//! Loading a script from bytes that the host fetches.

use alloc::{collections::BTreeSet, string::String, vec::Vec};
use std::path::{Path, PathBuf};

use vblank_files::{Files, absolute, normalize, relative};

use crate::{load::Program, problem::LoadError};

/// Loads a script without the disk, by asking the host for each file that it needs. So the files can
/// come from an archive, a web server or an engine's asset system, at any pace.
///
/// ```
/// use vblank_stage::Loader;
///
/// let fetch = |name: &str| match name {
///     "game/main.stage" => Some("include \"foes/bat.stage\""),
///     "game/foes/bat.stage" => Some("object Bat { }"),
///     _ => None,
/// };
/// let mut loader = Loader::new("game/main.stage");
/// while let Some(names) = loader.wanted() {
///     for name in names {
///         fetch(&name).into_iter().for_each(|bytes| loader.supply(&name, bytes));
///     }
/// }
/// assert_eq!(loader.finish()?.types().count(), 1);
/// # Ok::<(), vblank_stage::LoadError>(())
/// ```
#[derive(Debug)]
pub struct Loader {
    script: PathBuf,
    files: Files,
    /// Those that were asked for or supplied, by their absolute paths.
    known: BTreeSet<PathBuf>,
    /// What the files that are here so far load as.
    latest: Option<Result<Program, LoadError>>,
}

impl Loader {
    /// Starts on a script, or on an Aseprite file.
    pub fn new(script: impl AsRef<Path>) -> Self {
        let script = normalize(script.as_ref());
        Self { script, files: Files::in_memory(), known: BTreeSet::new(), latest: None }
    }

    /// The files to fetch next, or `None` when no more are needed. They are named as the script is, with `/`.
    ///
    /// Each is asked for once. One that has not been supplied by the next call counts as missing.
    pub fn wanted(&mut self) -> Option<Vec<String>> {
        let loaded = self.latest.take().unwrap_or_else(|| self.load());
        self.latest = Some(loaded);
        let mut names = Vec::new();
        for path in self.files.consulted() {
            if self.known.insert(absolute(&path)) {
                names.push(if self.script.has_root() {
                    path.to_string_lossy().replace('\\', "/")
                } else {
                    relative(&path, Path::new(""))
                });
            }
        }
        (!names.is_empty()).then_some(names)
    }

    /// Gives the content of a file.
    pub fn supply(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        self.known.insert(absolute(name.as_ref()));
        self.files = core::mem::take(&mut self.files).with(name, bytes);
        self.latest = None;
    }

    /// The program, or what is wrong with its files.
    pub fn finish(&mut self) -> Result<Program, LoadError> {
        self.latest.take().unwrap_or_else(|| self.load())
    }

    fn load(&self) -> Result<Program, LoadError> {
        Program::load_from(&self.files, &self.script)
    }
}
