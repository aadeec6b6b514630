//! Arithmetic on variables. Results are cut to the size of their target.

use super::{Flow, OpContext};
use crate::Direction;
use crate::player::{Fault, FaultKind};

impl OpContext<'_> {
    pub(super) fn assign(&mut self, from: impl FnOnce(i32) -> i32) -> Flow {
        let source = self.get(1);
        self.store(0, [from(source)])
    }

    pub(super) fn update(&mut self, change: impl FnOnce(i32) -> i32) -> Flow {
        let old = self.get(0);
        self.store(0, [change(old)])
    }

    pub(super) fn combine(&mut self, operation: impl FnOnce(i32, i32) -> i32) -> Flow {
        let [a, b] = self.operands();
        self.store(0, [operation(a, b)])
    }

    pub(super) fn divide(&mut self, operation: fn(i32, i32) -> Option<i32>) -> Result<Flow, Fault> {
        let [a, b] = self.operands();
        let result = operation(a, b).ok_or(self.fault(FaultKind::DivisionByZero))?;
        Ok(self.store(0, [result]))
    }

    pub(super) fn join_bytes(&mut self) -> Flow {
        let (low, high) = (self.get(1), self.get(2));
        self.store(0, [high << 8 | low])
    }

    /// The byte that SETX or GETX names. `OpcodeFuncSetx` adds the index operand's first byte once more.
    fn element(&mut self) -> Option<&mut u8> {
        let [bank, index] = self.operands();
        let base = i32::from(self.instruction.bytes()[3]);
        let (array, start) = self.player.memory.array(bank as u8)?;
        array.get_mut(usize::try_from(start + base + index).ok()?.min(array.len() - 1))
    }

    pub(super) fn set_indexed(&mut self) -> Flow {
        let value = self.get(2);
        if let Some(element) = self.element() {
            *element = value as u8;
        }
        self.next()
    }

    pub(super) fn get_indexed(&mut self) -> Flow {
        let value = self.element().map_or(0, |element| *element);
        self.store(2, [value.into()])
    }

    pub(super) fn search(&mut self) -> Flow {
        let [bank, base, first, last, value] = self.operands();
        let found = self.player.memory.array(bank as u8).and_then(|(array, start)| {
            let place = |index: i32| (start + base + index).clamp(0, array.len() as i32 - 1);
            (place(first)..=place(last)).find(|&at| i32::from(array[at as usize]) == value)
        });
        self.store(5, [found.unwrap_or(-1)])
    }

    /// Interpolates the walking table, which has a sixteenth of the entries of the game's own.
    pub(super) fn sine(&mut self, phase: i32) -> Flow {
        let [angle, scale, offset] = self.operands();
        let angle = angle + phase;
        let below = Direction((angle >> 4) as u8);
        let sine = below.sine() + (below.turned(1).sine() - below.sine()) * (angle & 15) / 16;
        self.store(3, [(sine * scale + offset) >> 12])
    }

    /// `OpcodeFuncRandm` reads a table of its own, which is not ours to ship.
    pub(super) fn random(&mut self) -> Flow {
        self.player.random = self.player.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.store(0, [(self.player.random >> 24) as i32])
    }
}
