//! Setup files, and which of a setup's keys go to which source.

use std::path::Path;

use rayon::prelude::*;
use vblank_core::words;
use vblank_files::Files;
use vblank_system::{Result, Setup, SetupKey, ValueKind, key_help};

use super::member::opens_source;
use super::{Member, Project};
use crate::SYSTEMS;

/// Reads a setup file. A path in it starts from the file's folder.
pub fn read_setup(files: &Files, path: &Path) -> Result<Setup> {
    let mut setup = Setup::from_json(&files.text(path)?)?;
    let written = setup.clone();
    let keys = SYSTEMS.iter().flat_map(|system| system.keys());
    for key in keys.filter(|key| key.flag == Some(ValueKind::Path)) {
        if let Some(relative) = written.get(key.name).and_then(|value| value.as_str()) {
            setup.set(key.name, path.with_file_name(relative).to_string_lossy());
        }
    }
    Ok(setup)
}

impl Project {
    /// An error if `setup` has keys for playing and no entry takes them. A job on many entries
    /// would otherwise pass over a mistyped key in silence.
    pub fn refuse_unused(&self, setup: &Setup) -> Result<()> {
        let (playing, names) = (self.for_a_job(setup), &self.index().names);
        let members = self.members();
        let takes = |member: &Member, own: &str| {
            member.clip(Some(own), &self.for_a_member(member, setup)).map(drop)
        };
        for key in playing.keys() {
            let mut concerned = names
                .iter()
                .filter(|name| self.for_a_member(members[name.member], setup).get(key).is_some());
            let Some(first) = concerned.next() else { continue };
            if let Err(refusal) = takes(members[first.member], &first.own)
                && !concerned
                    .par_bridge()
                    .any(|name| takes(members[name.member], &name.own).is_ok())
            {
                return Err(refusal);
            }
        }
        Ok(())
    }

    /// `setup` without the keys that opened the project.
    pub(crate) fn for_a_job(&self, setup: &Setup) -> Setup {
        setup.filtered(|key| self.setup.get(key).is_none())
    }

    /// The same, and without the keys that are for the project's other systems.
    pub(crate) fn for_a_member(&self, member: &Member, setup: &Setup) -> Setup {
        let is_for_another = |key: &str| self.systems().iter().any(|it| it.key(key).is_some());
        self.for_a_job(setup)
            .filtered(|key| member.system.key(key).is_some() || !is_for_another(key))
    }

    /// A key for reading another system's files would otherwise be ignored by jobs that play nothing.
    pub(super) fn refuse_foreign_keys(&self) -> Result<()> {
        let is_used = |key| {
            self.main.iter().any(|main| opens_source(main.system, key))
                || self.systems().iter().any(|system| opens_source(system, key))
        };
        let Some(foreign) = self.setup.keys().find(|key| !is_used(key)) else { return Ok(()) };
        let owners = SYSTEMS.iter().filter(|system| opens_source(system, foreign));
        let message = format!(
            "`{foreign}` is a setting for {}, and this source is for {}",
            words::list(owners.map(|system| system.name), "or"),
            self.system_names()
        );
        let own = self.systems().into_iter().flat_map(|system| system.keys()).map(|key| key.name);
        Err(self.setup.error(message).with_help(key_help(foreign, own)).into())
    }

    /// An error for a key that bears neither on a source of this project nor on one of `other`.
    pub(crate) fn refuse_keys_unused_with(&self, other: Option<&Self>) -> Result<()> {
        let members =
            [self.opened_members(), other.map(Self::opened_members).unwrap_or_default()].concat();
        let ignores = |member: &&Member, key: &SetupKey| {
            !opens_source(member.system, key.name)
                || member.source().is_ok_and(|it| it.unused_keys().contains(key))
        };
        let mut suspects =
            members.iter().flat_map(|member| member.source()).flat_map(|it| it.unused_keys());
        let unused = suspects.find(|key| members.iter().all(|member| ignores(member, key)));
        unused.map_or(Ok(()), |key| Err(self.setup.unused(key).into()))
    }

    /// The names of its systems, as a sentence lists them.
    pub fn system_names(&self) -> String {
        words::list(self.systems().iter().map(|system| system.name), "and")
    }
}
