//! Who stands where, who casts, and at whom.

use alloc::vec::Vec;
use core::{array, fmt};

use serde::{Deserialize, Serialize};
use vblank_core::{Point, Rect};

/// One of the two sides of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Four slots, on the right.
    #[default]
    Party,
    /// Eight slots, on the left.
    Enemy,
}

impl Side {
    /// How many slots it has.
    pub const fn slots(self) -> u8 {
        match self {
            Self::Party => 4,
            Self::Enemy => 8,
        }
    }

    /// The word that setups use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::Enemy => "enemy",
        }
    }
}

/// A place in a battle, occupied or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    /// Whose it is.
    pub side: Side,
    /// Counted from 0.
    #[serde(rename = "slot")]
    pub number: u8,
}

impl Slot {
    /// Party slot 0 to 3.
    pub const fn party(number: u8) -> Self {
        Self { side: Side::Party, number }
    }

    /// Enemy slot 0 to 7.
    pub const fn enemy(number: u8) -> Self {
        Self { side: Side::Enemy, number }
    }

    /// All twelve, enemies first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::enemy).chain((0..4).map(Self::party))
    }

    /// Its place in [`Slot::all`].
    pub(crate) const fn index(self) -> usize {
        (match self.side {
            Side::Enemy => self.number & 7,
            Side::Party => 8 + (self.number & 3),
        }) as usize
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side.name(), self.number)
    }
}

/// Someone in a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Combatant {
    /// Their box on the screen.
    pub bounds: Rect,
    /// Where effects aim.
    pub center: Point,
    /// Whether a party member stands in the back row.
    pub back_row: bool,
}

impl Combatant {
    /// Anyone in this box.
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, center: bounds.center(), back_row: false }
    }

    /// An enemy as the game measures it: its centre is rounded down to a whole tile.
    pub fn enemy(bounds: Rect) -> Self {
        let half = bounds.size().center();
        Self { center: bounds.corner() + Point::new(half.x & !7, half.y & !7), ..Self::new(bounds) }
    }

    /// A party member where the game puts that slot.
    pub fn member(slot: u8, back_row: bool) -> Self {
        let x = if back_row { 216 } else { 200 };
        Self { back_row, ..Self::new(Rect::new(x, 52 + 26 * i32::from(slot), 16, 24)) }
    }
}

/// The circumstances of an effect.
///
/// Effects work in the game's screen of 256 by 224 pixels, and some keep only the low byte of a
/// position. A host with a larger world should give boxes relative to a window of that size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Battle {
    /// Drawn as sprites, so screen effects leave them alone.
    pub party: [Option<Combatant>; 4],
    /// Drawn on one layer, which can shake, wave and ripple. Only enemies dissolve and sink.
    pub enemies: [Option<Combatant>; 8],
    /// Where paths start.
    pub caster: Slot,
    /// The side that is hit.
    pub target_side: Side,
    /// For each slot of that side, whether the attack reached it.
    pub targets: [bool; 8],
    /// Where the random numbers start in their table.
    pub random_index: u8,
    /// The battle's count of frames, which times a few things.
    pub frame_counter: u8,
    /// The top left corner of a summon that is on screen in place of the party.
    pub summon: Option<Point>,
    /// Whom each of Meteo's hits strikes, in order.
    pub strikes: Vec<Slot>,
    /// The sides have changed places. Only the picture is mirrored, not the player's state.
    pub back_attack: bool,
    /// The attack has the flag that special 2F tests.
    pub spirit: bool,
}

impl Battle {
    /// The caster in party slot 0, and the first eight targets in the enemy slots from 0 on.
    pub fn between(caster: Rect, targets: &[Rect]) -> Self {
        Self {
            party: [Some(Combatant::new(caster)), None, None, None],
            enemies: array::from_fn(|slot| targets.get(slot).copied().map(Combatant::new)),
            target_side: Side::Enemy,
            targets: array::from_fn(|slot| slot < targets.len()),
            ..Self::default()
        }
    }

    /// Whoever is in `slot`.
    pub fn combatant(&self, slot: Slot) -> Option<Combatant> {
        let side: &[_] = if slot.side == Side::Party { &self.party } else { &self.enemies };
        *side.get(usize::from(slot.number))?
    }

    /// What an effect finds in `slot`: the game has a box for an empty one too.
    pub(crate) fn place(&self, slot: Slot) -> Combatant {
        self.combatant(slot).unwrap_or_else(|| match slot.side {
            Side::Party => Combatant::member(slot.number, false),
            Side::Enemy => Combatant::default(),
        })
    }

    /// How many enemy slots lie to the right of this one.
    pub(crate) fn rank_from_right(&self, enemy: u8) -> u8 {
        let mut order: [u8; 8] = array::from_fn(|slot| slot as u8);
        let center = |slot| self.place(Slot::enemy(slot)).center.x;
        // The game's bubble sort swaps equals too, and the order of ties follows from that.
        for _pass in 0..16 {
            for at in 0..7 {
                if center(order[at]) >= center(order[at + 1]) {
                    order.swap(at, at + 1);
                }
            }
        }
        order.iter().rev().position(|&slot| slot == enemy).unwrap_or(0) as u8
    }
}
