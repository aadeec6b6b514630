//! One source of a project.

use std::path::{Path, PathBuf};

use vblank_files::Files;
use vblank_system::{Clip, Error, OpenRequest, Result, Scope, Setup, Source, System};

/// One source of a project: a file, a checkout, or one system's texts in a folder.
pub(crate) struct Member {
    pub system: &'static System,
    pub path: PathBuf,
    /// What goes before the names of its entries: its path from the project's folder and a colon,
    /// or nothing if it is the project's own path.
    pub prefix: String,
    opened: Result<Box<dyn Source>>,
}

/// What the members of one project are opened with.
#[derive(Clone, Copy)]
pub(super) struct Opener<'a> {
    pub root: &'a Path,
    pub files: &'a Files,
    pub setup: &'a Setup,
    /// The members of the same project as it was last opened with this setup.
    pub previous: &'a [&'a Member],
}

impl Opener<'_> {
    pub(super) fn open(self, system: &'static System, path: &Path) -> Member {
        let setup = &self.setup.filtered(|key| opens_source(system, key));
        let previous = self.previous.iter().find(|member| member.is(system, path));
        let previous = previous.and_then(|member| member.source().ok());
        let opened = (system.open)(&OpenRequest { path, files: self.files, setup, previous });
        let prefix = if path == self.root {
            String::new()
        } else {
            vblank_files::relative(path, self.root) + ":"
        };
        Member { system, path: path.to_owned(), prefix, opened }
    }
}

impl Member {
    pub(crate) fn source(&self) -> Result<&dyn Source> {
        self.opened.as_deref().map_err(Error::clone)
    }

    pub(crate) fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        self.source()?.clip(name, setup)
    }

    pub(super) fn is(&self, system: &System, path: &Path) -> bool {
        self.system.id == system.id && self.path == path
    }
}

pub(super) fn opens_source(system: &System, key: &str) -> bool {
    system.key(key).is_some_and(|key| key.scope == Scope::Source)
}
