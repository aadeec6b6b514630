//! Playing an effect through in a few different battles, to see what it does.

use alloc::vec;
use alloc::vec::Vec;

use vblank_core::Point;

use crate::battle::{Battle, Slot};
use crate::formation::Aim;
use crate::limits;
use crate::player::{Fault, Observer, Player};
use crate::program::Program;

/// An effect at the start of one battle.
pub(crate) struct Scenario {
    pub player: Player,
    /// How this battle differs from the effect's usual one, to end a sentence. Empty for that one.
    pub when: &'static str,
}

/// The effect's usual battle, and then the others that the game could play it in.
pub(crate) fn all(row: u16, aim: Aim, lead_in: bool, summon: Option<Point>) -> Vec<Scenario> {
    let battle = |aim| Battle { summon, ..Battle::sample(aim) };
    if lead_in {
        return vec![Scenario { player: Player::lead_in(row, battle(aim)), when: "" }];
    }
    let mut gap = battle(Aim::Enemy);
    gap.enemies.swap(0, 4);
    gap.aim_at(Aim::Enemy);
    let by_enemy = |aim| Battle { caster: Slot::enemy(0), ..battle(aim) };
    let battles = [
        (battle(aim), ""),
        (battle(Aim::Enemies), " when it hits four enemies"),
        (by_enemy(Aim::Member), " when an enemy casts it"),
        (by_enemy(Aim::Party), " when an enemy casts it on the whole party"),
        (gap, " when enemy slot 0 is empty"),
        (Battle { back_attack: true, spirit: true, ..battle(aim) }, " in a back attack"),
        (Battle { targets: [false; 8], ..battle(aim) }, " when it misses"),
    ];
    battles
        .into_iter()
        .map(|(battle, when)| Scenario { player: Player::new(row, battle), when })
        .collect()
}

/// Plays until the end, a fault, or [`limits::EFFECT_FRAMES`].
pub(crate) fn play(
    player: &mut Player,
    program: &Program,
    observe: Observer,
    mut each_frame: impl FnMut(&Player),
) -> Option<Fault> {
    let mut reads = 0;
    for _ in 0..limits::EFFECT_FRAMES {
        let ticked = player.tick_inspecting(program, &mut |executed, state| {
            reads += 1;
            observe(executed, state);
        });
        if ticked.is_err() {
            return ticked.err();
        }
        each_frame(player);
        if player.has_ended() || reads > limits::READS_IN_AN_EFFECT {
            break;
        }
    }
    None
}

impl Player {
    /// The frames from here to the last one, which may be a fault's. `None` if it does not end.
    pub fn frames_left(&self, program: &Program) -> Option<u32> {
        let (mut player, mut frames) = (self.clone(), 0);
        let fault = play(&mut player, program, &mut |_, _| {}, |_| frames += 1);
        (fault.is_some() || player.has_ended()).then_some(frames)
    }
}
