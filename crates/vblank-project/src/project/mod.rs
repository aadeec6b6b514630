//! A path, opened: one file, or every system's files in a folder.

mod assembly;
mod check;
mod folder;
mod lookup;
mod member;
mod names;
mod paths;
mod setup;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::{Files, has_extension};
use vblank_system::{Entry, Result, Setup, System, WithNotes};

pub use self::check::Depth;
pub use self::lookup::ClipOrDefault;
pub(crate) use self::member::Member;
use self::member::{Opener, opens_source};
pub(crate) use self::names::{Name, NameIndex};
pub use self::setup::read_setup;
use crate::SYSTEMS;

/// A file or a folder, with every source in it opened.
pub struct Project {
    path: PathBuf,
    files: Files,
    /// Only the keys that bear on reading.
    setup: Setup,
    /// The file itself, or the checkout that the folder is or lies in.
    main: Option<Member>,
    /// The folder's other sources. A checkout is large, so it is searched only when a job needs them.
    others: OnceLock<Result<Vec<Member>>>,
    index: OnceLock<NameIndex>,
}

impl Project {
    /// Opens a file or a folder. Of `setup`, only the keys that bear on reading are used.
    pub fn open(path: &Path, files: Files, setup: &Setup) -> Result<Self> {
        let project = Self::open_with_others(path, files, setup)?;
        project.refuse_keys_unused_with(None)?;
        Ok(project)
    }

    /// As [`Project::open`], for a job with other inputs that a key may be meant for:
    /// [`open_old`](crate::open_old) or [`Project::assemble`] then refuses the keys that nothing uses.
    pub fn open_with_others(path: &Path, files: Files, setup: &Setup) -> Result<Self> {
        Self::open_after(None, path, files, setup)?.unless_empty()
    }

    /// Opens the same path again, reusing what has not changed since.
    pub fn reopen(&self, files: Files, setup: &Setup) -> Result<Self> {
        Self::open_after(Some(self), &self.path, files, setup)?.unless_empty()
    }

    /// The path that was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files from which it reads.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The systems that it holds, each once.
    pub fn systems(&self) -> Vec<&'static System> {
        let members = self.members();
        let is_held = |system: &&System| members.iter().any(|it| it.system.id == system.id);
        SYSTEMS.iter().copied().filter(is_held).collect()
    }

    /// The system that reads one of its text files.
    pub fn system_of(&self, file: &Path) -> Option<&'static System> {
        let by_ending = SYSTEMS.iter().find(|system| has_extension(file, system.text_extensions));
        by_ending.copied().or(self.main.as_ref().map(|main| main.system))
    }

    /// Everything in it that can be played.
    pub fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let members = self.members();
        let listed: Vec<_> = members.par_iter().map(|member| member.source()?.entries()).collect();
        let mut all = WithNotes { omitted: self.search_errors(), ..Vec::new().into() };
        for (number, listed) in listed.into_iter().enumerate() {
            match listed {
                Err(error) if members.len() == 1 => return Err(error),
                Err(error) => all.omitted.extend_from_slice(error.diagnostics()),
                Ok(WithNotes { value, notes, omitted }) => {
                    let rename = |it: Entry| Entry {
                        name: self.full_name(&members, number, &it.name),
                        ..it
                    };
                    all.value.extend(value.into_iter().map(rename));
                    all.notes.extend(notes);
                    all.omitted.extend(omitted);
                }
            }
        }
        Ok(all)
    }

    /// Whether it holds nothing to play, and nothing that could not be read.
    pub fn is_empty(&self) -> bool {
        self.index().names.is_empty() && self.index().omitted.is_empty()
    }

    /// The [root](vblank_system::Source::root) of the checkout that it is or lies in.
    pub(crate) fn root(&self) -> Option<&Path> {
        self.main.as_ref()?.source().ok()?.root()
    }

    /// A project with no source, which is what a revision has of a path that it lacks.
    pub(crate) fn absent(path: &Path, files: Files) -> Self {
        let (others, index) = (OnceLock::from(Ok(Vec::new())), OnceLock::new());
        Self { path: path.to_owned(), files, setup: Setup::default(), main: None, others, index }
    }

    /// Opens `path`, which may be a folder with no source in it.
    pub(crate) fn open_after(
        previous: Option<&Self>,
        path: &Path,
        files: Files,
        whole_setup: &Setup,
    ) -> Result<Self> {
        let is_folder = files.is_folder(path);
        if !is_folder {
            files.size(path)?;
        }
        let setup = whole_setup.filtered(|key| SYSTEMS.iter().any(|it| opens_source(it, key)));
        let previous = previous.filter(|it| it.setup == setup).map(Self::opened_members);
        let opener = Opener {
            root: path,
            files: &files,
            setup: &setup,
            previous: &previous.unwrap_or_default(),
        };
        let system = SYSTEMS.iter().find(|system| (system.recognizes)(&files, path));
        let main = system.map(|system| opener.open(system, path));
        main.iter().try_for_each(|main| main.source().map(drop))?;
        let others = match main {
            _ if !is_folder => OnceLock::from(Ok(Vec::new())),
            None => OnceLock::from(Ok(folder::members(opener, None)?)),
            Some(_) => OnceLock::new(),
        };
        Ok(Self { path: path.to_owned(), files, setup, main, others, index: OnceLock::new() })
    }

    pub(crate) fn members(&self) -> Vec<&Member> {
        // Not `get_or_init`: while this thread waits for rayon, it may take up a job that comes here too.
        if self.others.get().is_none() {
            let opener =
                Opener { root: &self.path, files: &self.files, setup: &self.setup, previous: &[] };
            _ = self.others.set(folder::members(opener, self.main.as_ref()));
        }
        self.opened_members()
    }

    pub(crate) fn index(&self) -> &NameIndex {
        self.index.get().unwrap_or_else(|| {
            let mut index = NameIndex::new(&self.members());
            index.omitted.extend(self.search_errors());
            self.index.get_or_init(|| index)
        })
    }

    fn opened_members(&self) -> Vec<&Member> {
        self.main.iter().chain(self.others.get().into_iter().flatten().flatten()).collect()
    }

    fn search_errors(&self) -> Vec<Diagnostic> {
        let error = self.others.get().and_then(|others| others.as_ref().err());
        error.map(|error| error.diagnostics().to_vec()).unwrap_or_default()
    }

    fn full_name(&self, members: &[&Member], number: usize, own: &str) -> String {
        // Only a later member without a prefix can meet a name that is taken, and the index costs time.
        match members[number] {
            member if number > 0 && member.prefix.is_empty() => {
                self.index().full_name(number, member, own)
            }
            member => format!("{}{own}", member.prefix),
        }
    }

    fn unless_empty(self) -> Result<Self> {
        if self.opened_members().is_empty() {
            let sources: Vec<&str> = SYSTEMS.iter().map(|system| system.sources).collect();
            return Err(Rule::FAILED
                .report("this is no kind of source that vblank knows")
                .at(Location::whole(self.path))
                .with_help(format!(
                    "vblank opens {}; or a folder with any of these",
                    sources.join("; ")
                ))
                .into());
        }
        self.refuse_foreign_keys()?;
        Ok(self)
    }
}
