//! The battle in which effects play when nobody describes another.

use vblank_core::{Point, Rect};

use crate::battle::{Battle, Combatant, Side, Slot};

/// The boxes of the stand-in enemies, at the sizes in which they are drawn.
pub(crate) const ENEMIES: [Rect; 4] = [
    Rect::new(64, 56, 64, 64),
    Rect::new(24, 32, 32, 32),
    Rect::new(120, 120, 32, 32),
    Rect::new(24, 96, 48, 48),
];

/// Whom an effect is played on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aim {
    /// The first enemy.
    #[default]
    Enemy,
    /// Every enemy.
    Enemies,
    /// One party member.
    Member,
    /// The whole party.
    Party,
}

impl Aim {
    /// Each with the word that texts and flags use for it.
    pub const ALL: &[(&str, Self)] = &[
        ("enemy", Self::Enemy),
        ("enemies", Self::Enemies),
        ("member", Self::Member),
        ("party", Self::Party),
    ];
}

impl Battle {
    /// Where the stand-in summon appears.
    pub const SUMMON_PLACE: Point = Point::new(176, 56);

    /// Four party members against four enemies, with member 1 casting.
    pub fn sample(aim: Aim) -> Self {
        let mut battle = Self {
            party: core::array::from_fn(|slot| Some(Combatant::member(slot as u8, slot % 2 == 1))),
            enemies: core::array::from_fn(|slot| ENEMIES.get(slot).copied().map(Combatant::enemy)),
            caster: Slot::party(1),
            ..Self::default()
        };
        battle.aim_at(aim);
        battle
    }

    /// Chooses the targets among those who are present.
    pub fn aim_at(&mut self, aim: Aim) {
        let (side, most) = match aim {
            Aim::Enemy => (Side::Enemy, 1),
            Aim::Enemies => (Side::Enemy, 8),
            Aim::Member => (Side::Party, 1),
            Aim::Party => (Side::Party, 4),
        };
        let mut targets = [false; 8];
        let present =
            Slot::all().filter(|&slot| slot.side == side && self.combatant(slot).is_some());
        present.take(most).for_each(|slot| targets[usize::from(slot.number)] = true);
        (self.target_side, self.targets) = (side, targets);
    }
}
