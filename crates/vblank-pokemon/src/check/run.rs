//! One animation in one battle, played and judged.

use std::collections::HashSet;
use std::ops::Range;

use vblank_core::{Diagnostic, Rule, Severity};
use vblank_cvm::FaultKind;
use vblank_gba::UNREADABLE;

use super::flow::Flow;
use super::inspector::Inspector;
use super::leeway::Leeway;
use super::report::Finding;
use super::rules::{FAILED_ASSERTION, MOVE_CRASHES, MOVE_HANGS, OUT_OF_BOUNDS};
use super::scenery::Picture;
use super::usage::Sightings;
use super::variables::Variables;
use crate::battle::{Animation, AnimationKind, Battle, FAULT, Game, Inputs, Stop};
use crate::scenarios::Probe;

/// Frames after a script's end in which its sprites and tasks may still finish: four seconds.
const SETTLING_FRAMES: u32 = 240;
/// Frames that are played of an animation that may wait for something that the scene lacks.
const UNJUDGED_FRAMES: u32 = 600;

/// A battle that has been set up, and in which nothing has played yet.
pub(super) struct Arena {
    battle: Battle,
    species: [u32; 4],
    terrain: u32,
    picture: Picture,
}

impl Arena {
    pub(super) fn new(game: &Game, inputs: &Inputs) -> Result<Self, Diagnostic> {
        let (mut battle, &Inputs { species, terrain, .. }) = (Battle::default(), inputs);
        battle.set_up(game, inputs)?;
        Ok(Self { picture: Picture::of(&battle.screen), battle, species, terrain })
    }

    /// Whether it has the Pokémon and the terrain of `inputs`.
    pub(super) fn suits(&self, inputs: &Inputs) -> bool {
        (self.species, self.terrain) == (inputs.species, inputs.terrain)
    }

    pub(super) fn battlers(&self) -> usize {
        self.species.iter().filter(|&&species| species != 0).count()
    }
}

pub(super) struct Run<'g> {
    pub game: &'g Game,
    pub variables: &'g Variables,
    pub arena: &'g Arena,
    pub animation: &'g Animation,
    pub inputs: &'g Inputs,
    pub leeway: Leeway,
    pub in_tables: &'g HashSet<u32>,
}

impl Run<'_> {
    pub(super) fn play(&self, probe: &mut Probe, sightings: &mut Sightings) -> Vec<Finding> {
        let mut battle = self.arena.battle.clone();
        let mut inspector = Inspector::new(
            self.game,
            self.variables,
            self.arena.battlers(),
            &self.arena.picture,
            Flow::new(self.in_tables),
            probe,
            &mut battle.machine.memory(&mut self.game.program()),
        );
        let mut turns = 0..1;
        if let Err(error) = self.play_turns(&mut battle, &mut inspector, sightings, &mut turns) {
            self.judge_stop(error, battle.stop, &mut inspector);
        }
        let findings = inspector.report.findings;
        probe.turns = turns.end;
        findings
    }

    /// Whether the scene holds all that the animation needs. The battle gives the others more, and cleans up after them.
    fn is_self_contained(&self) -> bool {
        !matches!(self.animation.kind, AnimationKind::General | AnimationKind::Special)
    }

    fn play_turns(
        &self,
        battle: &mut Battle,
        inspector: &mut Inspector,
        sightings: &mut Sightings,
        turns: &mut Range<u32>,
    ) -> Result<(), Diagnostic> {
        self.tick(battle, inspector, sightings)?;
        *turns = battle.turns.clone();
        for turn in turns.clone() {
            // The next turn is held back until this one has been judged.
            battle.turns.end = turn + 1;
            while !battle.has_ended() {
                if inspector.report.has(MOVE_CRASHES)
                    || !self.is_self_contained() && battle.frames > UNJUDGED_FRAMES
                {
                    return Ok(());
                }
                inspector.report.frame += 1;
                self.tick(battle, inspector, sightings)?;
            }
            for _ in 0..SETTLING_FRAMES {
                if battle.actors().is_empty() {
                    break;
                }
                self.tick(battle, inspector, sightings)?;
            }
            if self.is_self_contained() && !inspector.report.has_error() {
                self.judge_ending(battle, inspector, turn + 1 == turns.end);
            }
        }
        Ok(())
    }

    fn tick(
        &self,
        battle: &mut Battle,
        inspector: &mut Inspector,
        sightings: &mut Sightings,
    ) -> Result<(), Diagnostic> {
        let ticked = battle.tick_observed(self.game, self.animation, self.inputs, Some(inspector));
        let now = inspector.report.frame;
        for fault in std::mem::take(&mut battle.faults) {
            let is_assertion = fault.code == FAULT.code;
            // An assertion is heard after its frame, and so after the stray read that it foretold.
            inspector.report.findings.retain(|Finding { diagnostic, frame, .. }| {
                let is_here = *frame == now && diagnostic.location == fault.location;
                !(is_assertion && is_here && diagnostic.code == OUT_OF_BOUNDS.code)
            });
            if !is_assertion || !inspector.report.has_error() {
                inspector.report.push(
                    recoded(fault, if is_assertion { FAILED_ASSERTION } else { UNREADABLE }),
                    None,
                );
            }
        }
        ticked?;
        let (program, command) = (&mut *self.game.program(), battle.last_command());
        let (actors, memory) = &mut battle.actors_and_memory(program);
        inspector.frame_ends(actors, command, memory);
        sightings.frame_ends(self.game, actors, self.variables, memory);
        Ok(())
    }

    fn judge_ending(&self, battle: &mut Battle, inspector: &mut Inspector, is_last_turn: bool) {
        let Inspector { report, leaks, scenery, .. } = inspector;
        let leeway = Leeway {
            may_hide_or_move: self.leeway.may_hide_or_move || !is_last_turn,
            ..self.leeway
        };
        if is_last_turn && !leeway.swaps_partners {
            let program = &mut *self.game.program();
            let (actors, memory) = &mut battle.actors_and_memory(program);
            leaks.judge(
                &Vec::from_iter(actors.iter().filter(|actor| actor.is_alive)),
                self.variables,
                memory,
                report,
            );
        }
        if let Some(scenery) = scenery {
            scenery.judge(&battle.screen, leeway, battle.last_command(), report);
        }
    }

    fn judge_stop(&self, error: Diagnostic, stop: Option<Stop>, inspector: &mut Inspector) {
        let report = &mut inspector.report;
        let rule = match stop {
            // The assembler has told of it.
            Some(Stop::Script) => return,
            Some(Stop::Fault(FaultKind::Source | FaultKind::Undefined | FaultKind::Asset)) => {
                UNREADABLE
            }
            _ if report.has_error() || !self.is_self_contained() => return,
            Some(Stop::Hang | Stop::Fault(FaultKind::EndlessLoop)) => MOVE_HANGS,
            Some(Stop::Fault(
                FaultKind::WildJump | FaultKind::StackOverflow | FaultKind::StrayWrite,
            )) => MOVE_CRASHES,
            _ => Rule::FAILED,
        };
        // A jump through a table is out of bounds first.
        let frame = report.frame;
        report.findings.retain(|it| (it.diagnostic.code, it.frame) != (OUT_OF_BOUNDS.code, frame));
        report.push(recoded(error, rule), None);
    }
}

fn recoded(mut diagnostic: Diagnostic, rule: Rule) -> Diagnostic {
    (diagnostic.code, diagnostic.severity) = (rule.code, Severity::Error);
    let cause = diagnostic.location.clone();
    diagnostic.caused_at(cause)
}
