//! Checking many animations, side by side.

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::{Diagnostic, Rule};
use vblank_gba::{Layout, Usage};
use vblank_system::Progress;

use super::scenarios::Scenarios;
use super::usage::Sightings;
use crate::battle::{Animation, AnimationKind, Game, Inputs};

/// Animations that share one copy of the game. Addresses depend on what has run before, so the
/// groups are fixed, and findings do not depend on the number of cores.
const GROUP: usize = 24;

/// What playing has found.
#[derive(Default)]
pub(crate) struct Checked {
    pub findings: Vec<Diagnostic>,
    pub usage: Usage,
}

/// Plays `animations` in `game`, which must have the [`INSTRUMENTS`](super::INSTRUMENTS).
///
/// `usual` is the battle that `render` shows by default, and `render` how its command line begins.
pub(crate) fn check(
    game: &Game,
    layout: &Layout,
    animations: &[Animation],
    usual: &Inputs,
    render: &str,
    progress: &dyn Progress,
) -> Checked {
    if animations.is_empty() {
        return Checked::default();
    }
    let scenarios = match Scenarios::new(game, usual) {
        Ok(scenarios) => scenarios,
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
            findings.extend(scenarios.check(&game, animation, render, &mut sightings));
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
