//! The buttons that a walk holds, and the corners that it heads for.

use std::collections::VecDeque;

use crate::adapter::setup::PlayKeys;
use crate::player::{Buttons, Input, Motion, Player};
use crate::{Direction, Field, Vec3};

/// How long a page of dialogue stays up, once it is written.
const READING_FRAMES: u32 = 20;
/// How long the player pushes against an obstacle.
const PUSHING_FRAMES: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gamepad {
    runs: bool,
    pub(super) presses_ok: bool,
    /// The line records that were touched a frame ago, and those that have had their OK, as bits.
    touched: u32,
    greeted: u32,
    read_for: u32,
    held_ok: bool,
}

impl Gamepad {
    pub(super) fn new(keys: &PlayKeys) -> Self {
        Self { runs: keys.run, presses_ok: keys.presses_ok(), ..Self::default() }
    }

    /// The same, for a player who has just been put somewhere else.
    pub(super) fn afresh(self) -> Self {
        Self { touched: 0, greeted: 0, ..self }
    }

    /// The length of a step.
    pub(super) fn stride(&self, field: &Field) -> i32 {
        i32::from(field.script.scale()) * if self.runs { 8 } else { 2 } / 256
    }

    /// This frame's input. At a point, OK talks to whoever stands there or is in the way.
    pub(super) fn input(
        &mut self,
        field: &Field,
        player: &Player,
        heading: Option<Direction>,
        is_at_point: bool,
    ) -> Input {
        let greets = self.nears_a_line(player) || is_at_point;
        // Only a fresh press counts.
        self.held_ok = (self.has_read(player) || greets && self.presses_ok) && !self.held_ok;
        let keys = heading.map(|heading| Buttons::leading(heading, field.control));
        let runs = keys.filter(|_| self.runs).map(|_| Buttons::CANCEL);
        let held = [keys, runs, self.held_ok.then_some(Buttons::OK)].into_iter().flatten();
        Input::new(held.collect(), heading.map_or(Motion::Keys, Motion::Heading))
    }

    fn has_read(&mut self, player: &Player) -> bool {
        self.read_for = if player.awaits_ok() { self.read_for + 1 } else { 0 };
        self.read_for > 0 && self.read_for.is_multiple_of(READING_FRAMES)
    }

    /// True once for each zone that is entered, after the step from within it that arms the line.
    fn nears_a_line(&mut self, player: &Player) -> bool {
        let lines = player.lines().iter().rev();
        let touched =
            lines.fold(0, |bits, record| bits << 1 | u32::from(record.line.is_touching()));
        let armed = touched & std::mem::replace(&mut self.touched, touched);
        armed & !std::mem::replace(&mut self.greeted, armed) != 0
    }
}

/// The corners that are still to be walked to.
#[derive(Clone, Debug)]
pub(super) struct Path {
    corners: VecDeque<Vec3>,
    /// The least distance to the next corner so far, and the frames since it last fell.
    closest: Option<(i32, u32)>,
}

pub(super) enum Course {
    Head(Direction),
    Arrived,
    Blocked,
}

impl Path {
    pub(super) fn new(mut corners: Vec<Vec3>) -> Self {
        corners.dedup();
        Self { corners: corners.into(), closest: None }
    }

    /// What to do in this frame. A corner that cannot be reached is skipped, unless it is the last.
    pub(super) fn course(&mut self, position: Vec3, stride: i32) -> Course {
        while let Some(&corner) = self.corners.front() {
            let distance = (corner - position).floor_length();
            let no_nearer = self.closest.filter(|&(least, _)| least <= distance);
            let (least, idle) = no_nearer.map_or((distance, 0), |(least, idle)| (least, idle + 1));
            let is_stuck = idle > PUSHING_FRAMES;
            if distance > stride / 2 && !is_stuck {
                self.closest = Some((least, idle));
                return Course::Head(Direction::of(corner - position));
            } else if is_stuck && self.corners.len() == 1 && distance > stride {
                return Course::Blocked;
            }
            self.closest = None;
            self.corners.pop_front();
        }
        Course::Arrived
    }
}
