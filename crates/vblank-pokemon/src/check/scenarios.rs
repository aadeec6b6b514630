//! The battles in which each animation is played.

use std::collections::HashMap;

use vblank_core::Diagnostic;

use super::leeway::{self, Leeway};
use super::report::Finding;
use super::run::{Arena, Run};
use super::usage::Sightings;
use super::variables::Variables;
use crate::battle::{Animation, AnimationKind, Family, Game, Inputs};

struct Scenario {
    inputs: Inputs,
    /// What asks `render` for it.
    flags: String,
    arena: Arena,
}

/// The player attacks, then the opponent, then the player in a double battle.
pub(super) struct Scenarios {
    all: Vec<Scenario>,
    variables: Variables,
    leeways: HashMap<u32, Leeway>,
}

impl Scenarios {
    /// `usual` is the battle that `render` shows when it is given no setup.
    pub(super) fn new(game: &Game, usual: &Inputs) -> Result<Self, Diagnostic> {
        let mut double = usual.clone();
        double.species.copy_within(..2, 2);
        let all = game.constants(Family::Species);
        let name =
            all.iter().find(|(_, number)| *number == usual.species[0]).map_or("", |(name, _)| name);
        let setups = [
            (usual.clone(), String::new()),
            (Inputs { attacker: 1, ..usual.clone() }, " --attacker 1".to_owned()),
            (double, format!(" --party {name},{name}")),
        ];
        let scenario =
            |(inputs, flags)| Ok(Scenario { arena: Arena::new(game, &inputs)?, inputs, flags });
        Ok(Self {
            all: setups.into_iter().map(scenario).collect::<Result<_, Diagnostic>>()?,
            variables: Variables::of(game),
            leeways: leeway::of_moves(game),
        })
    }

    /// Plays `animation` in each, on every turn that it tells apart. `render` begins the command that shows it.
    pub(super) fn check(
        &self,
        game: &Game,
        animation: &Animation,
        render: &str,
        sightings: &mut Sightings,
    ) -> Vec<Diagnostic> {
        let leeway =
            self.leeways.get(&animation.index).filter(|_| animation.kind == AnimationKind::Move);
        let (leeway, mut findings) = (leeway.copied().unwrap_or_default(), Vec::<Finding>::new());
        let is_move = matches!(animation.kind, AnimationKind::Move | AnimationKind::Label);
        for Scenario { inputs, flags, arena } in &self.all {
            if leeway.swaps_partners && arena.battlers == 2 {
                continue;
            }
            let mut play = |turn: Option<u8>| {
                let inputs = &Inputs { turn, ..inputs.clone() };
                let mut played =
                    Run { game, variables: &self.variables, arena, animation, inputs, leeway }
                        .play(sightings);
                for mut finding in played.findings.drain(..) {
                    let turn = turn.map(|turn| format!(" --turn {turn}")).unwrap_or_default();
                    let advice = finding
                        .diagnostic
                        .help
                        .take()
                        .map(|help| format!("{help}\n"))
                        .unwrap_or_default();
                    let command = format!("{render} {}{flags}{turn} -o move.gif", animation.name);
                    finding.diagnostic.help =
                        Some(format!("{advice}see frame {} of `{command}`", finding.frame));
                    findings.extend(
                        (!findings.iter().any(|known| known.has_same_cause(&finding)))
                            .then_some(finding),
                    );
                }
                played
            };
            let first = play(None);
            // Its C may tell turns apart where its script does not.
            let in_script = animation.start.map_or(1, |start| game.script.turns(start));
            let turns = if first.reads_turn && is_move { in_script.max(2) } else { in_script };
            (first.turns.end as u8..turns).for_each(|turn| drop(play(Some(turn))));
        }
        let at_label = |finding: Diagnostic| {
            if finding.location.is_some() { finding } else { finding.at(game.locate(animation)) }
        };
        findings
            .into_iter()
            .map(|finding| at_label(finding.diagnostic).about(&animation.name))
            .collect()
    }
}
