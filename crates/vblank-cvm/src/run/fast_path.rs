//! The loop that runs nearly every instruction.
//!
//! It knows only registers, RAM, and the ROM that is ready. At anything else it stops, with the
//! instruction undone, for the slow path to do.

use super::machine::{Caller, Machine, WINDOW};
use super::trace::Step;
use crate::bytecode::{FIRST_ARGUMENT, FRAME, Instruction, Op, ZERO};
use crate::link::Program;

/// Runs until `machine.thread.pc` is at an instruction for the slow path, or the budget is spent.
/// `visit` sees each instruction, that last one too.
pub(super) fn run(machine: &mut Machine, program: &Program, mut visit: impl FnMut(Step)) {
    let (ram_start, rom_start) = (program.stack_floor, program.options.rom.start);
    let ram = &mut machine.ram[(ram_start - program.options.ram.start) as usize..];
    let (instructions, entries) = (&program.instructions[..], &program.entries[..]);
    let (all_registers, callers) = (&mut machine.thread.registers[..], &mut machine.thread.callers);
    let (mut pc, mut window) = (machine.thread.pc as usize, machine.thread.window as usize);
    let (mut stack_pointer, mut steps) = (machine.thread.stack_pointer, machine.thread.steps);
    let last_window = all_registers.len() - WINDOW;

    // A register's number is a byte, so an array of 256 needs no check of the index.
    'function: while let Some(registers) = all_registers[window..].first_chunk_mut::<WINDOW>() {
        loop {
            let Some(instruction) = instructions.get(pc) else { break 'function };
            let Instruction { op, a, b, c, imm, n, m } = instruction;
            let argument = registers[usize::from(FIRST_ARGUMENT)] as u32;
            visit(Step { pc: pc as u32, depth: callers.len() as u32, argument });
            macro_rules! word {
                ($register:ident) => {
                    registers[usize::from(*$register)] as u32
                };
            }
            macro_rules! sum {
                () => {
                    word!(b).wrapping_add(word!(c).wrapping_mul(*n)).wrapping_add(*imm)
                };
            }
            macro_rules! operand {
                () => {
                    word!(c).wrapping_add(*imm)
                };
            }
            macro_rules! set {
                ($value:expr) => {
                    registers[usize::from(*a)] = u64::from($value as u32)
                };
            }
            macro_rules! load {
                ($ty:ty) => {
                    load!($ty, sum!())
                };
                ($ty:ty, $address:expr) => {{
                    let address = $address;
                    let at = address.wrapping_sub(ram_start) as usize;
                    match ram.get(at..at + size_of::<$ty>()).and_then(<[u8]>::first_chunk) {
                        Some(bytes) => <$ty>::from_le_bytes(*bytes),
                        None if let Some(bytes) = program.rom.ready(address) => {
                            <$ty>::from_le_bytes(bytes)
                        }
                        None => break 'function,
                    }
                }};
            }
            macro_rules! store {
                ($ty:ty) => {{
                    let at = sum!().wrapping_sub(ram_start) as usize;
                    let Some(bytes) = ram.get_mut(at..at + size_of::<$ty>()) else {
                        break 'function;
                    };
                    let value = registers[usize::from(*a)].wrapping_add((*m).into());
                    bytes.copy_from_slice(&(value as $ty).to_le_bytes());
                }};
            }
            macro_rules! jump_if {
                ($test:expr) => {
                    if $test {
                        steps -= i64::from(*m);
                        if steps < 0 {
                            break 'function;
                        }
                        pc = *n as usize;
                        continue;
                    }
                };
            }
            match op {
                Op::Move => registers[usize::from(*a)] = registers[usize::from(*b)],
                Op::Constant => registers[usize::from(*a)] = u64::from(*n) << 32 | u64::from(*imm),
                Op::Sum => set!(sum!() & m),
                Op::SumSigned => set!((sum!().wrapping_shl(*m) as i32).wrapping_shr(*m)),
                Op::Extract => set!(word!(b).wrapping_shr(*n) & m),
                Op::ExtractSigned => set!((word!(b).wrapping_shl(*n) as i32).wrapping_shr(*m)),
                Op::Insert => set!(word!(b) & !m | word!(c).wrapping_shl(*n) & m),

                Op::Multiply => set!(word!(b).wrapping_mul(operand!())),
                Op::Divide | Op::Remainder | Op::DivideUnsigned | Op::RemainderUnsigned
                    if operand!() == 0 =>
                {
                    break 'function;
                }
                Op::Divide => set!((word!(b) as i32).wrapping_div(operand!() as i32)),
                Op::Remainder => set!((word!(b) as i32).wrapping_rem(operand!() as i32)),
                Op::DivideUnsigned => set!(word!(b) / operand!()),
                Op::RemainderUnsigned => set!(word!(b) % operand!()),
                Op::And => set!(word!(b) & operand!()),
                Op::Or => set!(word!(b) | operand!()),
                Op::Xor => set!(word!(b) ^ operand!()),
                // ARM shifts by the low byte of the count, and so can shift every bit out.
                Op::ShiftLeft => set!(word!(b).unbounded_shl(operand!() & 0xFF)),
                Op::ShiftRight => set!((word!(b) as i32).unbounded_shr(operand!() & 0xFF)),
                Op::ShiftRightUnsigned => set!(word!(b).unbounded_shr(operand!() & 0xFF)),

                Op::LoadU8 => set!(load!(u8)),
                Op::LoadI8 => set!(load!(i8)),
                Op::LoadU16 => set!(load!(u16)),
                Op::LoadI16 => set!(load!(i16)),
                Op::Load32 => set!(load!(u32)),
                Op::Load64 => registers[usize::from(*a)] = load!(u64),
                Op::LoadBits => set!((u32::from(load!(u8)) & m).wrapping_shr(m.trailing_zeros())),
                Op::Store8 => store!(u8),
                Op::Store16 => store!(u16),
                Op::Store32 => store!(u32),
                Op::Store64 => store!(u64),
                Op::StoreBits => {
                    let Some(byte) = ram.get_mut(sum!().wrapping_sub(ram_start) as usize) else {
                        break 'function;
                    };
                    *byte = with_bits(*byte, word!(a), *m);
                }

                Op::Jump => jump_if!(true),
                Op::JumpIfEqual => jump_if!(word!(b) == operand!()),
                Op::JumpIfNotEqual => jump_if!(word!(b) != operand!()),
                Op::JumpIfLess => jump_if!((word!(b) as i32) < operand!() as i32),
                Op::JumpIfLessOrEqual => jump_if!(word!(b) as i32 <= operand!() as i32),
                Op::JumpIfGreater => jump_if!(word!(b) as i32 > operand!() as i32),
                Op::JumpIfGreaterOrEqual => jump_if!(word!(b) as i32 >= operand!() as i32),
                Op::JumpIfBelow => jump_if!(word!(b) < operand!()),
                Op::JumpIfBelowOrEqual => jump_if!(word!(b) <= operand!()),
                Op::JumpIfAbove => jump_if!(word!(b) > operand!()),
                Op::JumpIfAboveOrEqual => jump_if!(word!(b) >= operand!()),
                Op::JumpIfAnyBit => jump_if!(word!(b) & operand!() != 0),
                Op::JumpIfNoBit => jump_if!(word!(b) & operand!() == 0),
                Op::JumpIfBitsEqual => jump_if!(load!(u8, word!(b).wrapping_add(*imm)) & a == *c),
                Op::JumpIfBitsNotEqual => {
                    jump_if!(load!(u8, word!(b).wrapping_add(*imm)) & a != *c)
                }
                Op::Switch => pc += word!(b).wrapping_sub(*imm).min(*n) as usize,

                Op::Call => {
                    let index = Program::function_index(rom_start, word!(b).wrapping_add(*imm));
                    let Some(entry) = entries.get(index).filter(|entry| entry.start != 0) else {
                        break 'function;
                    };
                    let has_room = stack_pointer.saturating_sub(ram_start) >= entry.frame_bytes
                        && window + 2 * WINDOW <= last_window;
                    if !has_room || steps < 0 {
                        break 'function;
                    }
                    callers.push(Caller {
                        pc: pc as u32,
                        window: window as u32,
                        stack_pointer,
                        observed: None,
                    });
                    (pc, window) = (entry.start as usize, window + usize::from(*a));
                    (stack_pointer, steps) =
                        (stack_pointer - entry.frame_bytes, steps - i64::from(entry.cost));
                    all_registers[window + usize::from(ZERO)] = 0;
                    all_registers[window + usize::from(FRAME)] = stack_pointer.into();
                    continue 'function;
                }
                Op::Return => {
                    let is_plain =
                        |caller: &mut Caller| caller.pc != 0 && caller.observed.is_none();
                    let Some(caller) = callers.pop_if(is_plain) else { break 'function };
                    registers[0] = registers[usize::from(*b)];
                    (pc, window, stack_pointer) =
                        (caller.pc as usize + 1, caller.window as usize, caller.stack_pointer);
                    continue 'function;
                }
                Op::CheckIndex if word!(b) < *imm => {}

                Op::Unary
                | Op::Binary
                | Op::Convert
                | Op::Copy
                | Op::Clear
                | Op::Alloca
                | Op::SaveStack
                | Op::RestoreStack
                | Op::CheckIndex
                | Op::Fail
                | Op::Link => break 'function,
            }
            pc += 1;
        }
    }
    let thread = &mut machine.thread;
    (thread.pc, thread.window, thread.stack_pointer, thread.steps) =
        (pc as u32, window as u32, stack_pointer, steps);
}

/// `byte` with `value` in the bits of `mask`.
#[inline(always)]
pub(super) fn with_bits(byte: u8, value: u32, mask: u32) -> u8 {
    byte & !mask as u8 | (value.wrapping_shl(mask.trailing_zeros()) & mask) as u8
}
