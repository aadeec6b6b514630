//! What an effect has done to those in the battle.

use core::array;

use serde::{Deserialize, Serialize};
use vblank_core::Point;

use crate::battle::{Battle, Side, Slot};

/// How a combatant looks now. The default is someone who is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// False once they are hidden, dissolved or wholly sunk.
    pub visible: bool,
    /// Drawn in the mask palette.
    pub masked: bool,
    /// Turned to face the other way.
    pub flipped: bool,
    /// Pixels by which they have gone into the ground.
    pub sunk: u8,
    /// How far they are from their place.
    pub displacement: Point,
}

/// A summon, which is on screen in place of the party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summon {
    /// Whether it is drawn.
    pub visible: bool,
    /// Its top left corner.
    pub position: Point,
    /// Whether it trails after-images.
    pub ghosts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub pixels_left: u8,
    pub leftwards: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Figures {
    /// In the order of [`Slot::all`]. An enemy that is not visible is dead.
    looks: [Look; 12],
    pub walks: [Walk; 4],
    pub summon: Summon,
    /// From the summon's entrance until the party is back.
    pub party_away: bool,
    /// How white the enemies are drawn, 0 to 31.
    pub whiteness: u8,
    /// The whiteness that `whiten` will set next.
    pub next_whiteness: u8,
}

impl Figures {
    pub(crate) fn new(battle: &Battle) -> Self {
        let mut present = Slot::all().map(|slot| battle.combatant(slot).is_some());
        Self {
            looks: array::from_fn(|_| Look {
                visible: present.next() == Some(true),
                ..Look::default()
            }),
            walks: Default::default(),
            summon: Summon {
                visible: battle.summon.is_some(),
                position: battle.summon.unwrap_or_default(),
                ghosts: false,
            },
            party_away: battle.summon.is_some(),
            whiteness: 0,
            next_whiteness: 0,
        }
    }

    pub(crate) fn look(&self, slot: Slot) -> Look {
        let look = self.looks[slot.index()];
        Look { visible: look.visible && !(slot.side == Side::Party && self.party_away), ..look }
    }

    pub(crate) fn get(&mut self, slot: Slot) -> &mut Look {
        &mut self.looks[slot.index()]
    }

    pub(crate) fn enemies(&mut self) -> &mut [Look] {
        &mut self.looks[..8]
    }

    pub(crate) fn party(&mut self) -> &mut [Look] {
        &mut self.looks[8..]
    }

    /// The game draws the enemy layer anew, which loses every enemy's mask.
    pub(crate) fn redraw_enemies(&mut self) {
        self.enemies().iter_mut().for_each(|enemy| enemy.masked = false);
        if self.next_whiteness == 0 {
            self.whiteness = 0;
        }
    }

    pub(crate) fn anyone_walking(&self) -> bool {
        self.walks.iter().any(|walk| walk.pixels_left > 0)
    }

    pub(crate) fn walk(&mut self) {
        for (walk, look) in self.walks.iter_mut().zip(&mut self.looks[8..]) {
            if walk.pixels_left > 0 {
                walk.pixels_left = walk.pixels_left.saturating_sub(2);
                let stride = Point::new(if walk.leftwards { -2 } else { 2 }, 0);
                look.displacement = look.displacement + stride;
            }
        }
    }
}
