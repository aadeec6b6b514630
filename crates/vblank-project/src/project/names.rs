//! The names of a project's entries, and which member each belongs to.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_system::{WithNotes, choose};

use super::member::Member;

/// One entry of a project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    /// Its member's index.
    pub member: usize,
    /// What that member calls it.
    pub own: String,
    /// What the project calls it.
    pub full: String,
}

/// Every entry of a project, found without playing any.
#[derive(Default)]
pub(crate) struct NameIndex {
    pub names: Vec<Name>,
    pub notes: Vec<Diagnostic>,
    /// Why some entries are not known.
    pub omitted: Vec<Diagnostic>,
    /// The members of which no entry is known.
    pub unread: HashSet<usize>,
    by_full_name: HashMap<String, usize>,
}

impl NameIndex {
    pub(super) fn new(members: &[&Member]) -> Self {
        let listed: Vec<_> = members.par_iter().map(|member| member.source()?.names()).collect();
        let mut index = Self::default();
        for (number, (member, listed)) in members.iter().zip(listed).enumerate() {
            let WithNotes { value, notes, omitted } = listed.unwrap_or_else(|error| {
                index.unread.insert(number);
                WithNotes { omitted: error.diagnostics().to_vec(), ..Vec::new().into() }
            });
            index.notes.extend(notes);
            index.omitted.extend(omitted);
            for own in value {
                let full = index.full_name(number, member, &own);
                index.by_full_name.insert(full.clone(), index.names.len());
                index.names.push(Name { member: number, own, full });
            }
        }
        index
    }

    /// Two systems' texts in one folder can share a name. The later then has its system's before it.
    pub(super) fn full_name(&self, number: usize, member: &Member, own: &str) -> String {
        let plain = format!("{}{own}", member.prefix);
        match self.get(&plain) {
            Some(holder) if holder.member != number => format!("{}:{plain}", member.system.id),
            _ => plain,
        }
    }

    pub(crate) fn get(&self, full: &str) -> Option<&Name> {
        self.by_full_name.get(full).map(|&at| &self.names[at])
    }

    /// The entry that a user's `wanted` stands for. Its file may be left off, if no other has that name.
    pub(crate) fn choose(&self, wanted: Option<&str>) -> Result<&Name, Diagnostic> {
        let mut namesakes = self.names.iter().filter(|name| Some(name.own.as_str()) == wanted);
        match (wanted.and_then(|full| self.get(full)), namesakes.next(), namesakes.next()) {
            (Some(name), ..) | (None, Some(name), None) => Ok(name),
            _ => {
                let full: Vec<&str> = self.names.iter().map(|name| name.full.as_str()).collect();
                Ok(&self.names[choose(wanted, &full)?])
            }
        }
    }
}
