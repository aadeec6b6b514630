//! Jumps, tests and waits.

use super::{Flow, OpContext};
use crate::opcode::{Op, test_passes};
use crate::player::{Buttons, Event};
use crate::{Destination, Direction};

impl OpContext<'_> {
    pub(super) fn jump(&mut self, then: Flow) -> Flow {
        self.actor().task.offset = self.instruction.jump().unwrap_or_default() as u16;
        then
    }

    pub(super) fn branch(&mut self, passes: bool) -> Flow {
        if passes { self.next() } else { self.jump(Flow::Continue) }
    }

    pub(super) fn compare(&mut self) -> Flow {
        let [mut a, mut b, test] = self.operands();
        if matches!(self.instruction.op(), Op::Ifuw | Op::Ifuwl) {
            (a, b) = (a & 0xFFFF, b & 0xFFFF);
        }
        self.branch(test_passes(a, test, b))
    }

    pub(super) fn if_keys(&mut self, keys: Buttons) -> Flow {
        let mask = Buttons(self.get(0) as u16);
        self.branch(keys.any(mask))
    }

    pub(super) fn wait_as_told(&mut self) -> Flow {
        let frames = self.get(0);
        self.wait(frames as u16)
    }

    /// Stays on the instruction, to go on `frames` frames after it first ran.
    pub(super) fn wait(&mut self, frames: u16) -> Flow {
        if self.in_init {
            return self.next();
        }
        let counter = &mut self.actor().wait;
        match *counter {
            0 if frames == 0 => return self.next_frame(),
            0 => *counter = frames,
            1 => {
                *counter = 0;
                return self.next();
            }
            _ => *counter -= 1,
        }
        Flow::Yield
    }

    pub(super) fn leave(&mut self) -> Flow {
        if self.player.destination.is_none() {
            let [field, x, y, triangle, facing] = self.operands();
            let facing = Direction(facing as u8);
            let destination = Destination {
                field: field as u16,
                x: x as i16,
                y: y as i16,
                triangle: triangle as u16,
                facing,
            };
            self.player.destination = Some(destination);
            self.events.push(Event::Left { gateway: None, destination });
        }
        Flow::Yield
    }
}
