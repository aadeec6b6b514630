//! The circumstances of a run, as a setup file gives them.

use serde::{Deserialize, Serialize};

use super::values::{Assignment, Button, OneOrMore, Party, Spot};
use crate::{Direction, Rules, Vec3};

/// The keys of a setup file. Without `player`, `input`, `from`, `to` or `cross`, the player walks
/// across every line in turn.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub(super) rules: RulesChoice,
    pub(super) party: Option<Party>,
    pub(super) vars: Vec<Assignment>,
    pub(super) player: Option<Placement>,
    pub(super) input: Option<Vec<Stretch>>,
    pub(super) from: Option<Spot>,
    pub(super) to: OneOrMore<Spot>,
    pub(super) cross: OneOrMore<String>,
    pub(super) run: bool,
    pub(super) ok: Option<bool>,
    pub(super) lines: Vec<MovedLine>,
    magnify: Option<std::num::NonZeroU8>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RulesChoice {
    #[default]
    Game,
    Documented,
    Pc,
    Psx,
}

impl RulesChoice {
    pub(super) fn or(self, of_the_file: Rules) -> Rules {
        match self {
            Self::Game => of_the_file,
            Self::Documented => Rules::Documented,
            Self::Pc => Rules::Pc,
            Self::Psx => Rules::Psx,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Placement {
    pub(super) position: Option<Spot>,
    pub(super) facing: Option<Direction>,
    pub(super) triangle: Option<u16>,
}

/// Some frames of the same input.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Stretch {
    pub(super) repeat: Option<u32>,
    pub(super) buttons: Vec<Button>,
    pub(super) step: Option<[i16; 3]>,
    pub(super) facing: Option<Direction>,
    pub(super) blocked: bool,
    #[serde(deserialize_with = "Assignment::from_object")]
    pub(super) set: Vec<Assignment>,
}

/// New ends for a LINE, to try without editing the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MovedLine {
    /// The entity that runs the LINE.
    pub entity: String,
    /// Which of its LINEs, from 0.
    #[serde(default)]
    pub index: usize,
    a: [i16; 3],
    b: [i16; 3],
}

impl MovedLine {
    /// Gives an entity's LINE number `index` these ends.
    pub fn new(entity: &str, index: usize, a: Vec3, b: Vec3) -> Self {
        Self { entity: entity.to_owned(), index, a: a.words(), b: b.words() }
    }

    pub(super) fn ends(&self) -> crate::Segment {
        crate::Segment { a: self.a.map(i32::from).into(), b: self.b.map(i32::from).into() }
    }
}

impl Setup {
    /// How many times closer than the whole floor a map of the run should be.
    pub fn magnification(&self) -> u8 {
        self.magnify.map_or(1, u8::from)
    }

    /// The lines that it moves.
    pub fn moved_lines(&self) -> &[MovedLine] {
        &self.lines
    }

    /// Whether it leaves the walk unsaid, so that the player crosses every line.
    pub fn is_tour(&self) -> bool {
        self.player.is_none()
            && self.input.is_none()
            && self.from.is_none()
            && self.to.0.is_empty()
            && self.cross.0.is_empty()
    }
}
