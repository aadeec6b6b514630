//! Finds what would hang, crash or disfigure an effect in the game.

mod flashing;
mod playing;
mod reading;

use std::collections::{BTreeSet, HashSet};

use vblank_core::Diagnostic;

use crate::spellbook::{Effect, Spellbook};

impl Spellbook {
    /// Everything that is wrong in the book. Of an edited ROM, only what the texts bear on is checked.
    pub fn check(&self) -> Vec<Diagnostic> {
        let mut findings = self.damage();
        let (mut read, mut played) = (BTreeSet::new(), HashSet::new());
        // Rows that differ only in art and sound would repeat each other's findings.
        for effect in self.listed_effects().into_iter().filter(|it| played.insert(it.motion())) {
            findings.extend(self.findings(effect, |routine| read.insert(routine)));
        }
        let unused = self.definitions.routines.keys().filter(|routine| !read.contains(routine));
        findings.extend(unused.flat_map(|&routine| reading::routine(self, routine)));
        without_repeats(findings)
    }

    /// What is wrong with one effect.
    pub fn check_effect(&self, effect: &Effect) -> Vec<Diagnostic> {
        without_repeats(self.findings(effect, |_| true))
    }

    fn findings(&self, effect: &Effect, mut is_new: impl FnMut(u16) -> bool) -> Vec<Diagnostic> {
        let routines = self.routines_of(effect.parts);
        // A wild routine is not the author's work, so there is no use in going through it.
        let sound = routines.into_iter().filter(|&routine| self.wild_pointer_of(routine).is_none());
        let mut findings: Vec<Diagnostic> = sound
            .filter(|&routine| is_new(routine))
            .flat_map(|routine| reading::routine(self, routine))
            .collect();
        findings.extend(playing::effect(self, effect));
        findings.into_iter().map(|finding| finding.about(&effect.name)).collect()
    }
}

/// Keeps the first finding of each kind at each place.
fn without_repeats(mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert((finding.code, finding.location.clone())));
    findings
}
