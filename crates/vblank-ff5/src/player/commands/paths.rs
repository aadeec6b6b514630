//! Laying a straight path, and following it.

use super::{Flow, MoteContext};
use crate::battle::Side;
use crate::format::Small;
use crate::player::mote::Position;

/// The end of the path from which a mover measures.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Start,
    End,
}

impl MoteContext<'_> {
    pub(super) fn stand_on_path(&mut self, origin: Origin) {
        let (tables, mote) = (self.tables(), self.mote());
        let origin = match origin {
            Origin::Start => mote.path.from,
            Origin::End => mote.path.to,
        };
        mote.position = origin.moved(tables.polar(mote.path.angle, mote.path.travelled));
    }

    fn aim(&mut self, from: Position, to: Position) {
        let (tables, path) = (self.tables(), &mut self.mote().path);
        (path.angle, path.remaining) = tables.aim(from.low_bytes(), to.low_bytes());
    }

    /// Lays a path that the `leave` commands follow: they measure from its `to`.
    fn set_out(&mut self, from: Position, to: Position) {
        self.aim(from, to);
        let path = &mut self.mote().path;
        (path.to, path.travelled) = (from, 0);
        self.stand_on_path(Origin::End);
    }

    /// The caster's end of the path, which loses its high bytes.
    fn start_on_screen(&mut self) -> Position {
        let path = &mut self.mote().path;
        path.from = Position::from_bytes(path.from.low_bytes());
        path.from
    }

    pub(super) fn path_start(&mut self) {
        self.mote().rest_here();
        self.stand_on_path(Origin::Start);
    }

    pub(super) fn path_reverse(&mut self) {
        let path = self.mote().path;
        self.set_out(path.to, path.from);
    }

    pub(super) fn path_to_target(&mut self) {
        let mote = *self.mote();
        self.set_out(mote.position, mote.path.to);
    }

    pub(super) fn path_to_ground(&mut self) {
        let path = &mut self.mote().path;
        path.from = path.from.moved_in_page([40, 3]);
        let (from, ground) = (path.from, path.to.y);
        self.set_out(from, Position { x: from.x.wrapping_add(16), y: ground });
    }

    pub(super) fn path_from_here(&mut self) {
        let mote = *self.mote();
        self.aim(mote.position, mote.path.to);
        let path = &mut self.mote().path;
        (path.from, path.to) = (path.from.with_low_bytes(mote.position.low_bytes()), mote.position);
        self.stand_on_path(Origin::Start);
    }

    pub(super) fn path_to_edge(&mut self) {
        let goals = match self.state.attack.caster.side {
            Side::Party => Small::GoalsOfParty,
            Side::Enemy => Small::GoalsOfEnemy,
        };
        let goal = [0, 8].map(|list| self.tables().small(goals, list + self.index_in_half()));
        let from = self.start_on_screen();
        self.aim(from, Position::from_bytes(goal));
        (self.mote().offset[0], self.mote().path.travelled) = (0, 0);
        self.stand_on_path(Origin::Start);
        self.mote().take_step();
        self.bob(8);
        self.mote().picture = self.index_in_half();
    }

    pub(super) fn path_to_far_edge(&mut self) {
        let x = if self.mote().target.side == Side::Enemy { 0 } else { 255 };
        let goal = Position::from_bytes([x, (self.random() & 127) + 24]);
        let from = self.start_on_screen();
        self.aim(from, goal);
        let mote = self.mote();
        (mote.position, mote.offset, mote.path.travelled) = (goal, [0; 2], 2);
    }

    pub(super) fn bob(&mut self, pace: u8) {
        let (tables, mote) = (self.tables(), self.mote());
        let height = tables.half_sine(pace.wrapping_mul(mote.step), 16);
        mote.offset[1] = height.wrapping_add(mote.rest_height as i8);
    }

    /// Moves on, unless that would pass the goal: the mote then stays where it was, short of it.
    pub(super) fn follow(&mut self, origin: Origin, pixels: u8) -> bool {
        let moved = self.mote().path.advance(pixels);
        if moved {
            self.stand_on_path(origin);
        }
        moved
    }

    pub(super) fn follow_animating(
        &mut self,
        origin: Origin,
        pixels: u8,
        picture: fn(u8) -> u8,
    ) -> Flow {
        let moved = self.follow(origin, pixels);
        let mote = self.mote();
        mote.picture = if moved { picture(mote.take_step()) } else { 0 };
        Flow::again_if(moved)
    }

    pub(super) fn follow_bobbing(&mut self, pixels: u8, pace: u8) -> bool {
        let moved = self.follow(Origin::Start, pixels);
        if moved {
            self.mote().take_step();
            self.bob(pace);
        }
        moved
    }

    pub(super) fn leave_growing(&mut self) -> Flow {
        let moved = self.follow(Origin::End, 2);
        let mote = self.mote();
        if !moved {
            mote.picture = 0;
        } else if !mote.take_step().is_multiple_of(4) && mote.picture != 4 {
            mote.picture = mote.picture.wrapping_add(1);
        }
        Flow::again_if(moved)
    }

    pub(super) fn float_numbered(&mut self) -> Flow {
        let moved = self.follow_bobbing(4, 8);
        if moved {
            self.mote().picture = self.index_in_half();
        }
        Flow::again_if(moved)
    }

    pub(super) fn tumble(&mut self) -> Flow {
        let moved = self.follow_bobbing(12, 8);
        if moved {
            self.mote().picture = self.random() & 3;
        }
        Flow::again_if(moved)
    }

    pub(super) fn sparkle_start(&mut self) {
        self.mote().scratch.heading = 0;
        self.path_start();
    }

    /// C1/D217 sets a picture from the count and then clears it, so the picture never changes.
    pub(super) fn sparkle(&mut self) -> Flow {
        self.mote().picture = 0;
        let moved = self.follow_bobbing(8, 32);
        if moved {
            let count = &mut self.mote().scratch.heading;
            *count = if *count == 2 { 0 } else { count.wrapping_add(1) };
        }
        Flow::again_if(moved)
    }

    pub(super) fn whirl_start(&mut self) {
        self.path_start();
        self.oscillator(16 + self.index_in_half()).radius = [48; 2];
        self.turn_whirl();
    }

    pub(super) fn whirl(&mut self) -> Flow {
        let size = (self.mote().path.remaining as u16 >> 5).min(3) as u8;
        self.oscillator(16 + self.index_in_half()).radius = [24 + 8 * size; 2];
        let moved = self.follow(Origin::Start, 2);
        if moved {
            self.turn_whirl();
        }
        self.mote().picture = if moved { size } else { 0 };
        Flow::again_if(moved)
    }

    fn turn_whirl(&mut self) {
        let oscillator = 16 + self.index_in_half();
        self.oscillator(oscillator).spin(12);
        self.mote().offset = self.point_of(oscillator);
        // C1/CF56 works this out in the byte where the loop counts finished motes.
        self.state.finished = self.mote().offset[0] as u8;
    }
}
