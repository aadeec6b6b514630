//! The six scripts of a line.

use serde::{Deserialize, Serialize};

use crate::Rules;

/// One of the six scripts that a line can raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// OK is pressed while facing the line.
    Ok = 1,
    /// A step is tried within the zone, and not away from the line.
    Move = 2,
    /// A step changes side. Editors call this one "Move" too.
    Cross = 3,
    /// Each frame within the zone.
    Go = 4,
    /// The zone is entered.
    #[serde(rename = "go_1x")]
    GoOnce = 5,
    /// The zone is left.
    GoAway = 6,
}

impl Slot {
    /// Slots 1 to 6.
    pub const ALL: [Self; 6] =
        [Self::Ok, Self::Move, Self::Cross, Self::Go, Self::GoOnce, Self::GoAway];

    /// The slot with this number in the entity's table.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// Its number in the entity's table.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// Its name in a script.
    pub const fn name(self) -> &'static str {
        ["ok", "move", "cross", "go", "go_1x", "go_away"][self as usize - 1]
    }

    /// Its name in a sentence.
    pub const fn title(self) -> &'static str {
        ["OK", "Move", "Cross", "Go", "Go 1x", "Go away"][self as usize - 1]
    }

    /// When the game raises it, to end the sentence "It is raised ...".
    pub(crate) const fn occasion(self) -> &'static str {
        match self {
            Self::Ok => "when OK is pressed after a step towards the line from within its zone",
            Self::Move => "by each step that is tried within the zone, and not away from the line",
            Self::Cross => "by a step within the zone that changes side",
            Self::Go => "in every frame within the zone",
            Self::GoOnce => "on entering the zone",
            Self::GoAway => "on leaving the zone",
        }
    }

    /// The order in which raised slots are offered. The first that has a script wins.
    pub const fn order(rules: Rules) -> [Self; 6] {
        use Slot::*;
        match rules {
            Rules::Pc | Rules::Psx => [Ok, Move, Cross, GoOnce, GoAway, Go],
            Rules::Documented => [GoOnce, Go, Move, Cross, Ok, GoAway],
        }
    }
}

/// A set of [`Slot`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Slots(u8);

impl Slots {
    pub(super) fn contains(self, slot: Slot) -> bool {
        self.0 & 1 << slot.number() != 0
    }

    pub(super) fn raise_if(&mut self, slot: Slot, raised: bool) {
        self.0 |= u8::from(raised) << slot.number();
    }
}
