//! What each special does to the motes.

use super::steps::{ALL, ODD};
use super::{Arranger, METEOR_PALETTE};
use crate::battle::{Side, Slot};
use crate::format::{Plan, Special};
use crate::player::mote::{Mote, Position};
use crate::player::state::State;

impl Arranger<'_> {
    pub(super) fn rearrange(&mut self, special: &Special) {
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
