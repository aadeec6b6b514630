//! Motes that steer, and motes that line up into a jet or a beam.

use vblank_core::Angle;

use super::paths::Origin;
use super::{Flow, MoteContext};
use crate::player::mote::Position;

/// A missile this close to its target has arrived.
const ARRIVAL: i16 = 12;

impl MoteContext<'_> {
    pub(super) fn missile_start(&mut self) {
        let spread = (self.random() & 15).wrapping_sub(136);
        let heading = self.mote().path.angle.0.wrapping_add(spread);
        self.launch_lead(heading, 16);
    }

    pub(super) fn missile_start_here(&mut self) {
        let here = self.mote().position;
        self.mote().path.to = here;
        self.state.motes[1..8].iter_mut().for_each(|mote| mote.path.to = here);
        self.launch_lead(32, 6);
    }

    fn launch_lead(&mut self, heading: u8, turn_rate: u8) {
        self.state.turn_rate = turn_rate;
        self.mote().path.angle = Angle(heading);
        self.state.motes[1..8].iter_mut().for_each(|mote| mote.path.angle = Angle(heading));
        self.launch(false);
    }

    pub(super) fn trail_start(&mut self) {
        self.launch(true);
    }

    fn launch(&mut self, trailing: bool) {
        let mote = self.mote();
        (mote.position, mote.path.travelled) = (mote.path.from, 8);
        (mote.scratch.heading, mote.scratch.sway_center) = (mote.path.angle.0, trailing.into());
    }

    pub(super) fn home(&mut self) -> Flow {
        let (tables, turn_rate, mote) = (self.tables(), self.state.turn_rate, self.mote());
        let target = mote.path.to;
        mote.path.from = mote.position;
        let (Angle(wanted), distance) = tables.aim(mote.position.low_bytes(), target.low_bytes());
        if target != Position::from_bytes(target.low_bytes()) {
            mote.picture = 0;
            return Flow::Next;
        }
        let heading = mote.scratch.heading;
        let heading = match wanted.wrapping_sub(heading) {
            error @ ..0x80 => heading.wrapping_add(error.min(turn_rate)),
            error => heading.wrapping_sub((!error).min(turn_rate)),
        };
        (mote.scratch.heading, mote.path.angle) = (heading, Angle(heading));
        if distance < ARRIVAL {
            mote.picture = 0;
            return Flow::Next;
        }
        if mote.scratch.sway_center == 0 {
            mote.picture = heading.wrapping_add(16) >> 5;
        }
        self.stand_on_path(Origin::Start);
        Flow::Again
    }

    pub(super) fn home_spinning(&mut self) -> Flow {
        let flow = self.home();
        self.mote().picture = self.mote().take_step() >> 2 & 3;
        flow
    }

    pub(super) fn jet_start(&mut self) {
        self.mote().step = self.random();
        self.flow_outwards();
        self.mote().scratch.sway_center = self.mote().path.angle.0;
        self.sway();
        self.path_start();
    }

    pub(super) fn jet(&mut self) {
        self.stand_on_path(Origin::Start);
        self.sway();
        self.flow_outwards();
    }

    fn flow_outwards(&mut self) {
        let mote = self.mote();
        mote.step = mote.step.wrapping_add(6);
        mote.path.travelled = (mote.step & 15).wrapping_add(mote.scratch.link.wrapping_mul(16));
    }

    fn sway(&mut self) {
        let (tables, mote) = (self.tables(), self.mote());
        let jet = &mut mote.scratch;
        jet.sway_phase = jet.sway_phase.wrapping_add(8);
        let swing = tables.half_sine(jet.link.wrapping_mul(8).wrapping_add(jet.sway_phase), 8);
        mote.path.angle = Angle(jet.sway_center.wrapping_add_signed(swing));
        mote.picture = (jet.link & 15) >> 1;
    }

    pub(super) fn beam_start(&mut self) {
        self.next_of_six_pictures();
        self.path_start();
    }

    pub(super) fn beam(&mut self) {
        let travelled = &mut self.mote().path.travelled;
        if *travelled != 252 {
            *travelled = travelled.wrapping_add(12);
        }
        self.next_of_six_pictures();
        self.stand_on_path(Origin::Start);
    }

    fn next_of_six_pictures(&mut self) {
        let mote = self.mote();
        mote.picture = mote.scratch.link;
        mote.scratch.link = if mote.picture == 5 { 0 } else { mote.picture.wrapping_add(1) };
    }
}
