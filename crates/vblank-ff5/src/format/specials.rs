//! Specials: how a row's motes are arranged, and which loop runs them.

use Loop::{Eight, ThirtyTwo, ThirtyTwoFast};

/// One way to arrange the motes of an effect.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Special {
    /// Its number in a row.
    pub code: u8,
    /// Its name in a text.
    pub name: &'static str,
    /// What it does, in one line. R is the row's routine, and R+1 the one after it.
    pub help: &'static str,
    pub(crate) plan: Plan,
    pub(crate) runs: Loop,
    /// Motes may run this many routines from R on.
    pub(crate) routines: u16,
    /// A routine that motes may be given by its number.
    pub(crate) fixed_routine: Option<u16>,
}

/// The loop that steps an effect's motes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loop {
    Eight,
    ThirtyTwo,
    ThirtyTwoFast,
}

impl Special {
    /// The special with this code. The game crashes on those that have none: 23 and 3B-3F.
    pub fn find(code: u8) -> Option<&'static Self> {
        SPECIALS.binary_search_by_key(&code, |special| special.code).ok().map(|at| &SPECIALS[at])
    }

    /// The special with this name, in either case.
    pub fn named(name: &str) -> Option<&'static Self> {
        SPECIALS.iter().find(|special| special.name.eq_ignore_ascii_case(name))
    }

    /// The routines that motes may run in a row whose own is `routine`.
    pub fn routines_from(&self, routine: u16) -> impl Iterator<Item = u16> + use<> {
        (routine..routine.saturating_add(self.routines)).chain(self.fixed_routine)
    }
}

macro_rules! specials {
    ($($code:literal $name:ident $plan:ident $runs:ident $routines:literal $(or $fixed:literal)?
        => $help:literal;)*) => {
        /// What the player does for a [`Special`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Plan { $($plan),* }

        /// Every special that works, in the order of their codes.
        pub static SPECIALS: [Special; 58] = [$(Special {
            code: $code,
            name: stringify!($name),
            help: $help,
            plan: Plan::$plan,
            runs: $runs,
            routines: $routines,
            fixed_routine: [$(Some($fixed),)? None][0],
        }),*];
    };
}

specials! {
    0x00 each Each Eight 1 => "One mote on each target, one after another.";
    0x01 odd_four OddFour Eight 1 => "Motes 1, 3, 5 and 7 on the first target.";
    0x02 random_eight RandomEight Eight 1 => "Eight motes on the first target, at random times.";
    0x03 odd_four_routines OddFourRoutines Eight 4 => "Motes 1, 3, 5 and 7 on the first target, running R to R+3.";
    0x04 eight_routines_backwards EightRoutinesBackwards Eight 8 => "Eight motes on the first target, running R to R+7; the last starts first.";
    0x05 each_together EachTogether Eight 1 => "One mote on each target, all after 4 ticks.";
    0x06 four_routines FourRoutines Eight 4 => "Four motes on the first target, 4 ticks apart, running R to R+3.";
    0x07 each_at_once EachAtOnce Eight 1 => "One mote on each target, all at once.";
    0x08 random_eight_fade RandomEightFade Eight 1 => "As `random_eight`; then waits for the shadow to fade and ends it.";
    0x09 three_and_three ThreeAndThree Eight 6 => "Three motes on the first target and three asleep, running R to R+5.";
    0x0A one_and_one OneAndOne Eight 2 => "One mote on the first target, and one asleep that runs R+1.";
    0x0B two_and_two TwoAndTwo Eight 4 => "Two motes on the first target and two asleep, running R to R+3.";
    0x0C whole_party WholeParty Eight 2 => "A mote asleep on each party member, and mote 4 running R+1 to wake them.";
    0x0D each_four_routines EachFourRoutines ThirtyTwo 4 => "Four motes on each target, 2 ticks apart, running R to R+3.";
    0x0E eight Eight Eight 1 => "Eight motes on the first target, all after 4 ticks.";
    0x0F each_four EachFour ThirtyTwo 1 => "Four motes on each target.";
    0x10 two_routines TwoRoutines Eight 2 => "Two motes on the first target, running R and R+1.";
    0x11 meteor_strikes MeteorStrikes Eight 2 => "As `meteors`, with a strike for each mote, under a red pulsing shadow.";
    0x12 meteors Meteors Eight 2 => "Seven motes at random times, two of them under the enemies. For party targets they run R+1.";
    0x13 random_six RandomSix Eight 1 => "Six motes on the first target, at random times.";
    0x14 four Four Eight 1 => "Four motes on the first target.";
    0x15 three_waves ThreeWaves Eight 1 => "Motes 0, 1 and 4 on the first target, a tick apart.";
    0x16 odd_four_and_four OddFourAndFour Eight 8 => "Eight motes on the first target, running R to R+7; the even ones are asleep.";
    0x17 front_and_back FrontAndBack Eight 2 => "Mote 0 on the first target, and mote 4 running R+1.";
    0x18 spawner Spawner ThirtyTwoFast 3 => "Two motes running R and R+1, and thirty asleep that run R+2 for `spawn`.";
    0x19 four_and_four_clipped FourAndFourClipped Eight 2 => "Four motes running R and four running R+1, cut off at line 144.";
    0x1A one_and_three OneAndThree Eight 2 => "Mote 1 on the first target, and motes 3, 5 and 7 running R+1.";
    0x1B storm Storm ThirtyTwo 2 => "Sixteen motes at random times, led by one that runs R+1.";
    0x1C front_and_back_fade FrontAndBackFade Eight 2 => "As `front_and_back`; then waits for the shadow to fade and ends it.";
    0x1D random_six_led RandomSixLed Eight 2 => "Six motes at random times, led by one that runs R+1.";
    0x1E random_six_and_one RandomSixAndOne Eight 2 => "Six motes at random times, and one that runs R+1 once.";
    0x1F sixteen Sixteen ThirtyTwo 1 => "Sixteen motes on the first target: 0-3 of each group of eight.";
    0x20 random_thirty_two RandomThirtyTwo ThirtyTwo 1 => "Thirty-two motes on the first target, within 8 ticks.";
    0x21 each_three EachThree ThirtyTwo 1 => "Three motes on each target, 2 ticks apart.";
    0x22 two_rings TwoRings ThirtyTwo 1 => "Motes 0-7 and 16-23 on the first target, spaced round two rings for `halo`.";
    0x24 eight_routines EightRoutines Eight 8 => "Eight motes on the first target, 2 ticks apart, running R to R+7, each from a random step.";
    0x25 chain Chain ThirtyTwo 1 => "Sixteen numbered links from the caster's hand, for `jet`, cut off at line 144.";
    0x26 stream Stream ThirtyTwo 1 => "Sixteen motes on the first target, a tick apart.";
    0x27 three_whirling ThreeWhirling Eight 1 => "Three motes on the first target, spaced round a circle for `whirl`.";
    0x28 party_caster_f8 PartyCasterF8 Eight 1 or 0xF8 => "For a party caster, one mote that runs routine F8; otherwise as `each`.";
    0x29 pair Pair Eight 1 => "Two motes on the first target, 2 ticks apart.";
    0x2A each_change_rows EachChangeRows Eight 1 => "As `each`; then the targeted members change rows.";
    0x2B each_to_front EachToFront Eight 1 => "As `each`; then targeted members in the back row walk to the front.";
    0x2C each_two EachTwo ThirtyTwo 1 => "Two motes on each target.";
    0x2D random_sixteen RandomSixteen ThirtyTwo 1 => "As `sixteen`, within 8 ticks.";
    0x2E three_then_one ThreeThenOne Eight 4 => "Three motes running R+1 to R+3, and after 32 ticks one running R.";
    0x2F each_spirit_ef EachSpiritEf Eight 1 or 0xEF => "As `each`; a spirit attack runs routine EF.";
    0x30 each_two_random EachTwoRandom ThirtyTwo 1 => "Two motes on each target, within 8 ticks.";
    0x31 each_back_attack_fd EachBackAttackFd Eight 1 or 0xFD => "As `each`; a back attack runs routine FD.";
    0x32 four_enemy_33 FourEnemy33 Eight 1 or 0x33 => "As `four`; enemy targets run routine 33.";
    0x33 four_enemy_fe FourEnemyFe Eight 1 or 0xFE => "As `four`; enemy targets run routine FE.";
    0x34 eight_enemy_38 EightEnemy38 Eight 1 or 0x38 => "As `eight`; enemy targets run routine 38.";
    0x35 each_enemy_ff EachEnemyFf Eight 1 or 0xFF => "As `each`; enemy targets run routine FF.";
    0x36 each_enemy_100 EachEnemy100 Eight 1 or 0x100 => "As `each`; enemy targets run routine 100.";
    0x37 orbits Orbits ThirtyTwo 1 => "Four groups of three motes across the field, for `orbit`.";
    0x38 each_38 Each38 Eight 1 => "As `each`.";
    0x39 nothing Nothing Eight 0 => "Plays nothing.";
    0x3A nothing_3a Nothing3a Eight 0 => "Plays nothing.";
}
