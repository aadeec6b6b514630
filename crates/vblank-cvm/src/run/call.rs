//! A call from the host.

use super::fast_path;
use super::host::Host;
use super::machine::{Machine, Thread, WINDOW};
use super::memory::Memory;
use super::slow_path::Run;
use crate::bytecode::FIRST_ARGUMENT;
use crate::fault::Fault;
use crate::link::Program;

/// Unused bytes at the top of the stack, so that a small overrun of a local meets no variable.
const STACK_GUARD_BYTES: u32 = 256;

impl Machine {
    /// Runs the function at `address` to its end, and gives the low word of its result.
    ///
    /// Each argument must already be in the range of its parameter's type. After a fault, memory is
    /// as the fault left it, and the machine can be called again.
    pub fn call(
        &mut self,
        program: &mut Program,
        host: &mut dyn Host,
        address: u32,
        arguments: &[u32],
    ) -> Result<u32, Fault> {
        let options = &program.options;
        let mut registers = vec![0; 4 * WINDOW];
        let room = registers[FIRST_ARGUMENT.into()..WINDOW].iter_mut();
        let count =
            room.zip(arguments).map(|(register, &argument)| *register = argument.into()).count();
        self.thread = Thread {
            stack_pointer: options.ram.start
                + options.stack_bytes.saturating_sub(STACK_GUARD_BYTES),
            steps: options.steps.try_into().unwrap_or(i64::MAX),
            registers,
            ..Thread::default()
        };
        let mut run = Run { memory: self.memory(program), host };
        let result = run.finish(address, count as u8).map_err(|mut fault| {
            if fault.backtrace.is_empty() {
                fault.backtrace = run.memory.backtrace();
            }
            fault.location =
                fault.location.or(fault.backtrace.first().map(|frame| frame.location.clone()));
            fault
        });
        self.thread = Thread::default();
        result
    }
}

impl Run<'_> {
    fn finish(&mut self, address: u32, count: u8) -> Result<u32, Fault> {
        self.call(address, 0, count)?;
        while self.memory.machine.thread.pc != 0 {
            let Memory { machine, program } = &mut self.memory;
            machine.catch_up(program);
            match self.host.trace() {
                Some(trace) => fast_path::run(machine, program, |step| trace.record(step)),
                None => fast_path::run(machine, program, drop),
            }
            self.step()?;
        }
        Ok(self.memory.machine.thread.word(0))
    }
}
