//! Checking a checkout with its moves played: all of them, or those that can have changed.

use std::collections::HashSet;

use vblank_core::Diagnostic;
use vblank_gba::Checkout;
use vblank_system::{Progress, Setup, unqualified};

use super::replay::Versions;
use super::scenarios;
use super::source::Animations;
use crate::battle::{Animation, GameOptions};
use crate::check::{self, Checked, INSTRUMENTS};

impl Animations {
    /// The findings of the animations, and of the sprites in `checkout` as the animations use them.
    pub(in crate::adapter) fn check_fully(
        &self,
        checkout: &Checkout,
        progress: &dyn Progress,
    ) -> Vec<Diagnostic> {
        let options = GameOptions { instruments: Some(INSTRUMENTS), ..self.options.clone() };
        let Checked { mut findings, usage } =
            self.with_options(options, self).play(|_| true, &self.render_command(), progress);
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
        let (versions, render) = (Versions::new(old, self), &self.render_command());
        let (unchanged, [old, new]) = (versions.unchanged(), &versions.0);
        let play =
            |version: &Self| version.play(|it| !unchanged.contains(&it.name), render, progress);
        let (mut before, mut after) = rayon::join(|| play(old), || play(new));

        // A template that a changed move has dropped is as others use it, and those were not played.
        for (template, seen) in &before.usage {
            after.usage.entry(template.clone()).or_insert_with(|| seen.clone());
        }
        let mut of_sprites = checkouts[1].check_as_used(&after.usage);
        let entries: HashSet<String> =
            of_sprites.iter().filter_map(|it| it.entry.clone()).collect();

        // Whether a finding about a template is new depends on what the other moves show of it.
        let faulted: HashSet<&str> = entries.iter().map(|entry| unqualified(entry)).collect();
        let used_anew = after.usage.iter().filter(|(it, seen)| before.usage.get(it) != Some(seen));
        let in_doubt: Vec<_> = used_anew
            .map(|(it, _)| it.clone())
            .filter(|(_, name)| faulted.contains(&**name))
            .collect();
        if !in_doubt.is_empty() {
            let is_wanted = |it: &Animation| {
                unchanged.contains(&it.name)
                    && in_doubt.iter().any(|(_, name)| new.creates(it, name))
            };
            let by_others = new.play(is_wanted, render, progress).usage;
            for template in &in_doubt {
                let Some(seen) = by_others.get(template) else { continue };
                for usage in [&mut before.usage, &mut after.usage] {
                    usage.entry(template.clone()).or_default().merge(seen);
                }
            }
            of_sprites = checkouts[1].check_entries(&entries, &after.usage);
        }
        before.findings.extend(checkouts[0].check_entries(&entries, &before.usage));
        after.findings.extend(of_sprites);
        [before.findings, after.findings].map(distinct)
    }

    /// Whether a command that `animation` can reach names `template`.
    fn creates(&self, animation: &Animation, template: &str) -> bool {
        let (Ok(game), Some(start)) = (self.game(), animation.start) else { return false };
        let routines = game.script.routines(start);
        let commands = routines.iter().flat_map(|routine| routine.commands);
        commands.flat_map(|it| game.script.pointers(it)).any(|it| it.symbol == template)
    }

    /// The assembler's findings, and those of playing the animations that are wanted.
    fn play(
        &self,
        is_wanted: impl Fn(&Animation) -> bool,
        render: &str,
        progress: &dyn Progress,
    ) -> Checked {
        let played = self.game().and_then(|game| {
            let wanted: Vec<Animation> = self.list()?.into_iter().filter(is_wanted).collect();
            let scenarios = scenarios::of(game, &Setup::default())?;
            Ok(check::check(game, &self.layout, &wanted, &scenarios, render, progress))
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
        let quoted = Vec::from_iter(words.into_iter().map(shell_escape::escape));
        format!("vblank render {}", quoted.join(" "))
    }
}

impl Versions {
    /// The names of the animations that can reach nothing that differs.
    fn unchanged(&self) -> HashSet<String> {
        let Ok(mut reach) = self.reach(&Setup::default()) else { return HashSet::new() };
        let names = self.0[1].list().into_iter().flatten().map(|animation| animation.name);
        names
            .filter(|name| self.animation(name).is_some_and(|it| reach.of_animation(it).is_empty()))
            .collect()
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
