//! The instructions that need the linker or the host, and those that are too rare for the fast path.

use vblank_c::Number;

use super::fast_path::with_bits;
use super::host::{Host, OutOfBounds};
use super::memory::{Memory, Width};
use crate::bytecode::{
    BINARY_OPS, Class, FIRST_ARGUMENT, FRAME, Instruction, Op, UNARY_OPS, bits_of,
};
use crate::fault::{Fault, FaultKind};
use crate::link::{Callee, Intrinsic};

/// What one access to the host's bus costs, in steps.
const BUS_STEPS: i64 = 4;
/// What it costs to leave the fast path, in steps.
const SLOW_STEPS: i64 = 8;

/// A call from the host that is under way.
pub(super) struct Run<'a> {
    pub memory: Memory<'a>,
    pub host: &'a mut dyn Host,
}

impl Run<'_> {
    /// Does the instruction at which the fast path has stopped.
    pub(super) fn step(&mut self) -> Result<(), Fault> {
        let thread = &mut self.memory.machine.thread;
        check_budget(thread.steps, self.memory.program.options.steps)?;
        thread.steps -= SLOW_STEPS;
        let pc = thread.pc;
        let Instruction { op, a, b, c, imm, n, m } = self.memory.program.instructions[pc as usize];
        let (value, left, right) = (thread.register(a), thread.register(b), thread.register(c));
        let sum = (left as u32).wrapping_add((right as u32).wrapping_mul(n)).wrapping_add(imm);
        let number = |bits| Class::ALL[m as usize].number(bits);
        let result = match op {
            Op::Link => {
                self.memory.program.link(pc);
                return Ok(());
            }
            Op::Call => return self.call((left as u32).wrapping_add(imm), a, c),
            Op::Return => return self.return_with(left),
            Op::JumpIfBitsEqual | Op::JumpIfBitsNotEqual => {
                let bits = self.load((left as u32).wrapping_add(imm), Width::Byte)? as u8 & a;
                let is_taken = (bits == c) == (op == Op::JumpIfBitsEqual);
                let thread = &mut self.memory.machine.thread;
                thread.steps -= i64::from(m);
                thread.pc = if is_taken { n } else { pc + 1 };
                return Ok(());
            }
            Op::Fail => return Err(self.memory.program.failure(pc, n)),

            Op::Unary => Some(or_zero(number(left).unary(UNARY_OPS[n as usize]))),
            Op::Binary => {
                let operator = BINARY_OPS[n as usize];
                let result = number(left).binary(operator, number(right));
                if result.is_err() && !operator.is_shift() {
                    self.host.division_by_zero(&mut self.memory)?;
                }
                Some(or_zero(result))
            }
            // The library of agbcc, the games' first compiler, gives 0 for a division by 0.
            Op::Divide | Op::Remainder | Op::DivideUnsigned | Op::RemainderUnsigned => {
                self.host.division_by_zero(&mut self.memory)?;
                Some(0)
            }
            Op::Convert => Class::ALL[n as usize].ty().convert(number(left)).map(bits_of),

            Op::LoadU8 => Some(self.load(sum, Width::Byte)?.into()),
            Op::LoadI8 => Some(self.load(sum, Width::Byte)? as i8 as u64),
            Op::LoadU16 => Some(self.load(sum, Width::Half)?.into()),
            Op::LoadI16 => Some(self.load(sum, Width::Half)? as i16 as u64),
            Op::Load32 => Some(self.load(sum, Width::Word)?.into()),
            Op::Load64 => {
                let low = u64::from(self.load(sum, Width::Word)?);
                Some(u64::from(self.load(sum.wrapping_add(4), Width::Word)?) << 32 | low)
            }
            Op::LoadBits => {
                Some(((self.load(sum, Width::Byte)? & m).wrapping_shr(m.trailing_zeros())).into())
            }

            Op::Alloca => Some(self.grow_stack((left as u32).saturating_add(3) & !3)?.into()),
            Op::SaveStack => Some(thread.stack_pointer.into()),
            _ => {
                self.act(Instruction { op, a, b, c, imm, n, m }, value, left as u32, sum)?;
                None
            }
        };
        let thread = &mut self.memory.machine.thread;
        if let Some(result) = result {
            thread.set(a, result);
        }
        thread.pc += 1;
        Ok(())
    }

    /// An instruction that has no result. `value` is in its register `a`, and `left` in `b`.
    fn act(
        &mut self,
        instruction: Instruction,
        value: u64,
        left: u32,
        sum: u32,
    ) -> Result<(), Fault> {
        let Instruction { op, imm, n, m, .. } = instruction;
        let stored = (value as u32).wrapping_add(m);
        match op {
            Op::Store8 => self.store(sum, Width::Byte, stored & 0xFF),
            Op::Store16 => self.store(sum, Width::Half, stored & 0xFFFF),
            Op::Store32 => self.store(sum, Width::Word, stored),
            Op::Store64 => {
                self.store(sum, Width::Word, stored)?;
                self.store(sum.wrapping_add(4), Width::Word, (value >> 32) as u32)
            }
            Op::StoreBits => {
                let byte = with_bits(self.load(sum, Width::Byte)? as u8, value as u32, m);
                self.store(sum, Width::Byte, byte.into())
            }
            Op::Copy => self.copy(value as u32, left.wrapping_add(imm), n),
            Op::Clear => self.fill(value as u32, 0, n),
            Op::RestoreStack => {
                // A jump into the block skips the saving, and then nothing can be restored.
                let thread = &mut self.memory.machine.thread;
                if (thread.stack_pointer..=thread.word(FRAME)).contains(&left) {
                    thread.stack_pointer = left;
                }
                Ok(())
            }
            Op::CheckIndex => {
                let check = self.memory.program.check(self.memory.machine.thread.pc, n);
                let len = imm - u32::from(check.may_be_end);
                let access = OutOfBounds {
                    array: check.array.clone(),
                    index: left as i32,
                    len,
                    is_write: check.is_write,
                };
                self.host.out_of_bounds(&mut self.memory, &access)
            }
            _ => unreachable!("the fast path does {op:?} itself"),
        }
    }

    fn load(&mut self, address: u32, width: Width) -> Result<u32, Fault> {
        if !self.memory.contains(address) {
            self.memory.machine.thread.steps -= BUS_STEPS;
            return Ok(self.host.read(address, width) & u32::MAX >> (32 - 8 * width as u32));
        } else if self.memory.program.rom.is_watched(address) {
            self.host.read_blob(&mut self.memory, address)?;
        } else if self.is_watched(address) {
            self.host.watched(&mut self.memory, address, false)?;
        }
        self.memory.read(address, width)
    }

    fn is_watched(&self, address: u32) -> bool {
        (self.memory.program.options.ram.start..self.memory.program.stack_floor).contains(&address)
    }

    fn store(&mut self, address: u32, width: Width, value: u32) -> Result<(), Fault> {
        if self.is_watched(address) {
            self.host.watched(&mut self.memory, address, true)?;
        }
        if self.memory.contains(address) {
            return self.memory.write(address, width, value);
        }
        self.memory.machine.thread.steps -= BUS_STEPS;
        self.host.write(&mut self.memory, address, width, value)
    }

    /// `memmove`.
    fn copy(&mut self, to: u32, from: u32, len: u32) -> Result<(), Fault> {
        if !(self.memory.contains(to) && self.memory.contains(from)) {
            return self.for_each_unit(to | from, len, |run, offset, width| {
                let value = run.load(from.wrapping_add(offset), width)?;
                run.store(to.wrapping_add(offset), width, value)
            });
        }
        // The length is known to be sane once there is room for it.
        let mut bytes = self.memory.ram_mut(to, len as usize)?.to_vec();
        self.memory.read_bytes(from, &mut bytes)?;
        self.memory.write_bytes(to, &bytes)
    }

    /// `memset`.
    fn fill(&mut self, to: u32, byte: u8, len: u32) -> Result<(), Fault> {
        if self.memory.contains(to) {
            return self.memory.ram_mut(to, len as usize).map(|bytes| bytes.fill(byte));
        }
        self.for_each_unit(to, len, |run, offset, width| {
            run.store(
                to.wrapping_add(offset),
                width,
                u32::from_le_bytes([byte; 4]) >> (32 - 8 * width as u32),
            )
        })
    }

    /// Covers `len` bytes with the widest accesses that `alignment` allows, since a device may drop
    /// the narrow ones.
    fn for_each_unit(
        &mut self,
        alignment: u32,
        len: u32,
        mut access: impl FnMut(&mut Self, u32, Width) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut offset = 0;
        while offset < len {
            check_budget(self.memory.machine.thread.steps, self.memory.program.options.steps)?;
            let fits = |width: &Width| {
                alignment.is_multiple_of(*width as u32) && len - offset >= *width as u32
            };
            let width = [Width::Word, Width::Half].into_iter().find(fits).unwrap_or(Width::Byte);
            access(self, offset, width)?;
            offset += width as u32;
        }
        Ok(())
    }

    /// Takes `bytes` of stack, and gives their address.
    fn grow_stack(&mut self, bytes: u32) -> Result<u32, Fault> {
        self.check_stack(bytes)?;
        let thread = &mut self.memory.machine.thread;
        thread.stack_pointer -= bytes;
        Ok(thread.stack_pointer)
    }

    fn check_stack(&self, bytes: u32) -> Result<(), Fault> {
        let options = &self.memory.program.options;
        if self.memory.machine.thread.stack_pointer.saturating_sub(self.memory.program.stack_floor)
            >= bytes
        {
            return Ok(());
        }
        Err(Fault::new(
            FaultKind::StackOverflow,
            format!("the stack of {} bytes is full", options.stack_bytes),
        ))
    }

    /// Calls the function at `address`, whose registers begin at register `first`.
    pub(super) fn call(&mut self, address: u32, first: u8, count: u8) -> Result<(), Fault> {
        let (callee, observed) = self.memory.program.callee(address)?;
        let thread = &self.memory.machine.thread;
        let registers = thread.registers[thread.window as usize + usize::from(first)..].iter();
        let arguments = registers.skip(FIRST_ARGUMENT.into()).take(count.into());
        let arguments: Vec<u32> = arguments.map(|&argument| argument as u32).collect();
        if let Some(id) = observed {
            self.host.enter(&mut self.memory, id, &arguments)?;
        }
        let result = match callee {
            Callee::Code(entry) => {
                self.check_stack(entry.frame_bytes)?;
                self.memory.machine.thread.enter(entry, first, observed.map(|id| id as u32));
                return Ok(());
            }
            Callee::Native(id) => self.host.native(&mut self.memory, id, &arguments)?,
            Callee::Intrinsic(intrinsic) => {
                let [to, source, len] =
                    [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(0));
                match intrinsic {
                    Intrinsic::Copy => self.copy(to, source, len)?,
                    Intrinsic::Fill => self.fill(to, source as u8, len)?,
                }
                to
            }
        };
        self.memory.machine.thread.set(first, result.into());
        self.resume_caller(observed, result)
    }

    fn return_with(&mut self, result: u64) -> Result<(), Fault> {
        let thread = &mut self.memory.machine.thread;
        let Some(caller) = thread.callers.pop() else { return Ok(()) };
        thread.set(0, result);
        (thread.pc, thread.window, thread.stack_pointer) =
            (caller.pc, caller.window, caller.stack_pointer);
        self.resume_caller(caller.observed.map(|id| id as usize), result as u32)
    }

    /// Goes on after the call at which the thread stands, unless that came from the host.
    fn resume_caller(&mut self, observed: Option<usize>, result: u32) -> Result<(), Fault> {
        if let Some(id) = observed {
            self.host.leave(&mut self.memory, id, result)?;
        }
        let thread = &mut self.memory.machine.thread;
        thread.pc += u32::from(thread.pc != 0);
        Ok(())
    }
}

fn check_budget(steps_left: i64, budget: u64) -> Result<(), Fault> {
    if steps_left >= 0 {
        return Ok(());
    }
    Err(Fault::new(
        FaultKind::EndlessLoop,
        format!("this seems to loop for ever: it has not ended after {budget} steps"),
    ))
}

/// What C leaves undefined gives 0.
fn or_zero(result: Result<Number, &str>) -> u64 {
    result.map_or(0, bits_of)
}
