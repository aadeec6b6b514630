//! One animation, checked in each of its scenarios.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use vblank_core::Diagnostic;

use super::leeway::{self, Leeway};
use super::report::Finding;
use super::run::{Arena, Run};
use super::usage::Sightings;
use super::variables::Variables;
use crate::battle::{Animation, AnimationKind, Game, Inputs};
use crate::scenarios::{Scenario, Scenarios};

/// What the checks of all animations share.
pub(super) struct Checker<'a> {
    scenarios: &'a Scenarios,
    /// How the command line begins that draws an animation.
    render: &'a str,
    /// Those in which every animation plays.
    arenas: Vec<Arena>,
    variables: Variables,
    leeways: HashMap<u32, Leeway>,
    /// Where each animation starts that a table of the game has.
    in_tables: HashSet<u32>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        game: &Game,
        scenarios: &'a Scenarios,
        render: &'a str,
    ) -> Result<Self, Diagnostic> {
        let usual = scenarios.all.iter().filter(|scenario| scenario.varies.is_none());
        let arenas = usual.map(|it| Arena::new(game, &it.inputs)).collect::<Result<_, _>>()?;
        let (variables, leeways) = (Variables::of(game), leeway::of_moves(game));
        let in_tables = game.animations().into_iter().filter(|it| it.kind != AnimationKind::Label);
        let in_tables = in_tables.filter_map(|it| it.start).collect();
        Ok(Self { scenarios, render, arenas, variables, leeways, in_tables })
    }

    /// `game` is the one that this was made with, or a fork of it.
    pub(super) fn check(
        &self,
        game: &Game,
        animation: &Animation,
        sightings: &mut Sightings,
    ) -> Vec<Diagnostic> {
        let leeway =
            self.leeways.get(&animation.index).filter(|_| animation.kind == AnimationKind::Move);
        let (leeway, mut findings) = (leeway.copied().unwrap_or_default(), Vec::<Finding>::new());
        _ = self.scenarios.each_run(game, animation, |scenario, turn, probe| {
            let (inputs, made) = (&Inputs { turn, ..scenario.inputs.clone() }, &mut None);
            let arena = self.arenas.iter().find(|arena| arena.suits(inputs));
            // A constant may be named like a terrain, and be none.
            let arena = arena.or_else(|| Some(made.insert(Arena::new(game, inputs).ok()?)));
            let Some(arena) = arena.filter(|it| !leeway.swaps_partners || it.battlers() == 4)
            else {
                return ControlFlow::<()>::Continue(());
            };
            let Self { variables, in_tables, .. } = self;
            let run = Run { game, variables, arena, animation, inputs, leeway, in_tables };
            for mut finding in run.play(probe, sightings) {
                if !findings.iter().any(|known| known.has_same_cause(&finding)) {
                    self.add_command(&mut finding, animation, scenario, turn);
                    findings.push(finding);
                }
            }
            ControlFlow::Continue(())
        });
        let at_label = |finding: Diagnostic| {
            if finding.location.is_some() { finding } else { finding.at(game.locate(animation)) }
        };
        findings
            .into_iter()
            .map(|finding| at_label(finding.diagnostic).about(&animation.name))
            .collect()
    }

    /// Ends the finding's help with the command that shows it.
    fn add_command(
        &self,
        finding: &mut Finding,
        animation: &Animation,
        scenario: &Scenario,
        turn: Option<u8>,
    ) {
        let mut words = vec![self.render.to_owned(), animation.name.clone()];
        words.extend(Some(scenario.keys.as_flags()).filter(|flags| !flags.is_empty()));
        words.extend(turn.map(|turn| format!("--turn {turn}")));
        let command = format!("see frame {} of `{} -o move.gif`", finding.frame, words.join(" "));
        let help = &mut finding.diagnostic.help;
        *help = Some(help.take().map_or(command.clone(), |advice| format!("{advice}\n{command}")));
    }
}
