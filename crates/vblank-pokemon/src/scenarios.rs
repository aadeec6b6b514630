//! The battles in which `check` and `diff` play an animation.

use std::ops::ControlFlow;

use vblank_system::Setup;

use crate::battle::{
    Animation, AnimationKind, Game, Incident, Inputs, Moment, Observer, is_animation_code, variable,
};

/// What the battle tells an animation, and what the animation may branch on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    Turn,
    Weather,
    Power,
    Damage,
    Friendship,
    Terrain,
}

/// The variable that holds each. The terrain's was renamed in 2025.
pub(crate) const CONDITIONS: [(&str, Condition); 7] = [
    ("gAnimMoveTurn", Condition::Turn),
    ("gWeatherMoveAnim", Condition::Weather),
    ("gAnimMovePower", Condition::Power),
    ("gAnimMoveDmg", Condition::Damage),
    ("gAnimFriendship", Condition::Friendship),
    ("gBattleEnvironment", Condition::Terrain),
    ("gBattleTerrain", Condition::Terrain),
];

/// The turns that are played of a move whose C alone tells them apart: as many as Triple Kick has.
const TURNS_OF_C: u8 = 3;

pub(crate) struct Scenario {
    /// What asks `render` for it.
    pub keys: Setup,
    pub inputs: Inputs,
    /// If it has one, only an animation that reads it is played here.
    pub varies: Option<Condition>,
}

pub(crate) struct Scenarios {
    /// Those that vary no condition come first.
    pub all: Vec<Scenario>,
    addresses: Vec<(u32, Condition)>,
}

/// What one run has shown of the runs that must follow it.
pub(crate) struct Probe<'s> {
    addresses: &'s [(u32, Condition)],
    read: Vec<Condition>,
    /// How many turns the game plays in a row.
    pub turns: u32,
}

impl Scenarios {
    /// `game` must watch the variables of [`CONDITIONS`].
    pub(crate) fn new(game: &Game, all: Vec<Scenario>) -> Self {
        let program = &mut *game.program();
        let address = |(name, condition)| Some((variable(program, name)?.offset, condition));
        Self { all, addresses: CONDITIONS.into_iter().filter_map(address).collect() }
    }

    /// Calls `play` for each scenario and turn that `animation` tells apart, until that breaks.
    /// A turn of `None` stands for those that the game plays in a row.
    pub(crate) fn each_run<B>(
        &self,
        game: &Game,
        animation: &Animation,
        mut play: impl FnMut(&Scenario, Option<u8>, &mut Probe) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let is_move = matches!(animation.kind, AnimationKind::Move | AnimationKind::Label);
        let in_script = animation.start.map_or(1, |start| game.script.turns(start));
        let mut probe = Probe { addresses: &self.addresses, read: Vec::new(), turns: 1 };
        for scenario in &self.all {
            if scenario.varies.is_some_and(|condition| !probe.read.contains(&condition)) {
                continue;
            }
            play(scenario, None, &mut probe)?;
            let only_c_asks = is_move && in_script == 1 && probe.read.contains(&Condition::Turn);
            for turn in probe.turns as u8..if only_c_asks { TURNS_OF_C } else { in_script } {
                play(scenario, Some(turn), &mut probe)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Observer for Probe<'_> {
    fn notice(&mut self, incident: Incident, moment: &mut Moment) {
        let Incident::Access { address, is_write: false } = incident else { return };
        let Some(&(_, condition)) = self.addresses.iter().find(|(own, _)| *own == address) else {
            return;
        };
        // The battle reads the terrain to draw it again, after each move that has a backdrop.
        let is_the_animations = |moment: &mut Moment| {
            moment.memory.backtrace().first().is_some_and(|it| is_animation_code(&it.location.file))
        };
        if !self.read.contains(&condition)
            && (condition != Condition::Terrain || is_the_animations(moment))
        {
            self.read.push(condition);
        }
    }
}
