//! Checking a checkout with its moves played: all of them, or those that can have changed.

use std::collections::HashSet;

use vblank_core::Diagnostic;
use vblank_gba::Checkout;
use vblank_system::{Progress, Setup};

use super::setup::MoveKeys;
use super::source::Animations;
use crate::battle::{Animation, Changes, GameOptions};
use crate::check::{self, Checked, INSTRUMENTS};

impl Animations {
    /// The findings of the animations, and of the sprites in `checkout` as the animations use them.
    pub(in crate::adapter) fn check_fully(
        &self,
        checkout: &Checkout,
        progress: &dyn Progress,
    ) -> Vec<Diagnostic> {
        let Checked { mut findings, usage } = self.instrumented().play(|_| true, progress);
        findings.extend(checkout.check_as_used(&usage));
        distinct(findings)
    }

    /// The same for `old` and for this, with only those animations played that can differ.
    pub(in crate::adapter) fn check_changes(
        &self,
        old: &Self,
        checkouts: [&Checkout; 2],
        progress: &dyn Progress,
    ) -> [Vec<Diagnostic>; 2] {
        let (old, new) = (old.instrumented(), self.instrumented());
        let (_, all) = rayon::join(|| old.list(), || new.list());
        let names = all.into_iter().flatten().map(|animation| animation.name);
        let changed: HashSet<String> =
            names.filter(|name| !new.has_same_inputs(name, &old)).collect();
        let play =
            |version: &Self| version.play(|animation| changed.contains(&animation.name), progress);
        let (mut before, mut after) = rayon::join(|| play(&old), || play(&new));

        // A template that a changed move has dropped is as others use it, and those were not played.
        for (template, seen) in &before.usage {
            after.usage.entry(template.clone()).or_insert_with(|| seen.clone());
        }
        let has_same_sprites = new.changes_since(&old) == Changes::Script;
        if !has_same_sprites || before.usage != after.usage {
            before
                .findings
                .extend(checkouts[usize::from(has_same_sprites)].check_as_used(&before.usage));
            after.findings.extend(checkouts[1].check_as_used(&after.usage));
        }
        [before.findings, after.findings].map(distinct)
    }

    /// The same animations in a game that reports what the checks need.
    fn instrumented(&self) -> Self {
        self.with_options(GameOptions { instruments: Some(INSTRUMENTS), ..self.options.clone() })
    }

    /// The assembler's findings, and those of playing the animations that are wanted.
    fn play(&self, is_wanted: impl Fn(&Animation) -> bool, progress: &dyn Progress) -> Checked {
        let played = self.game().and_then(|game| {
            let usual = MoveKeys::default().inputs(game, &Setup::default())?;
            let wanted: Vec<Animation> = self.list()?.into_iter().filter(is_wanted).collect();
            Ok(check::check(game, &self.layout, &wanted, &usual, &self.render_command(), progress))
        });
        let mut checked =
            played.unwrap_or_else(|error| Checked { findings: vec![error], ..Checked::default() });
        checked.findings.splice(..0, self.check());
        checked
    }

    /// How a command line begins that draws one of them.
    fn render_command(&self) -> String {
        let root = self.layout.root.to_string_lossy();
        let mut words = vec![if root.is_empty() { ".".into() } else { root }];
        words.extend(self.options.defines.iter().flat_map(|define| ["-D".into(), define.into()]));
        words.extend(
            self.options
                .scene_file
                .iter()
                .flat_map(|file| ["--scene-file".into(), file.to_string_lossy()]),
        );
        let quoted = |word: &str| match word
            .contains(|it: char| !it.is_alphanumeric() && !"/\\._-=:".contains(it))
        {
            true => format!("'{}'", word.replace('\'', r"'\''")),
            false => word.to_owned(),
        };
        format!(
            "vblank render {}",
            words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
        )
    }
}

/// A mistake in the source is met by each animation that runs it, and by the sprite checks too.
fn distinct(mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    findings.retain(|it| {
        let is_in_source = it.code == vblank_gba::UNREADABLE.code;
        let entry = it.entry.clone().filter(|_| !is_in_source);
        seen.insert((
            it.code,
            it.location.clone(),
            entry,
            (!is_in_source || it.cause.is_none()).then(|| it.message.clone()),
        ))
    });
    findings
}
