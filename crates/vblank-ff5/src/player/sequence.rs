//! The course of an effect from frame to frame: the loops that run the motes, and what follows.

use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::arrange;
use super::blocking::BlockingCommand;
use super::display::Drawing;
use super::fault::{Cause, Fault};
use super::figures::Walk;
use super::screen::TintMode;
use super::state::{SCREEN_HEIGHT, State};
use super::step::{self, Observer};
use crate::battle::Slot;
use crate::format::{Loop, Plan, Special};
use crate::program::Program;

/// Rows that play nothing take no time, but a chain of them must not hold up a tick.
const MAX_STAGES_IN_A_TICK: usize = 64;

/// Where the game's own code stands. Each stage does a little, and names the one to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Stage {
    LoadRow,
    ArrangeMotes,
    EnterLoop,
    /// Ticks one half of the motes, or all of them. A second half carries the first's count.
    Run {
        first_half_count: Option<u8>,
        paused: Option<(u8, BlockingCommand)>,
    },
    /// The 32-mote loop waits once more before it looks at its count.
    Count(u8),
    StopDrawing,
    AwaitShadow,
    StartWalk {
        slot: u8,
    },
    AwaitWalkers,
    Chain,
    LoadNextPalettes,
    ForgetMasks,
    DismissSummon,
    StartGlow,
    ReturnParty,
    FadeGlow,
    AwaitBackdrop,
    Tidy,
    EndLeadIn,
    Ended,
}

impl Stage {
    const FIRST_HALF: Self = Self::Run { first_half_count: None, paused: None };
}

/// The stage to go on with, and the frames to wait first.
struct Next(u8, Stage);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Sequence {
    pub stage: Stage,
    frames_to_wait: u8,
    lead_in: bool,
}

impl Sequence {
    pub(super) fn new(lead_in: bool) -> Self {
        Self { stage: Stage::LoadRow, frames_to_wait: 0, lead_in }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.stage == Stage::Ended && self.frames_to_wait == 0
    }

    /// Runs up to the next wait for a vblank.
    pub(super) fn resume(
        &mut self,
        state: &mut State,
        program: &Program,
        observe: Observer,
    ) -> Result<(), Fault> {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        for _ in 0..MAX_STAGES_IN_A_TICK {
            if self.frames_to_wait > 0 || self.stage == Stage::Ended {
                break;
            }
            Next(self.frames_to_wait, self.stage) = self.perform(state, program, observe)?;
        }
        Ok(())
    }

    fn perform(
        &self,
        state: &mut State,
        program: &Program,
        observe: Observer,
    ) -> Result<Next, Fault> {
        let row = state.row_number;
        let fault = |cause| Fault { cause, row, at: None };
        let special = Special::find(state.row.special);
        let plan = special.map(|special| special.plan);
        let timing = LoopTiming::of(state, special, self.lead_in);
        Ok(match self.stage {
            Stage::LoadRow => {
                load_row(state, program).map_err(fault)?;
                Next(0, Stage::ArrangeMotes)
            }
            Stage::ArrangeMotes if self.lead_in => {
                arrange::start_lead_in(state, program).map_err(fault)?;
                Next(0, Stage::EnterLoop)
            }
            Stage::ArrangeMotes => match special {
                None => return Err(fault(Cause::BrokenSpecial(state.row.special))),
                Some(Special { routines: 0, .. }) => Next(0, Stage::Chain),
                Some(special) => {
                    arrange::start_row(state, program, special).map_err(fault)?;
                    Next(1, Stage::EnterLoop)
                }
            },
            Stage::EnterLoop => {
                state.display.held &= timing.motes == 8;
                // The fast 32-mote loop starts drawing only after its first wait.
                state.display.drawing = timing.drawing.filter(|_| !timing.draws_late);
                Next((!timing.waits_after).into(), Stage::FIRST_HALF)
            }
            Stage::Run { first_half_count, paused } => {
                state.display.drawing = timing.drawing;
                let motes = timing.share(first_half_count.is_some());
                if let Some(paused) = run(state, program, motes, paused, observe)? {
                    return Ok(Next(1, Stage::Run { first_half_count, paused: Some(paused) }));
                }
                let count = state.finished.wrapping_add(first_half_count.unwrap_or(0));
                if timing.in_halves && first_half_count.is_none() {
                    Next(1, Stage::Run { first_half_count: Some(count), paused: None })
                } else {
                    Next(timing.waits_after.into(), Stage::Count(count))
                }
            }
            Stage::Count(count) if count != timing.motes => {
                Next((!timing.waits_after).into(), Stage::FIRST_HALF)
            }
            Stage::Count(_) if self.lead_in => {
                state.display.stop();
                Next(1, Stage::EndLeadIn)
            }
            Stage::Count(_) => Next(1, Stage::StopDrawing),
            Stage::EndLeadIn => {
                state.top_sprite = 0;
                Next(0, Stage::Ended)
            }
            Stage::StopDrawing => {
                state.display.stop();
                (state.top_sprite, state.display.cell_offsets_on) = (0, false);
                match plan {
                    Some(Plan::MeteorStrikes) if state.attack.missed() => Next(0, Stage::Chain),
                    Some(Plan::RandomEightFade | Plan::FrontAndBackFade | Plan::MeteorStrikes) => {
                        Next(1, Stage::AwaitShadow)
                    }
                    Some(Plan::EachChangeRows | Plan::EachToFront) => next_walker(state, 0),
                    _ => Next(0, Stage::Chain),
                }
            }
            Stage::AwaitShadow if state.screen.tint.shadow_level > 1 => Next(1, Stage::AwaitShadow),
            Stage::AwaitShadow => {
                (0..8).for_each(|mote| state.screen.tint.shadow(mote, 0));
                Next(0, Stage::Chain)
            }
            Stage::StartWalk { slot } => {
                start_walk(state, slot & 3, plan == Some(Plan::EachChangeRows));
                next_walker(state, (slot & 3) + 1)
            }
            Stage::AwaitWalkers if state.figures.anyone_walking() => Next(1, Stage::AwaitWalkers),
            Stage::AwaitWalkers => Next(0, Stage::Chain),
            Stage::Chain if state.next_row != 0 => {
                let next =
                    program.row(state.next_row).ok_or(fault(Cause::NoSuchRow(state.next_row)))?;
                state.clip_line = SCREEN_HEIGHT;
                Next(if next.loads_graphics() { 2 } else { 0 }, Stage::LoadNextPalettes)
            }
            Stage::Chain => Next(0, Stage::DismissSummon),
            Stage::LoadNextPalettes => {
                state.row_number = state.next_row;
                load_row(state, program).map_err(fault)?;
                state.figures.redraw_enemies();
                Next(1, Stage::ForgetMasks)
            }
            Stage::ForgetMasks => {
                state.figures.party().iter_mut().for_each(|member| member.masked = false);
                let palettes = &mut state.palettes;
                (palettes.mask_cycles, palettes.mask_loaded, palettes.alt_calls) =
                    (false, false, 0);
                Next(0, Stage::ArrangeMotes)
            }
            Stage::DismissSummon if state.figures.party_away => {
                state.figures.summon.visible = false;
                Next(1, Stage::StartGlow)
            }
            Stage::DismissSummon => Next(0, Stage::Tidy),
            Stage::StartGlow => {
                state.screen.tint.start_summon_glow();
                Next(4, Stage::ReturnParty)
            }
            Stage::ReturnParty => {
                state.figures.party_away = false;
                state.screen.tint.start_summon_glow();
                Next(1, Stage::FadeGlow)
            }
            Stage::FadeGlow => {
                let last = state.screen.tint.summon_glow == 0;
                state.screen.tint.fade_summon_glow();
                if last {
                    state.screen.backdrop.command(0, 0);
                }
                Next(1, if last { Stage::AwaitBackdrop } else { Stage::FadeGlow })
            }
            Stage::AwaitBackdrop if state.screen.backdrop.switch.is_on() => {
                Next(1, Stage::AwaitBackdrop)
            }
            Stage::AwaitBackdrop => Next(0, Stage::Tidy),
            Stage::Tidy | Stage::Ended => {
                (state.palettes.mask_cycles, state.screen.tint.mode) = (false, TintMode::Off);
                state.figures.redraw_enemies();
                Next(0, Stage::Ended)
            }
        })
    }
}

/// How one of the loops shares out its motes and its waits.
struct LoopTiming {
    motes: u8,
    in_halves: bool,
    /// It waits after each run of the motes instead of before.
    waits_after: bool,
    drawing: Option<Drawing>,
    draws_late: bool,
}

impl LoopTiming {
    fn of(state: &State, special: Option<&Special>, lead_in: bool) -> Self {
        let runs = special.filter(|_| !lead_in).map_or(Loop::Eight, |special| special.runs);
        let (motes, in_halves, drawing) = match runs {
            Loop::Eight if state.row.fast => (8, false, Drawing::EightAtOnce),
            Loop::Eight => (8, !lead_in, Drawing::EightInHalves),
            Loop::ThirtyTwo => (32, true, Drawing::ThirtyTwoInHalves),
            Loop::ThirtyTwoFast => (32, false, Drawing::ThirtyTwoInHalves),
        };
        let (waits_after, draws_late) = (runs == Loop::ThirtyTwo, runs == Loop::ThirtyTwoFast);
        Self { motes, in_halves, waits_after, drawing: Some(drawing), draws_late }
    }

    fn share(&self, second_half: bool) -> Range<u8> {
        match (self.in_halves, second_half) {
            (false, _) => 0..self.motes,
            (true, false) => 0..self.motes / 2,
            (true, true) => self.motes / 2..self.motes,
        }
    }
}

fn load_row(state: &mut State, program: &Program) -> Result<(), Cause> {
    state.row = program.row(state.row_number).ok_or(Cause::NoSuchRow(state.row_number))?;
    state.next_row = 0;
    if state.row.loads_graphics() {
        state.graphics_row = state.row;
    }
    state.palettes.load_row(state.row.palette);
    Ok(())
}

/// Ticks `motes`, or goes on with a run that was paused. Returns the mote that makes it wait.
fn run(
    state: &mut State,
    program: &Program,
    mut motes: Range<u8>,
    paused: Option<(u8, BlockingCommand)>,
    observe: Observer,
) -> Result<Option<(u8, BlockingCommand)>, Fault> {
    match paused {
        None => state.finished = 0,
        Some((mote, command)) => {
            let waiting = match command.resume(state, &program.tables) {
                None => step::read_on(state, program, mote, observe)?,
                waiting => waiting,
            };
            if let Some(command) = waiting {
                return Ok(Some((mote, command)));
            }
            motes.start = mote.saturating_add(1);
        }
    }
    for mote in motes {
        if let Some(command) = step::tick(state, program, mote, observe)? {
            return Ok(Some((mote, command)));
        }
    }
    Ok(None)
}

/// The game looks at the targets' slots but not at their side, so enemy targets move members too.
fn next_walker(state: &State, from: u8) -> Next {
    let targeted = |slot: &u8| state.attack.reached[usize::from(*slot)];
    Next(1, (from..4).find(targeted).map_or(Stage::AwaitWalkers, |slot| Stage::StartWalk { slot }))
}

fn start_walk(state: &mut State, slot: u8, either_way: bool) {
    let Some(member) = state.battle.combatant(Slot::party(slot)) else { return };
    if member.back_row || either_way {
        state.figures.walks[usize::from(slot)] =
            Walk { pixels_left: 16, leftwards: member.back_row };
    }
}
