//! Where a mote stands, and how it is drawn there.

use super::{Flow, MoteContext};
use crate::battle::Side;
use crate::format::Small;
use crate::player::fault::Cause;
use crate::player::mote::Position;

impl MoteContext<'_> {
    pub(super) fn shift(&mut self, by: [i16; 2]) {
        let mote = self.mote();
        mote.position = mote.position.moved(by);
        mote.rest_here();
    }

    pub(super) fn step_aside(&mut self) {
        if self.index_in_half() != 0 {
            self.mote().position = self.mote().position.moved_in_page([80, 0]);
        }
    }

    pub(super) fn stand_at(&mut self, pairs: Small) {
        let point = [0, 1].map(|axis| self.tables().small(pairs, 2 * self.index_in_half() + axis));
        self.mote().position = Position::from_bytes(point);
    }

    pub(super) fn nudge(&mut self, operand: u8) {
        const DIRECTIONS: [[i8; 2]; 8] =
            [[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0], [-1, -1], [0, -1], [1, -1]];
        let pixels = (operand & 31) as i8 + 1;
        self.add_to_offset(DIRECTIONS[usize::from(operand >> 5)].map(|sign| sign * pixels));
    }

    pub(super) fn add_to_offset(&mut self, by: [i8; 2]) {
        let offset = &mut self.mote().offset;
        *offset = [0, 1].map(|axis| offset[axis].wrapping_add(by[axis]));
    }

    pub(super) fn place_random(&mut self, area: u8) -> Flow {
        let attack = self.state.attack;
        let side = if area % 2 == 1 { attack.side } else { attack.caster.side };
        let (corner, size) = match (area, side) {
            (0, _) => ([0, 0], [255, 144]),
            (1 | 2, Side::Enemy) => ([0, 48], [160, 112]),
            (1 | 2, Side::Party) => ([176, 48], [64, 112]),
            (3 | 4, _) => {
                let size = if side == Side::Enemy { 48 } else { 32 };
                let target = self.mote().path.to.low_bytes();
                (target.map(|center| center.wrapping_sub(size / 2)), [size; 2])
            }
            _ => return Flow::Fault(Cause::NoSuchArea(area)),
        };
        let point = [0, 1].map(|axis| corner[axis].wrapping_add(self.random_below(size[axis])));
        let mote = self.mote();
        // In C1/E64F, the wide areas leave the high bytes as they were.
        let page = if area < 3 { mote.position } else { Position::default() };
        mote.position = page.with_low_bytes(point);
        Flow::Next
    }

    pub(super) fn reshape(&mut self, operand: u8) -> Flow {
        let Some(shape) = self.program.shape(operand & 63) else {
            return Flow::Fault(Cause::NoSuchShape(operand & 63));
        };
        self.mote().shape = shape;
        self.state.display.held = true;
        Flow::Next
    }

    pub(super) fn alt_palette(&mut self, palette: u8) {
        self.mote().alt_palette = palette < 0x80;
        if palette < 0x80 {
            self.state.palettes.request_alt(palette);
        }
    }

    pub(super) fn fit_target(&mut self) {
        let target = self.mote().target;
        let width = if target.side == Side::Enemy {
            self.state.battle.place(target).bounds.width
        } else {
            0
        };
        self.state.top_sprite = 64;
        self.mote().scratch.frame_shift =
            [56, 88, 120].iter().filter(|&&least| width >= least).count() as u8;
    }

    pub(super) fn jitter(&mut self, mask: u8) {
        let offsets = [[mask; 2]; 8].map(|masks| masks.map(|mask| self.random() & mask));
        let display = &mut self.state.display;
        display.cell_offsets_on = true;
        if let Some(own) = display.cell_offsets.get_mut(usize::from(self.index)) {
            *own = offsets;
        }
    }
}
