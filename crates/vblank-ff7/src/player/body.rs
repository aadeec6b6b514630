//! A model on the floor.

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
}

/// A scripted move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScriptedMove {
    pub(super) goal: Vec3,
    pub(super) gait: Gait,
    pub(super) arrived: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gait {
    /// Over the floor at the model's speed, until within `reach` of the goal.
    Walk { reach: u16, turns: bool },
    /// Through the air, to land on `triangle`.
    Leap { frames_left: u16, triangle: Option<u16> },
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
        }
    }

    /// Where it stands, in whole units.
    pub fn position(&self) -> Vec3 {
        self.fine_position.map(|n| n >> FRACTION_BITS)
    }

    /// Where a script is moving it to.
    pub fn goal(&self) -> Option<Vec3> {
        self.scripted.map(|scripted| scripted.goal)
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
