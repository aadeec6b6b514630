//! Checking every source of a project.

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_system::Progress;

use super::{Member, Project};

/// How far a check goes.
#[derive(Clone, Copy)]
pub enum Depth<'a> {
    /// It leaves out what is slow to play, such as Pokémon moves.
    Static,
    /// It leaves out nothing.
    Full(&'a dyn Progress),
}

impl Depth<'_> {
    fn check(self, member: &Member) -> Vec<Diagnostic> {
        match (member.source(), self) {
            (Err(error), _) => error.diagnostics().to_vec(),
            (Ok(source), Self::Static) => source.check(),
            (Ok(source), Self::Full(progress)) => source.check_fully(progress),
        }
    }

    /// The findings of two versions of a member, if its system can spare what has not changed.
    fn check_changes(self, old: &Member, new: &Member) -> Option<[Vec<Diagnostic>; 2]> {
        let Self::Full(progress) = self else { return None };
        new.source().ok()?.check_changes(old.source().ok()?, progress)
    }
}

impl Project {
    /// [`Project::check_to`] with [`Depth::Static`].
    pub fn check(&self) -> Vec<Diagnostic> {
        self.check_to(Depth::Static)
    }

    /// The mistakes in it. One with the code of [`Rule::FAILED`](vblank_core::Rule::FAILED) is a
    /// part that could not be checked.
    pub fn check_to(&self, depth: Depth) -> Vec<Diagnostic> {
        self.check_rest(vec![None; self.members().len()], depth)
    }

    /// The mistakes in `old` and in this. Some that both are sure to have may be left out of both.
    pub(crate) fn check_with_older(&self, old: &Self, depth: Depth) -> [Vec<Diagnostic>; 2] {
        let (old_members, members) = (old.members(), self.members());
        let (mut before, mut after) = (vec![None; old_members.len()], vec![None; members.len()]);
        for (member, findings) in members.iter().zip(&mut after) {
            let is_same =
                |it: &&Member| (it.system.id, &it.prefix) == (member.system.id, &member.prefix);
            if let Some(number) = old_members.iter().position(is_same)
                && let Some([older, newer]) = depth.check_changes(old_members[number], member)
            {
                (before[number], *findings) = (Some(older), Some(newer));
            }
        }
        rayon::join(|| old.check_rest(before, depth), || self.check_rest(after, depth)).into()
    }

    /// `known` has a place for each member, with its findings if they have been made.
    fn check_rest(&self, known: Vec<Option<Vec<Diagnostic>>>, depth: Depth) -> Vec<Diagnostic> {
        let members = self.members();
        let check = |(number, known): (usize, Option<Vec<Diagnostic>>)| {
            let mut findings = known.unwrap_or_else(|| depth.check(members[number]));
            for entry in findings.iter_mut().filter_map(|finding| finding.entry.as_mut()) {
                *entry = self.full_name(&members, number, entry);
            }
            findings
        };
        let by_member: Vec<_> = known.into_par_iter().enumerate().map(check).collect();
        // A file that several scripts import would have its mistakes told by each.
        let (mut findings, mut told) = (self.search_errors(), HashSet::new());
        for found in &by_member {
            let key = |it: &Diagnostic| (it.code, it.message.clone(), it.location.clone());
            findings.extend(found.iter().filter(|it| !told.contains(&key(it))).cloned());
            told.extend(found.iter().map(key));
        }
        findings
    }
}
