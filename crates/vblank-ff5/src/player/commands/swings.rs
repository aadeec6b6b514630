//! Moves that go to and fro along one axis. Most use only the x half of an oscillator.

use super::MoteContext;
use crate::format::Small;
use crate::player::mote::Position;

impl MoteContext<'_> {
    fn set_swing(&mut self, oscillator: u8, radius: u8, phase: u8) {
        let oscillator = self.oscillator(oscillator);
        (oscillator.radius[0], oscillator.phase[0]) = (radius, phase);
    }

    pub(super) fn start_swinging(&mut self, oscillator: u8, radius: u8, phase: u8, at: [u8; 2]) {
        self.set_swing(oscillator, radius, phase);
        self.mote().position = Position::from_bytes(at);
    }

    pub(super) fn swing_sideways(&mut self, oscillator: u8, turn: i8) {
        self.oscillator(oscillator).spin(turn);
        self.mote().offset[0] = self.point_of(oscillator)[0];
    }

    pub(super) fn whirlwind_start(&mut self, x: u8) {
        let (radius, phase) = (self.own(Small::WhirlwindRadius), self.own(Small::WhirlwindPhase));
        self.start_swinging(self.index_in_half(), radius, phase, [x, self.own(Small::WhirlwindY)]);
    }

    pub(super) fn drift_start(&mut self) {
        let (pair, phase) = (self.index_in_half() / 2, self.random());
        let at = [Small::DriftX, Small::DriftY].map(|table| self.tables().small(table, pair));
        self.start_swinging(pair, 8, phase, at);
    }

    pub(super) fn hop_start(&mut self) {
        let (number, drift) = (self.index_in_half(), self.own(Small::HopDrift));
        self.set_swing(number, self.own(Small::HopHeight), 0);
        let mote = self.mote();
        (mote.reach, mote.target.number, mote.offset) = (drift, number, [0; 2]);
    }

    pub(super) fn hop(&mut self) {
        let phase = &mut self.oscillator(self.index_in_half()).phase[0];
        *phase = phase.wrapping_add(8) | 128;
        let (height, mote) = (self.point_of(self.index_in_half())[0], self.mote());
        mote.offset = [mote.offset[0].wrapping_add(mote.reach as i8), height];
    }

    pub(super) fn swing_start(&mut self) {
        let mote = self.mote();
        (mote.reach, mote.swing_phase, mote.path.from) = (32, 128, mote.position);
        self.swing();
    }

    pub(super) fn swing(&mut self) {
        let (tables, mote) = (self.tables(), self.mote());
        mote.position.x =
            mote.path.from.x.wrapping_add(tables.whole_sine(mote.swing_phase, mote.reach));
        mote.swing_phase = mote.swing_phase.wrapping_add(2);
        mote.picture = if mote.swing_phase.wrapping_add(64) < 128 { 2 } else { 0 };
    }

    pub(super) fn flank(&mut self, start: bool) {
        let number = self.index_in_half();
        if start {
            self.set_swing(number, 64, self.own(Small::FlankPhase));
            if number == 5 || number == 7 {
                self.mote().under_enemies = true;
            }
        }
        let (tables, oscillator) = (self.tables(), self.oscillator(number));
        let phase = oscillator.phase[0].wrapping_add(4) & 127 | if number >= 4 { 128 } else { 0 };
        oscillator.phase[0] = phase;
        self.mote().offset[0] =
            tables.half_sine(phase.wrapping_add(64), oscillator.radius[0].wrapping_mul(2));
    }

    pub(super) fn flutter(&mut self, start: bool) {
        let number = self.index_in_half();
        if start {
            let phase = self.random();
            self.set_swing(number, 0, phase);
        }
        let (radius, phase) = (self.oscillator(number).radius[0], self.oscillator(number).phase[0]);
        self.set_swing(
            number,
            if radius < 128 { radius + 4 } else { radius },
            phase.wrapping_add(16),
        );
        self.mote().offset[1] = self.point_of(number)[0];
        self.mote().picture = self.random() & 3;
    }
}
