//! A model on the floor.

use super::Buttons;
use super::tween::Tween;
use crate::field::Wall;
use crate::line::Walker;
use crate::{Direction, Vec3};

/// Positions have this many bits below the unit.
pub(super) const FRACTION_BITS: u32 = 12;

/// A model while the field runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Body {
    /// The entity whose scripts it raises. A model that no CHAR took has entity 0.
    pub entity: u8,
    /// The triangle that it stands on.
    pub triangle: u16,
    /// The way it looks.
    pub facing: Direction,
    /// How close others can come, and for the player how far lines reach.
    pub radius: u16,
    /// How far away it can be talked to.
    pub talk_range: u16,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether the player bumps into it.
    pub solid: bool,
    /// Whether OK talks to it.
    pub talkable: bool,
    pub(super) fine_position: Vec3,
    pub(super) heading: Direction,
    /// In 256ths of a unit a frame.
    pub(super) speed: u16,
    pub(super) facing_fixed: bool,
    pub(super) talked_to: bool,
    pub(super) bumped: bool,
    pub(super) scripted: Option<ScriptedMove>,
    pub(super) turn: Tween<1>,
    /// How far from its position OFST has it drawn.
    pub offset: Vec3,
    pub(super) offset_change: Tween<3>,
    /// What its last step had to turn aside from, or was stopped by.
    pub(crate) obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Obstacle {
    Wall(Wall),
    /// The solid model with this index.
    Model(u8),
}

/// A move, jump or ladder. It lasts until its opcode finds it done, or its entity is pre-empted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScriptedMove {
    pub(super) fine_goal: Vec3,
    pub(super) kind: MoveKind,
    pub(super) is_done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum MoveKind {
    /// Towards a point, or towards a model of this radius.
    Walk {
        target_radius: u16,
    },
    Jump(Flight),
    /// The keys are those that lead on and back.
    Ladder(Flight, [Buttons; 2]),
}

/// A way that ignores walls and models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Flight {
    /// `None` until its first frame.
    pub(super) fine_start: Option<Vec3>,
    pub(super) steps: u16,
    pub(super) step: u16,
    /// The triangle at its far end.
    pub(super) triangle: u16,
}

impl Flight {
    pub(super) fn new(triangle: u16, steps: u16) -> Self {
        Self { fine_start: None, steps, step: 0, triangle }
    }
}

impl Body {
    pub(super) fn new(scale: u16) -> Self {
        let scaled = |size: u32| (u32::from(scale) * size / 512) as u16;
        Self {
            entity: 0,
            triangle: 0,
            facing: Direction(0),
            radius: scaled(30),
            talk_range: scaled(80),
            visible: false,
            solid: true,
            talkable: true,
            fine_position: Vec3::default(),
            heading: Direction(0),
            speed: scaled(1024),
            facing_fixed: false,
            talked_to: false,
            bumped: false,
            scripted: None,
            turn: Tween::IDLE,
            offset: Vec3::default(),
            offset_change: Tween::IDLE,
            obstacle: None,
        }
    }

    /// Where it stands, in whole units.
    pub fn position(&self) -> Vec3 {
        self.fine_position.map(|n| n >> FRACTION_BITS)
    }

    /// Where a script is moving it to.
    pub fn goal(&self) -> Option<Vec3> {
        self.scripted.map(|scripted| scripted.fine_goal.map(|n| n >> FRACTION_BITS))
    }

    /// The key that leads on along the ladder that it is on.
    pub(crate) fn ladder_key(&self) -> Option<Buttons> {
        match self.scripted?.kind {
            MoveKind::Ladder(_, [forward, _]) => Some(forward),
            _ => None,
        }
    }

    /// Whether a script has it walking over the floor.
    pub(crate) fn is_walking(&self) -> bool {
        self.scripted.is_some_and(|it| matches!(it.kind, MoveKind::Walk { .. }))
    }

    pub(super) fn place(&mut self, position: Vec3) {
        self.fine_position = position.map(|n| n << FRACTION_BITS);
    }

    pub(super) fn set_present(&mut self, present: bool) {
        (self.visible, self.solid, self.talkable) = (present, present, present);
    }

    pub(super) fn face_heading(&mut self) {
        if !self.facing_fixed {
            self.facing = self.heading;
        }
    }

    pub(super) fn walker(&self) -> Walker {
        Walker { position: self.position(), heading: self.heading, radius: self.radius.into() }
    }
}
