//! Finds what would hang, crash or disfigure an effect in the game.

mod cells;
mod flashing;
mod playing;
mod reading;
mod sharing;

use std::collections::{BTreeSet, HashSet};

use vblank_core::Diagnostic;

use crate::rules::{PATCH_CONFLICT, SHARED_EDIT};
use crate::spellbook::{Effect, Spellbook};

impl Spellbook {
    /// Everything that is wrong in the book. Of an edited ROM: what is wrong in the effects that the
    /// texts define, and what the edits have made wrong in others.
    pub fn check(&self) -> Vec<Diagnostic> {
        without_repeats([self.damage(), self.findings(|effect| self.is_in_texts(effect))].concat())
    }

    /// Of an edited ROM: its notes, and the findings that it did not have before the edits.
    pub(crate) fn added_findings(&self) -> Vec<Diagnostic> {
        without_repeats([self.notes().to_vec(), self.findings(|_| false)].concat())
    }

    /// What is wrong with one effect.
    pub fn check_effect(&self, effect: &Effect) -> Vec<Diagnostic> {
        let findings = self.findings_of(effect, |_| true).into_iter();
        without_repeats(findings.chain(cells::missing(self, effect)).collect())
    }

    /// An edited ROM's old findings are kept only for the effects that pass `keeps_old`.
    fn findings(&self, keeps_old: impl Fn(&Effect) -> bool) -> Vec<Diagnostic> {
        let (mut findings, mut read, mut played) = (Vec::new(), BTreeSet::new(), HashSet::new());
        let effects = if self.base().is_some() {
            self.edited_effects()
        } else {
            self.effects().iter().collect()
        };
        for effect in effects {
            findings.extend(cells::missing(self, effect));
            let before = self
                .base()
                .filter(|_| !keeps_old(effect))
                .and_then(|base| Some((base, base.effect(effect.row)?)));
            // Rows that differ only in art and sound would repeat each other's findings.
            if !played.insert((effect.motion(), before.map(|(_, old)| old.motion()))) {
                continue;
            }
            let mut found =
                self.findings_of(effect, |routine| read.insert(routine) || self.base().is_some());
            if let Some((base, old)) = before.filter(|_| !found.is_empty()) {
                let known = base.findings_of(old, |_| true);
                found.retain(|new| {
                    known.iter().all(|old| (old.code, &old.message) != (new.code, &new.message))
                });
            }
            findings.extend(found);
        }
        let unused = self.definitions.routines.keys().filter(|routine| !read.contains(routine));
        findings.extend(unused.flat_map(|&routine| reading::routine(self, routine)));
        findings.extend(self.base().into_iter().flat_map(|base| sharing::shared_edits(self, base)));
        findings
    }

    /// Only the routines that pass `wants_read` are read through.
    fn findings_of(
        &self,
        effect: &Effect,
        mut wants_read: impl FnMut(u16) -> bool,
    ) -> Vec<Diagnostic> {
        let mut routines = self.routines_of(effect.parts);
        // A wild routine is not the author's work, so there is no use in going through it.
        routines.retain(|&routine| self.wild_pointer_of(routine).is_none() && wants_read(routine));
        let read = routines.into_iter().flat_map(|routine| reading::routine(self, routine));
        read.chain(playing::effect(self, effect))
            .map(|finding| finding.about(&effect.name))
            .collect()
    }
}

/// Keeps the first finding of each kind at each place.
fn without_repeats(mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    findings.retain(|finding| {
        // One section can hold two shared palettes, and one patch can conflict with two others.
        let subject = (finding.code == SHARED_EDIT.code || finding.code == PATCH_CONFLICT.code)
            .then(|| finding.message.clone());
        seen.insert((finding.code, finding.location.clone(), subject))
    });
    findings
}
