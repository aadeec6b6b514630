//! The start of a row: a mote for each target, and then the special's rearrangement.

mod specials;
mod steps;

use vblank_core::Point;

use super::fault::Cause;
use super::mote::{Mote, Path, Position, Scratch};
use super::state::{Attack, SCREEN_HEIGHT, State};
use crate::battle::{Side, Slot};
use crate::format::{Anchor, Plan, Shape, Small, Special};
use crate::program::Program;

/// The second palette that special 11 loads (C1/BCDE).
pub(crate) const METEOR_PALETTE: u8 = 5;

/// Sets up the motes of `state.row`.
pub(super) fn start_row(
    state: &mut State,
    program: &Program,
    special: &Special,
) -> Result<(), Cause> {
    let battle = &state.battle;
    let mut attack =
        Attack { caster: battle.caster, side: battle.target_side, reached: battle.targets };
    if special.plan == Plan::WholeParty {
        (attack.caster.side, attack.side) = (Side::Party, Side::Party);
        attack.reached = only(|slot| battle.combatant(Slot::party(slot)).is_some());
    } else if state.row.once && !attack.missed() {
        attack.reached = only(|slot| slot == 0);
    }
    let mut motes = Arranger { state, program };
    motes.make(attack)?;
    motes.rearrange(special);
    Ok(())
}

/// Sets up `state.row` as a caster's lead-in (C1/B58B), which has specials of its own.
pub(super) fn start_lead_in(state: &mut State, program: &Program) -> Result<(), Cause> {
    let caster = state.battle.caster.number & 3;
    let reached = only(|slot| slot == caster);
    let mut motes = Arranger { state, program };
    motes.make(Attack { caster: Slot::party(0), side: Side::Party, reached })?;
    let (special, model) = (motes.state.row.special, motes.state.motes[usize::from(caster)]);
    if special != 0 {
        for mote in &mut motes.state.motes[..8] {
            *mote = Mote {
                path: Path { from: mote.path.from, to: mote.path.to, ..model.path },
                ..model
            };
        }
    }
    match special {
        2 => motes.delay(0..8, |mote| 2 * mote + 2),
        8 => motes.delay(0..8, |mote| program.tables.small(Small::LeadInDelay, mote)),
        _ => {}
    }
    Ok(())
}

fn only(chosen: impl Fn(u8) -> bool) -> [bool; 8] {
    core::array::from_fn(|slot| chosen(slot as u8))
}

struct Arranger<'a> {
    state: &'a mut State,
    program: &'a Program,
}

impl Arranger<'_> {
    fn make(&mut self, attack: Attack) -> Result<(), Cause> {
        let state = &mut *self.state;
        state.attack = attack;
        state.clip_line = SCREEN_HEIGHT;
        state.screen.tint.shadow_level = 0;
        state.motes.iter_mut().for_each(|mote| mote.scratch = Scratch::default());
        for number in 0..8 {
            self.mote(number).active = false;
            if attack.reached[usize::from(number)] {
                self.make_mote(Slot { side: attack.side, number })?;
            }
        }
        Ok(())
    }

    fn make_mote(&mut self, target: Slot) -> Result<(), Cause> {
        let (battle, routine) = (&self.state.battle, self.state.row.routine);
        let header = self.program.header(routine).ok_or(Cause::NoSuchRoutine(routine))?;
        let shape = self.program.shape(header.shape()).ok_or(Cause::NoSuchShape(header.shape()))?;
        let point = |slot, anchor| self.anchor_point(slot, anchor, shape);
        let path_anchor =
            if header.anchor() == Anchor::Feet { Anchor::Feet } else { Anchor::Center };
        let (from, to) = (point(self.state.attack.caster, path_anchor), point(target, path_anchor));
        let (angle, remaining) = self.program.tables.aim(from.low_bytes(), to.low_bytes());
        let position = point(target, header.anchor());
        let ticks_left = match target.side {
            Side::Party => 3 + 6 * target.number,
            Side::Enemy => 3 + 3 * battle.rank_from_right(target.number),
        };
        let mote = self.mote(target.number);
        *mote = Mote {
            active: true,
            routine: Some(routine),
            cursor: Mote::NOT_BEGUN,
            period: header.period(),
            ticks_left,
            plays_left: header.plays(),
            target,
            position,
            offset: [0; 2],
            path: Path { from, to, angle, remaining, travelled: 0 },
            picture: 0,
            shape,
            under_enemies: false,
            alt_palette: false,
            step: 0,
            ..*mote
        };
        Ok(())
    }

    fn anchor_point(&self, slot: Slot, anchor: Anchor, shape: Shape) -> Position {
        let place = self.state.battle.place(slot);
        let half_height = 8 * i32::from(shape.height);
        let at = |y: i32, down| Point::new(place.center.x, y.wrapping_add(down));
        Position::from(match anchor {
            Anchor::Feet => at(place.bounds.bottom(), -half_height),
            Anchor::Center => place.center,
            Anchor::Top => at(place.bounds.y, half_height),
            Anchor::Above => at(place.bounds.y, -half_height),
            Anchor::Field => Point::new(128, 80),
        })
    }
}
