//! The state of a run.

use crate::bytecode::{FRAME, ZERO};
use crate::link::{Entry, Program};

/// One run of a [`Program`]: its RAM. It is plain data, and a clone goes on by itself.
#[derive(Clone, Default)]
pub struct Machine {
    /// The stack, and the variables that have been placed.
    pub(super) ram: Vec<u8>,
    /// How many of [`Program::ram_contents`] have been written to `ram`.
    initialized: usize,
    /// The call from the host that is under way. Between calls it is empty.
    pub(super) thread: Thread,
}

#[derive(Clone, Default)]
pub(super) struct Thread {
    /// The next instruction, or the one that has left the fast path. 0 while no C is running.
    pub pc: u32,
    /// Where the running function's registers start among all of them.
    pub window: u32,
    /// The lowest address of the stack that is in use.
    pub stack_pointer: u32,
    /// What is left of the budget.
    pub steps: i64,
    pub registers: Vec<u64>,
    pub callers: Vec<Caller>,
}

/// A function that waits for another to return.
#[derive(Clone, Copy)]
pub(super) struct Caller {
    /// The instruction that has made the call, or 0 for the host.
    pub pc: u32,
    pub window: u32,
    pub stack_pointer: u32,
    /// If the host observes the function that was called, its index.
    pub observed: Option<u32>,
}

/// How many registers a function can name.
pub(super) const WINDOW: usize = 256;

impl Thread {
    pub(super) fn register(&self, register: u8) -> u64 {
        self.registers[self.window as usize + usize::from(register)]
    }

    pub(super) fn word(&self, register: u8) -> u32 {
        self.register(register) as u32
    }

    pub(super) fn set(&mut self, register: u8, value: u64) {
        self.registers[self.window as usize + usize::from(register)] = value;
    }

    /// Starts a function whose registers begin at register `first`. The stack must have room.
    pub(super) fn enter(&mut self, entry: Entry, first: u8, observed: Option<u32>) {
        let Self { pc, window, stack_pointer, .. } = *self;
        self.callers.push(Caller { pc, window, stack_pointer, observed });
        self.window += u32::from(first);
        self.stack_pointer -= entry.frame_bytes;
        self.steps -= i64::from(entry.cost);
        self.pc = entry.start;
        self.registers.resize(self.registers.len().max(self.window as usize + 4 * WINDOW), 0);
        self.set(ZERO, 0);
        self.set(FRAME, self.stack_pointer.into());
    }
}

impl Machine {
    /// Gives it the variables that `program` has placed since it last looked.
    #[inline]
    pub(super) fn catch_up(&mut self, program: &Program) {
        let len = (program.ram_end - program.options.ram.start) as usize;
        if self.ram.len() < len || self.initialized < program.ram_contents.len() {
            self.add_variables(program);
        }
    }

    #[cold]
    fn add_variables(&mut self, program: &Program) {
        let start = program.options.ram.start;
        if self.ram.len() < (program.ram_end - start) as usize {
            self.ram.resize((program.ram_end - start) as usize, 0);
        }
        for (address, bytes) in program.ram_contents.iter().skip(self.initialized) {
            let room = self.ram.iter_mut().skip((address - start) as usize);
            room.zip(bytes.iter()).for_each(|(to, from)| *to = *from);
        }
        self.initialized = program.ram_contents.len();
    }
}
