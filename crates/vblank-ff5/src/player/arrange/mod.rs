//! The start of a row: a mote for each target, and then the special's rearrangement.

use core::ops::Range;

use vblank_core::Point;

use super::fault::Cause;
use super::mote::{Mote, Path, Position, Scratch};
use super::state::{Attack, SCREEN_HEIGHT, State};
use crate::battle::{Side, Slot};
use crate::format::{Anchor, Plan, Shape, Small, Special};
use crate::program::Program;

/// The second palette that special 11 loads (C1/BCDE).
pub(crate) const METEOR_PALETTE: u8 = 5;
/// Where specials 19 and 25 cut the motes off.
const CLIPPED: u8 = 144;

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

    fn rearrange(&mut self, special: &Special) {
        let (attack, battle) = (self.state.attack, &self.state.battle);
        let (spirit, back_attack) = (battle.spirit, battle.back_attack);
        let on_enemies = attack.side == Side::Enemy;
        match special.plan {
            Plan::Each | Plan::EachChangeRows | Plan::EachToFront | Plan::Each38 => self,
            Plan::Nothing | Plan::Nothing3a => self,
            Plan::OddFour => self.gather().odd_only(),
            Plan::RandomEight | Plan::RandomEightFade => self.random_eight(),
            Plan::OddFourRoutines => self.gather().odd_only().run_after(0..8, |mote| mote / 2, ODD),
            Plan::EightRoutinesBackwards => {
                self.gather().in_order(8).delayed(0..8, |mote| 16 - mote)
            }
            Plan::EachTogether => self.delayed(0..8, |_| 4),
            Plan::FourRoutines => {
                self.gather().keep(4).in_order(4).delayed(0..4, |mote| 1 + 4 * mote)
            }
            Plan::EachAtOnce => self.delayed(0..8, |_| 1),
            Plan::ThreeAndThree => {
                self.gather().in_order(6).keep(3).delayed(0..3, |mote| 8 + 8 * mote)
            }
            Plan::OneAndOne => self.gather().run_next(1..2).keep(1),
            Plan::TwoAndTwo => self.gather().in_order(4).keep(2).delayed(0..2, |mote| 8 + 8 * mote),
            Plan::WholeParty => self.whole_party(),
            Plan::EachFourRoutines => self.each_four_routines(),
            Plan::Eight => self.eight(),
            Plan::EachFour => self.spread(),
            Plan::TwoRoutines => self.gather().run_next(1..2).keep(2),
            Plan::MeteorStrikes => self.meteors().strikes(),
            Plan::Meteors => self.meteors(),
            Plan::RandomSix => self.random_eight().keep(6),
            Plan::Four => self.gather().keep(4),
            Plan::ThreeWaves => self.three_waves(),
            Plan::OddFourAndFour => self.gather().in_order(8).odd_only(),
            Plan::FrontAndBack | Plan::FrontAndBackFade => {
                self.gather().switch_off(|mote| mote % 4 != 0).run_next(4..5)
            }
            Plan::Spawner => self.spawner(),
            Plan::FourAndFourClipped => self.gather().run_next(4..8).clip(),
            Plan::OneAndThree => self.eight().odd_only().run_after(3..8, |_| 1, ODD),
            Plan::Storm => self.storm(),
            Plan::RandomSixLed => self.random_eight().keep(7).run_next(6..7).delayed(6..7, |_| 1),
            Plan::RandomSixAndOne => {
                self.random_eight().keep(7).run_next(6..7).each(6..7, |mote, _| mote.plays_left = 0)
            }
            Plan::Sixteen => self.gather().keep(4).spread(),
            Plan::RandomThirtyTwo => self.gather().spread().scatter(),
            Plan::EachThree => self
                .spread()
                .delayed(0..24, |mote| 2 + 2 * (mote / 8))
                .switch_off(|mote| mote >= 24),
            Plan::TwoRings => self.gather().double().face(0..32, |ring| ring.wrapping_mul(32)),
            Plan::EightRoutines => self.eight_routines(),
            Plan::Chain => self.chain(),
            Plan::Stream => {
                self.gather().double().each_of_two(|mote, place| mote.ticks_left = place)
            }
            Plan::ThreeWhirling => self.gather().keep(3).face(16..19, |ring| 85 * (ring - 16)),
            Plan::PartyCasterF8 if attack.caster.side == Side::Party => {
                self.gather().keep(1).each(0..1, |mote, _| mote.routine = special.fixed_routine)
            }
            Plan::PartyCasterF8 => self,
            Plan::Pair => self
                .gather()
                .keep(2)
                .each(1..2, |mote, _| mote.ticks_left = mote.ticks_left.wrapping_add(2)),
            Plan::EachTwo => self.double(),
            Plan::RandomSixteen => self.gather().keep(4).spread().scatter(),
            Plan::ThreeThenOne => self
                .gather()
                .in_order(4)
                .keep(4)
                .delayed(0..4, |mote| if mote == 0 { 33 } else { 1 }),
            Plan::EachSpiritEf => self.run_fixed(special, spirit),
            Plan::EachTwoRandom => self.double().scatter(),
            Plan::EachBackAttackFd => self.run_fixed(special, back_attack),
            Plan::FourEnemy33 | Plan::FourEnemyFe => {
                self.run_fixed(special, on_enemies).gather().keep(4)
            }
            Plan::EightEnemy38 => self.run_fixed(special, on_enemies).eight(),
            Plan::EachEnemyFf | Plan::EachEnemy100 => self.run_fixed(special, on_enemies),
            Plan::Orbits => self.orbits(),
        };
    }
}

/// Picks out motes by their numbers.
type Filter = fn(u8) -> bool;
const ALL: Filter = |_| true;
const ODD: Filter = |mote| mote % 2 == 1;

/// The steps that specials are made of.
impl Arranger<'_> {
    fn mote(&mut self, number: u8) -> &mut Mote {
        &mut self.state.motes[usize::from(number)]
    }

    fn each(&mut self, motes: Range<u8>, mut change: impl FnMut(&mut Mote, u8)) -> &mut Self {
        motes.for_each(|number| change(self.mote(number), number));
        self
    }

    /// Motes 0 to 7 and 16 to 23, with their places in that line counted from 1.
    fn each_of_two(&mut self, change: impl Fn(&mut Mote, u8)) -> &mut Self {
        self.each(0..8, |mote, number| change(mote, number + 1))
            .each(16..24, |mote, number| change(mote, number - 7))
    }

    /// Motes 0 to 7 all become copies of the first target's, so only that target gets the effect.
    fn gather(&mut self) -> &mut Self {
        let model = *self.mote(self.state.attack.first_target().map_or(0, |slot| slot.number));
        self.each(0..8, |mote, _| *mote = model)
    }

    /// The other three groups of eight become copies of the first.
    fn spread(&mut self) -> &mut Self {
        (1..4).for_each(|group| self.state.motes.copy_within(..8, 8 * group));
        self
    }

    fn double(&mut self) -> &mut Self {
        self.spread().switch_off(|mote| mote & 8 != 0)
    }

    fn switch_off(&mut self, off: impl Fn(u8) -> bool) -> &mut Self {
        self.each(0..32, |mote, number| mote.active &= !off(number))
    }

    fn keep(&mut self, count: u8) -> &mut Self {
        self.switch_off(|mote| (count..8).contains(&mote))
    }

    fn odd_only(&mut self) -> &mut Self {
        self.switch_off(|mote| mote < 8 && !ODD(mote))
    }

    fn delay(&mut self, motes: Range<u8>, ticks: impl Fn(u8) -> u8) {
        self.each(motes, |mote, number| mote.ticks_left = ticks(number));
    }

    fn delayed(&mut self, motes: Range<u8>, ticks: impl Fn(u8) -> u8) -> &mut Self {
        self.delay(motes, ticks);
        self
    }

    /// Random numbers are drawn for idle motes too, as in C1/BF3F and C1/BBB8.
    fn each_at_random(&mut self, motes: Range<u8>, change: impl Fn(&mut Mote, u8)) -> &mut Self {
        for number in motes {
            let random = self.state.random.draw(&self.program.tables);
            change(self.mote(number), random);
        }
        self
    }

    fn scatter(&mut self) -> &mut Self {
        self.each_at_random(0..32, |mote, random| mote.ticks_left = (random & 7) + 1)
    }

    /// Only the routine changes: shape, period, plays and anchor stay those of the row's own.
    fn run_after(&mut self, motes: Range<u8>, ahead: impl Fn(u8) -> u8, only: Filter) -> &mut Self {
        let first = self.state.row.routine;
        for number in motes.filter(|&number| only(number)) {
            self.mote(number).routine = Some(first.wrapping_add(ahead(number).into()));
        }
        self
    }

    fn run_next(&mut self, motes: Range<u8>) -> &mut Self {
        self.run_after(motes, |_| 1, ALL)
    }

    fn in_order(&mut self, count: u8) -> &mut Self {
        self.run_after(0..count, |mote| mote, ALL)
    }

    fn run_fixed(&mut self, special: &Special, applies: bool) -> &mut Self {
        self.each(0..if applies { 8 } else { 0 }, |mote, _| mote.routine = special.fixed_routine)
    }

    fn face(&mut self, oscillators: Range<u8>, phase: impl Fn(u8) -> u8) -> &mut Self {
        oscillators.for_each(|number| self.state.oscillators.get(number).face(phase(number)));
        self
    }

    fn clip(&mut self) -> &mut Self {
        self.state.clip_line = CLIPPED;
        self
    }
}

/// The specials that take more than a line.
impl Arranger<'_> {
    fn eight(&mut self) -> &mut Self {
        self.gather().delayed(0..8, |_| 4)
    }

    fn random_eight(&mut self) -> &mut Self {
        self.gather().each_at_random(0..8, |mote, random| mote.ticks_left = (random & 31).max(1))
    }

    fn eight_routines(&mut self) -> &mut Self {
        self.gather().in_order(8).delayed(0..8, |mote| 2 * mote + 2);
        self.each_at_random(0..8, |mote, random| mote.step = random)
    }

    fn whole_party(&mut self) -> &mut Self {
        self.keep(0);
        let Some(first) = self.state.attack.first_target() else { return self };
        *self.mote(4) = Mote { active: true, ..*self.mote(first.number) };
        self.run_next(4..5)
    }

    fn each_four_routines(&mut self) -> &mut Self {
        self.spread().each(0..32, |mote, number| {
            mote.ticks_left = mote.ticks_left.wrapping_add(2 * (number / 8));
        });
        self.run_after(0..32, |mote| mote / 8, |mote| mote % 8 < 6)
    }

    fn meteors(&mut self) -> &mut Self {
        self.random_eight().keep(7).each(0..2, |mote, _| mote.under_enemies = true);
        if self.state.attack.side == Side::Party {
            self.run_next(0..8).state.top_sprite = 16;
        }
        self
    }

    fn strikes(&mut self) -> &mut Self {
        let state = &mut *self.state;
        state.strikes = Default::default();
        state.palettes.alt = METEOR_PALETTE;
        for (number, mote) in state.motes[..8].iter_mut().enumerate() {
            mote.target = state.battle.strikes.get(number).copied().unwrap_or(Slot::enemy(0));
        }
        if !state.attack.missed() {
            state.screen.tint.shadow(0, 0xEF);
        }
        self
    }

    /// C1/BEC9 does not look for a target first, so with none it wakes motes that are not set up.
    fn three_waves(&mut self) -> &mut Self {
        self.gather().keep(0);
        for (number, ticks_left) in [(0, 8), (1, 9), (4, 10)] {
            *self.mote(number) = Mote { active: true, ticks_left, ..*self.mote(number) };
        }
        self
    }

    fn spawner(&mut self) -> &mut Self {
        if self.eight().keep(0).state.attack.missed() {
            return self;
        }
        self.spread().each(0..2, |mote, _| mote.active = true);
        self.run_after(1..32, |mote| mote.min(2), ALL)
    }

    fn storm(&mut self) -> &mut Self {
        if self.gather().keep(0).state.attack.missed() {
            return self;
        }
        self.spread().run_next(0..1).delayed(0..1, |_| 1).mote(0).active = true;
        self.each_at_random(8..24, |mote, random| {
            (mote.active, mote.ticks_left) = (true, (random & 15) + 1);
        })
    }

    fn chain(&mut self) -> &mut Self {
        let hand = if self.state.attack.caster.side == Side::Party { [-16, -8] } else { [24, -8] };
        let tables = &self.program.tables;
        self.gather().each(0..8, |Mote { path, .. }, _| {
            path.from = path.from.moved_in_page(hand);
            (path.angle, path.remaining) = tables.aim(path.from.low_bytes(), path.to.low_bytes());
        });
        self.double().each_of_two(|mote, place| mote.scratch.link = place).clip()
    }

    fn orbits(&mut self) -> &mut Self {
        self.gather().keep(3).spread();
        let State { oscillators, random, motes, .. } = &mut *self.state;
        for number in 0..64 {
            oscillators.get(number).phase[0] = random.draw(&self.program.tables);
        }
        for number in (0..32).filter(|number| number % 8 < 3) {
            let (group, member) = (number / 8, number % 8);
            // In C1/B8BC, a carry left over from setting the last group's phase leaks into the later groups' x.
            let carry = group > 0 && oscillators.get(24 + member).phase[0] >= 192;
            let oscillator = oscillators.get(number);
            oscillator.face(oscillator.phase[0]);
            oscillator.radius = [56; 2];
            let mote = &mut motes[usize::from(number)];
            mote.ticks_left = 16;
            mote.position = Position::from_bytes([48 + 56 * group + u8::from(carry), 80]);
        }
        self
    }
}
