//! Plays an effect, one video frame at a time.

mod arrange;
mod blocking;
mod commands;
mod display;
mod fault;
mod figures;
mod mote;
mod oscillator;
mod palettes;
mod random;
mod screen;
mod sequence;
mod state;
mod step;

use alloc::boxed::Box;

use serde::{Deserialize, Serialize};
use vblank_core::Point;

pub(crate) use arrange::METEOR_PALETTE;
pub(crate) use blocking::BlockingCommand;
pub use display::VisibleMote;
pub use fault::{Cause, Executed, Fault};
pub use figures::{Look, Summon};
pub use mote::MoteState;
pub use palettes::Palettes;
pub(crate) use screen::TintMode;
use sequence::{Sequence, Stage};
pub(crate) use state::State;
pub(crate) use step::{ALWAYS_SOUNDS, Observer};

use crate::battle::{Battle, Slot};
use crate::program::Program;

/// One run of an effect. It is plain data: a clone is a snapshot.
///
/// After the first [`Player::tick`] it stands at frame 0. Pass the same [`Program`] to every call.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    pub(crate) state: Box<State>,
    sequence: Sequence,
    begun: bool,
    fault: Option<Fault>,
}

impl Clone for Player {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }

    /// Reuses its memory, so that a snapshot in every frame allocates nothing.
    fn clone_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        (self.sequence, self.begun, self.fault) = (other.sequence, other.begun, other.fault);
    }
}

/// Enemies who are fading away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dissolving {
    pub victims: [bool; 8],
    pub pattern: u8,
    /// Out of [`BlockingCommand::FADING_FRAMES`].
    pub frames: u16,
}

/// What the game is waiting for after the last mote has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaiting {
    Shadow,
    Backdrop,
}

impl Player {
    /// Plays master row `row` from the battle's caster at its targets.
    pub fn new(row: u16, battle: Battle) -> Self {
        Self::start(row, battle, false)
    }

    /// Plays `row` as the flourish with which a party member begins to cast. It ignores the targets.
    pub fn lead_in(row: u16, battle: Battle) -> Self {
        Self::start(row, battle, true)
    }

    fn start(row: u16, battle: Battle, lead_in: bool) -> Self {
        let state = Box::new(State::new(battle, row));
        Self { state, sequence: Sequence::new(lead_in), begun: false, fault: None }
    }

    /// Plays one frame. After the end, the screen effects that were left on keep running.
    ///
    /// # Errors
    /// Where the game would freeze or overwrite memory. Every later tick gives the same fault.
    pub fn tick(&mut self, program: &Program) -> Result<(), Fault> {
        self.tick_inspecting(program, &mut |_, _| {})
    }

    /// As [`Player::tick`], reporting each instruction that runs.
    pub fn tick_observed(
        &mut self,
        program: &Program,
        mut observe: impl FnMut(Executed),
    ) -> Result<(), Fault> {
        self.tick_inspecting(program, &mut |executed, _| observe(executed))
    }

    pub(crate) fn tick_inspecting(
        &mut self,
        program: &Program,
        observe: Observer,
    ) -> Result<(), Fault> {
        if self.fault.is_none() {
            if core::mem::replace(&mut self.begun, true) {
                self.state.vblank(&program.tables);
            }
            self.fault = self.sequence.resume(&mut self.state, program, observe).err();
            self.state.screen.tint.send_to_console();
        }
        self.fault.map_or(Ok(()), Err)
    }

    /// Whether the game would go on with the battle.
    pub fn has_ended(&self) -> bool {
        self.sequence.has_ended()
    }

    /// The battle that it was given.
    pub fn battle(&self) -> &Battle {
        &self.state.battle
    }

    /// The row that is playing, which `then` can change.
    pub fn row(&self) -> u16 {
        self.state.row_number
    }

    /// The motes on the screen, front to back.
    pub fn visible_motes(&self) -> &[VisibleMote] {
        self.state.display.visible()
    }

    /// Every mote that has been set up, at work or not.
    pub fn motes(&self) -> impl Iterator<Item = MoteState> {
        self.state.motes.iter().zip(0..).filter_map(|(mote, index)| {
            Some(MoteState {
                index,
                active: mote.active,
                routine: mote.routine?,
                target: mote.target,
                center: mote.center(),
                frame: mote.shown.then_some(mote.frame.wrapping_add(mote.picture.into())),
                ticks_left: mote.ticks_left,
                plays_left: mote.plays_left,
            })
        })
    }

    /// How whoever is in `slot` looks.
    pub fn look(&self, slot: Slot) -> Look {
        self.battle().combatant(slot).map_or_else(Look::default, |_| self.state.figures.look(slot))
    }

    /// The summon, in a battle that has one.
    pub fn summon(&self) -> Option<Summon> {
        self.battle().summon.map(|_| self.state.figures.summon)
    }

    /// The palettes in force.
    pub fn palettes(&self) -> Palettes {
        self.state.palettes
    }

    /// The top left corner of the roulette's cursor, while it shows.
    pub fn cursor(&self) -> Option<Point> {
        self.state.cursor.visible.then_some(self.state.cursor.position)
    }

    /// The sound that starts in this frame.
    pub fn sound(&self) -> Option<u8> {
        self.state.sound
    }

    /// The menu sound that starts in this frame.
    pub fn system_sound(&self) -> Option<u8> {
        self.state.system_sound
    }

    pub(crate) fn awaiting(&self) -> Option<Awaiting> {
        match self.sequence.stage {
            Stage::AwaitShadow => Some(Awaiting::Shadow),
            Stage::AwaitBackdrop => Some(Awaiting::Backdrop),
            _ => None,
        }
    }

    pub(crate) fn dissolving(&self) -> Option<Dissolving> {
        let Stage::Run { paused: Some((_, command)), .. } = self.sequence.stage else {
            return None;
        };
        let blocking::Kind::Dissolve { victims, pattern, .. } = command.kind else {
            return None;
        };
        Some(Dissolving { victims, pattern, frames: command.waited.checked_sub(1)? })
    }
}
