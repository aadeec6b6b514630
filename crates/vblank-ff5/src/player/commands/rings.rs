//! Bursts, rings, implosions and orbits: an oscillator sets the mote's offset.

use super::{Flow, MoteContext};
use crate::format::Small;

/// The pictures of a spiral are drawn about a point this far from their middle.
const SPIRAL_CENTER: [i8; 2] = [-5, -8];

impl MoteContext<'_> {
    fn stand_on_ring(&mut self, number: u8, phase: u8, radius: [u8; 2], speed: i8) {
        let oscillator = self.oscillator(number);
        oscillator.face(phase);
        (oscillator.radius, oscillator.speed) = (radius, speed);
        (self.mote().offset, self.mote().picture) = (self.point_of(number), 0);
    }

    /// Each mote takes the spoke an eighth of a turn on from the one before.
    pub(super) fn stand_on_spoke(&mut self, radius: [u8; 2], speed: i8) {
        self.stand_on_ring(self.index_in_half(), self.index.wrapping_mul(32), radius, speed);
    }

    /// Stands where the oscillator is, and then turns it.
    pub(super) fn go_round(&mut self, oscillator: u8, turn: i8) {
        self.mote().offset = self.point_of(oscillator);
        self.oscillator(oscillator).spin(turn);
    }

    pub(super) fn burst_start(&mut self) {
        let before = *self.mote();
        self.stand_on_spoke([0; 2], 1);
        *self.mote() = before;
    }

    pub(super) fn burst(&mut self) -> Flow {
        let Some((point, radius)) = self.widen(0) else { return Flow::Next };
        (self.mote().offset, self.mote().picture) = (point, radius >> 3);
        self.add_to_offset([0, -8]);
        Flow::Again
    }

    pub(super) fn spiral_start(&mut self) {
        self.stand_on_spoke([4; 2], 2);
        self.add_to_offset(SPIRAL_CENTER);
    }

    pub(super) fn spiral(&mut self) -> Flow {
        let Some((point, radius)) = self.widen(-4) else { return Flow::Next };
        let mote = self.mote();
        mote.picture += u8::from(radius % 8 == 0 && mote.picture & 3 != 3);
        mote.offset = point;
        self.add_to_offset(SPIRAL_CENTER);
        Flow::Again
    }

    /// The point before the step and the radius after it, until that is 32.
    fn widen(&mut self, turn: i8) -> Option<([i8; 2], u8)> {
        let point = self.point_of(self.index_in_half());
        let oscillator = self.oscillator(self.index_in_half());
        oscillator.spin(turn);
        oscillator.grow();
        let radius = oscillator.radius[1];
        if radius >= 32 {
            self.mote().picture = 0;
        }
        (radius < 32).then_some((point, radius))
    }

    pub(super) fn ring_start(&mut self) {
        let picture = self.mote().picture;
        self.stand_on_spoke([24, 8], 32);
        self.mote().picture = picture;
    }

    /// The oscillator's speed counts the steps that are left.
    pub(super) fn ring(&mut self) -> Flow {
        let point = self.point_of(self.index_in_half());
        let oscillator = self.oscillator(self.index_in_half());
        oscillator.spin(4);
        oscillator.speed = oscillator.speed.wrapping_sub(1);
        let (goes_on, twinkle) = (oscillator.speed != 0, oscillator.phase[1] >> 3 & 1);
        let mote = self.mote();
        mote.picture = 0;
        if goes_on {
            (mote.offset, mote.picture) = (point, twinkle + if point[1] < 0 { 2 } else { 0 });
        }
        Flow::again_if(goes_on)
    }

    pub(super) fn crown(&mut self) {
        self.stand_on_ring(
            self.index_in_half(),
            self.own(Small::CrownPhase).wrapping_sub(64),
            [24, 8],
            2,
        );
    }

    pub(super) fn implode_start(&mut self) {
        let phase = self.random();
        self.stand_on_ring(self.index_in_half(), phase, [112; 2], -4);
    }

    pub(super) fn explode_start(&mut self) {
        self.stand_on_spoke([16; 2], 16);
        self.mote().picture = 7;
    }

    pub(super) fn move_radially(&mut self, last_radius: u8, turn: i8) -> Flow {
        let point = self.point_of(self.index_in_half());
        self.mote().picture = 0;
        let oscillator = self.oscillator(self.index_in_half());
        oscillator.spin(turn);
        if oscillator.radius[0] == last_radius {
            return Flow::Next;
        }
        oscillator.grow();
        let picture = 7 - (oscillator.radius[0] >> 3).min(7);
        (self.mote().offset, self.mote().picture) = (point, picture);
        Flow::Again
    }

    /// Circles use every second oscillator.
    pub(super) fn circle_start(&mut self, phase: u8) {
        self.stand_on_ring(2 * self.index, phase, [24; 2], 16);
    }

    pub(super) fn circle(&mut self) -> Flow {
        let point = self.point_of(2 * self.index);
        let slows = self.mote().take_step().is_multiple_of(4);
        let oscillator = self.oscillator(2 * self.index);
        oscillator.spin(oscillator.speed);
        oscillator.speed = oscillator.speed.wrapping_sub(slows.into());
        if slows && oscillator.speed < 0 {
            return Flow::Next;
        }
        self.mote().offset = point;
        Flow::Again
    }

    pub(super) fn ellipse(&mut self, operand: u8) {
        let number = self.index_in_half();
        if operand == 0 {
            let (phase, speed) = (self.random(), self.oscillator(number).speed);
            return self.stand_on_ring(number, phase, [96, 48], speed);
        }
        self.go_round(number, 8);
        self.mote().picture = self.mote().picture.wrapping_add(1) & 1;
        if operand == 2 {
            for (radius, restart) in self.oscillator(number).radius.iter_mut().zip([64, 32]) {
                *radius = if *radius == 0 { restart } else { *radius }.wrapping_sub(2);
            }
        }
    }

    pub(super) fn halo_start(&mut self) {
        let inner = self.index >= 16;
        let oscillator = self.oscillator(self.index);
        (oscillator.radius, oscillator.speed) = if inner { ([64, 0], -16) } else { ([88, 32], 16) };
        *self.halo_opening() = inner.into();
        self.halo();
    }

    pub(super) fn halo(&mut self) {
        let opening = *self.halo_opening() != 0;
        let height = &mut self.oscillator(self.index).radius[1];
        *height = height.wrapping_add_signed(if opening { 4 } else { -4 });
        if *height == if opening { 32 } else { 0 } {
            *self.halo_opening() = (!opening).into();
        }
        let speed = self.oscillator(self.index).speed;
        self.go_round(self.index, speed);
        let width = &mut self.oscillator(self.index).radius[0];
        *width = width.wrapping_sub(1);
    }

    /// C1/D15A keeps this flag in a radius of another oscillator.
    fn halo_opening(&mut self) -> &mut u8 {
        &mut self.oscillator(32 + self.index).radius[1]
    }

    pub(super) fn orbit_start(&mut self) {
        if self.index_in_half() == 0 {
            self.state.screen.scroll.slide = Some(0);
        }
        self.oscillator(self.index).speed = 4 + (self.random() & 7) as i8;
        self.turn_orbit();
    }

    pub(super) fn orbit(&mut self) -> Flow {
        self.turn_orbit();
        let sliding = self.state.screen.scroll.slide.is_some();
        if sliding {
            self.state.screen.tint.start_white_flash();
        }
        Flow::again_if(sliding)
    }

    fn turn_orbit(&mut self) {
        let oscillator = self.oscillator(self.index);
        let ([x, y], speed) = (oscillator.phase, oscillator.speed as u8);
        oscillator.phase = [x.wrapping_add(speed), y.wrapping_sub(speed)];
        let sixteenth = oscillator.phase[0] >> 4;
        self.mote().offset = self.point_of(self.index);
        self.mote().picture = self.tables().small(Small::OrbitPicture, sixteenth);
        self.mote().under_enemies = self.tables().small(Small::OrbitUnder, sixteenth) != 0;
    }
}
