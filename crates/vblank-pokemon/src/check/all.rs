//! Checking many animations, side by side.

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::{Diagnostic, Rule};
use vblank_gba::{Layout, Usage};
use vblank_system::Progress;

use super::animation::Checker;
use super::usage::Sightings;
use crate::battle::{Animation, AnimationKind, Game};
use crate::scenarios::Scenarios;

/// Animations that share one copy of the game. Addresses depend on what has run before, so the
/// groups are fixed, and findings do not depend on the number of cores.
pub(crate) const GROUP: usize = 24;

/// What playing has found.
#[derive(Default)]
pub(crate) struct Checked {
    pub findings: Vec<Diagnostic>,
    pub usage: Usage,
}

/// Plays `animations` in `game`, which must have the [`INSTRUMENTS`](super::INSTRUMENTS).
///
/// `render` is how the command line begins that draws one of them.
pub(crate) fn check(
    game: &Game,
    layout: &Layout,
    animations: &[Animation],
    scenarios: &Scenarios,
    render: &str,
    progress: &dyn Progress,
) -> Checked {
    if animations.is_empty() {
        return Checked::default();
    }
    let checker = match Checker::new(game, scenarios, render) {
        Ok(checker) => checker,
        Err(mut error) => {
            error.code = Rule::FAILED.code;
            error.message = format!("no move could be checked: {}", error.message);
            error
                .help
                .get_or_insert_with(|| "`--static` checks the rest, and plays no move".to_owned());
            return Checked { findings: vec![error], ..Checked::default() };
        }
    };
    // A subroutine may be named like a move, but would have nowhere to return to.
    let (script, mut animations) = (&game.script, animations.to_vec());
    let calls = script.object.statements.iter().filter(|it| script.keyword(it) == "call");
    let subroutines: HashSet<u32> =
        calls.flat_map(|it| script.pointers(it)).filter_map(|it| script.destination(it)).collect();
    animations.retain(|it| {
        it.kind != AnimationKind::Label
            || !it.start.is_some_and(|start| subroutines.contains(&start))
    });
    progress.add_steps(animations.len());
    let check_group = |group: &[Animation]| {
        let (game, mut sightings, mut findings) = (game.fork(), Sightings::default(), Vec::new());
        for animation in group {
            findings.extend(checker.check(&game, animation, &mut sightings));
            progress.step();
        }
        let usage = sightings.into_usage(layout, &game.program());
        Checked { findings, usage }
    };
    let mut all = Checked::default();
    for group in animations.par_chunks(GROUP).with_max_len(1).map(check_group).collect::<Vec<_>>() {
        all.findings.extend(group.findings);
        group
            .usage
            .into_iter()
            .for_each(|(template, seen)| all.usage.entry(template).or_default().merge(&seen));
    }
    all
}
