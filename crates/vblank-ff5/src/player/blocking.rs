//! Commands that take time. Every mote stands still while one runs, but the vblanks go on.

use serde::{Deserialize, Serialize};
use vblank_core::{Angle, Point};

use super::screen::TintMode;
use super::state::State;
use crate::battle::Slot;
use crate::format::{Small, Tables};

const CLEAVE_SOUND: u8 = 0x3B;
const CLEAVE_FRAMES: u16 = 64;
const BLINK_FRAMES: u16 = 32;

/// A command that is part-way through, and how many frames it has waited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct BlockingCommand {
    pub kind: Kind,
    pub waited: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Kind {
    OneFrame,
    Dissolve { victims: [bool; 8], pattern: u8, after_cleave: bool },
    Cleave,
    PullAway { member: Slot, angle: Angle, distance: u16 },
}

impl BlockingCommand {
    /// The frames in which the victims of a dissolve whiten and lose their pixels.
    pub(crate) const FADING_FRAMES: u16 = 82;

    pub(crate) fn new(kind: Kind) -> Self {
        Self { kind, waited: 0 }
    }

    pub(crate) fn dissolve(
        state: &mut State,
        victims: [bool; 8],
        pattern: u8,
        after_cleave: bool,
    ) -> Self {
        state.screen.tint.mode = TintMode::HalfAdd;
        Self::new(Kind::Dissolve { victims, pattern, after_cleave })
    }

    /// Does what follows one more frame of waiting, and returns what is left to do.
    pub(crate) fn resume(self, state: &mut State, tables: &Tables) -> Option<Self> {
        let waited = self.waited.saturating_add(1);
        let goes_on = match self.kind {
            Kind::OneFrame => false,
            Kind::Dissolve { victims, after_cleave, .. } => {
                let goes_on = dissolve(state, victims, waited);
                if !goes_on && after_cleave {
                    end_cleave(state);
                }
                goes_on
            }
            Kind::Cleave => {
                if waited.is_multiple_of(4) {
                    let pixels = tables.small(Small::CleaveShear, (waited / 4 - 1) as u8);
                    state.screen.scroll.shear_enemies(pixels);
                }
                if waited >= CLEAVE_FRAMES {
                    return dissolve_after_cleave(state);
                }
                true
            }
            Kind::PullAway { member, angle, distance } => {
                let (look, gone) = (state.figures.get(member), waited - 1);
                if gone <= distance {
                    let [x, y] = tables.polar(angle, gone as u8);
                    look.displacement = Point::new(x.into(), y.into());
                }
                let blinks = gone.saturating_sub(distance);
                look.visible = (look.visible ^ (blinks > 0)) && blinks < BLINK_FRAMES;
                blinks < BLINK_FRAMES
            }
        };
        goes_on.then_some(Self { waited, ..self })
    }
}

fn dissolve(state: &mut State, victims: [bool; 8], waited: u16) -> bool {
    let enemies = state.figures.enemies().iter_mut().zip(victims);
    if waited == 1 {
        enemies.for_each(|(enemy, victim)| enemy.masked = victim);
        (state.palettes.mask, state.palettes.mask_rotation) = (0, 0);
    } else if waited == 1 + BlockingCommand::FADING_FRAMES {
        enemies.for_each(|(enemy, victim)| enemy.visible &= !victim);
        state.figures.redraw_enemies();
    } else if waited >= 3 + BlockingCommand::FADING_FRAMES {
        state.screen.tint.mode = TintMode::Off;
        return false;
    }
    true
}

fn dissolve_after_cleave(state: &mut State) -> Option<BlockingCommand> {
    let alive = core::array::from_fn(|slot| state.figures.enemies()[slot].visible);
    if !alive.contains(&true) {
        end_cleave(state);
        return None;
    }
    state.sound = Some(CLEAVE_SOUND);
    Some(BlockingCommand::dissolve(state, alive, 0, true))
}

fn end_cleave(state: &mut State) {
    let scroll = &mut state.screen.scroll;
    (scroll.enemy_lines, scroll.by_lines) = Default::default();
}
