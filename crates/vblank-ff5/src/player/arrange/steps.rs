//! The steps that specials are made of.

use core::ops::Range;

use super::Arranger;
use crate::format::Special;
use crate::player::mote::Mote;

/// Where specials 19 and 25 cut the motes off.
const CLIPPED: u8 = 144;

/// Picks out motes by their numbers.
pub(super) type Filter = fn(u8) -> bool;
pub(super) const ALL: Filter = |_| true;
pub(super) const ODD: Filter = |mote| mote % 2 == 1;

impl Arranger<'_> {
    pub(super) fn mote(&mut self, number: u8) -> &mut Mote {
        &mut self.state.motes[usize::from(number)]
    }

    pub(super) fn each(
        &mut self,
        motes: Range<u8>,
        mut change: impl FnMut(&mut Mote, u8),
    ) -> &mut Self {
        motes.for_each(|number| change(self.mote(number), number));
        self
    }

    /// Motes 0 to 7 and 16 to 23, with their places in that line counted from 1.
    pub(super) fn each_of_two(&mut self, change: impl Fn(&mut Mote, u8)) -> &mut Self {
        self.each(0..8, |mote, number| change(mote, number + 1))
            .each(16..24, |mote, number| change(mote, number - 7))
    }

    /// Motes 0 to 7 all become copies of the first target's, so only that target gets the effect.
    pub(super) fn gather(&mut self) -> &mut Self {
        let model = *self.mote(self.state.attack.first_target().map_or(0, |slot| slot.number));
        self.each(0..8, |mote, _| *mote = model)
    }

    /// The other three groups of eight become copies of the first.
    pub(super) fn spread(&mut self) -> &mut Self {
        (1..4).for_each(|group| self.state.motes.copy_within(..8, 8 * group));
        self
    }

    pub(super) fn double(&mut self) -> &mut Self {
        self.spread().switch_off(|mote| mote & 8 != 0)
    }

    pub(super) fn switch_off(&mut self, off: impl Fn(u8) -> bool) -> &mut Self {
        self.each(0..32, |mote, number| mote.active &= !off(number))
    }

    pub(super) fn keep(&mut self, count: u8) -> &mut Self {
        self.switch_off(|mote| (count..8).contains(&mote))
    }

    pub(super) fn odd_only(&mut self) -> &mut Self {
        self.switch_off(|mote| mote < 8 && !ODD(mote))
    }

    pub(super) fn delay(&mut self, motes: Range<u8>, ticks: impl Fn(u8) -> u8) {
        self.each(motes, |mote, number| mote.ticks_left = ticks(number));
    }

    pub(super) fn delayed(&mut self, motes: Range<u8>, ticks: impl Fn(u8) -> u8) -> &mut Self {
        self.delay(motes, ticks);
        self
    }

    /// Random numbers are drawn for idle motes too, as in C1/BF3F and C1/BBB8.
    pub(super) fn each_at_random(
        &mut self,
        motes: Range<u8>,
        change: impl Fn(&mut Mote, u8),
    ) -> &mut Self {
        for number in motes {
            let random = self.state.random.draw(&self.program.tables);
            change(self.mote(number), random);
        }
        self
    }

    pub(super) fn scatter(&mut self) -> &mut Self {
        self.each_at_random(0..32, |mote, random| mote.ticks_left = (random & 7) + 1)
    }

    /// Only the routine changes: shape, period, plays and anchor stay those of the row's own.
    pub(super) fn run_after(
        &mut self,
        motes: Range<u8>,
        ahead: impl Fn(u8) -> u8,
        only: Filter,
    ) -> &mut Self {
        let first = self.state.row.routine;
        for number in motes.filter(|&number| only(number)) {
            self.mote(number).routine = Some(first.wrapping_add(ahead(number).into()));
        }
        self
    }

    pub(super) fn run_next(&mut self, motes: Range<u8>) -> &mut Self {
        self.run_after(motes, |_| 1, ALL)
    }

    pub(super) fn in_order(&mut self, count: u8) -> &mut Self {
        self.run_after(0..count, |mote| mote, ALL)
    }

    pub(super) fn run_fixed(&mut self, special: &Special, applies: bool) -> &mut Self {
        self.each(0..if applies { 8 } else { 0 }, |mote, _| mote.routine = special.fixed_routine)
    }

    pub(super) fn face(&mut self, oscillators: Range<u8>, phase: impl Fn(u8) -> u8) -> &mut Self {
        oscillators.for_each(|number| self.state.oscillators.get(number).face(phase(number)));
        self
    }

    pub(super) fn clip(&mut self) -> &mut Self {
        self.state.clip_line = CLIPPED;
        self
    }
}
