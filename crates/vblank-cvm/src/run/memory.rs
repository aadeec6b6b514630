//! RAM and ROM, as the host and the slow path see them.

use super::machine::Machine;
use crate::fault::{Fault, FaultKind, Frame};
use crate::layout::{Layout, LayoutKind};
use crate::link::{Program, copy_padded};

/// The frames in a backtrace. Runaway recursion has thousands.
const MAX_FRAMES: usize = 64;

/// The size of one access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 8 bits.
    Byte = 1,
    /// 16 bits.
    Half = 2,
    /// 32 bits.
    Word = 4,
}

/// The RAM of a machine and the ROM of its program. Reading ROM may compile what is there.
pub struct Memory<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) program: &'a mut Program,
}

impl Machine {
    /// Its memory.
    pub fn memory<'a>(&'a mut self, program: &'a mut Program) -> Memory<'a> {
        Memory { machine: self, program }
    }
}

impl Memory<'_> {
    /// Whether `address` is in RAM or ROM, and so not on the host's bus.
    pub fn contains(&self, address: u32) -> bool {
        self.program.options.ram.contains(&address) || self.program.options.rom.contains(&address)
    }

    /// The value at `address`. A stray read gives 0.
    pub fn read(&mut self, address: u32, width: Width) -> Result<u32, Fault> {
        let mut bytes = [0; 4];
        self.read_bytes(address, &mut bytes[..width as usize])?;
        Ok(u32::from_le_bytes(bytes))
    }

    /// Writes the low bits of `value` to RAM.
    pub fn write(&mut self, address: u32, width: Width, value: u32) -> Result<(), Fault> {
        self.write_bytes(address, &value.to_le_bytes()[..width as usize])
    }

    /// Fills `into` from `address` on. Where there is nothing, that is with 0.
    pub fn read_bytes(&mut self, address: u32, into: &mut [u8]) -> Result<(), Fault> {
        self.charge(into.len());
        if self.program.options.rom.contains(&address) {
            let len = into.len().try_into().unwrap_or(u32::MAX);
            self.program.prepare_rom(address..address.saturating_add(len))?;
            self.program.rom.read(address, into);
        } else {
            self.machine.catch_up(self.program);
            copy_padded(&self.machine.ram, self.ram_offset(address), into);
        }
        Ok(())
    }

    /// Writes `bytes` to RAM.
    pub fn write_bytes(&mut self, address: u32, bytes: &[u8]) -> Result<(), Fault> {
        self.ram_mut(address, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    pub(super) fn ram_mut(&mut self, address: u32, len: usize) -> Result<&mut [u8], Fault> {
        self.charge(len);
        self.machine.catch_up(self.program);
        let (at, end) = (self.ram_offset(address), self.machine.ram.len());
        match self.machine.ram.get_mut(at..).and_then(|rest| rest.get_mut(..len)) {
            Some(bytes) => Ok(bytes),
            None if len == 0 => Ok(&mut []),
            None => {
                Err(self.program.bad_write(if at < end { self.program.ram_end } else { address }))
            }
        }
    }

    fn ram_offset(&self, address: u32) -> usize {
        address.wrapping_sub(self.program.options.ram.start) as usize
    }

    /// Counts a copy of `bytes` that the host makes against the budget of the running call.
    pub fn charge(&mut self, bytes: usize) {
        let thread = &mut self.machine.thread;
        thread.steps = thread.steps.saturating_sub(1 + bytes as i64 / 4);
    }

    /// The integer, bit-field or pointer at `base + field.offset`.
    #[inline]
    pub fn get(&mut self, base: u32, field: &Layout) -> Result<i64, Fault> {
        let (is_signed, shift, bits) = integer_bits(field)?;
        let top = self.unit(base, field)? << 64_u32.saturating_sub(shift + bits);
        Ok(if is_signed { top as i64 >> (64 - bits) } else { (top >> (64 - bits)) as i64 })
    }

    /// Sets the integer, bit-field or pointer at `base + field.offset`.
    pub fn set(&mut self, base: u32, field: &Layout, value: i64) -> Result<(), Fault> {
        let (_, shift, bits) = integer_bits(field)?;
        let mask = u64::MAX >> (64 - bits) << shift;
        let unit = self.unit(base, field)? & !mask | (value as u64) << shift & mask;
        self.write_bytes(
            base.wrapping_add(field.offset),
            &unit.to_le_bytes()[..field.size.min(8) as usize],
        )
    }

    /// The whole integer that holds `field`, and perhaps the bytes after it.
    #[inline]
    fn unit(&mut self, base: u32, field: &Layout) -> Result<u64, Fault> {
        self.machine.catch_up(self.program);
        let in_ram = self.machine.ram.get(self.ram_offset(base.wrapping_add(field.offset))..);
        if let Some(bytes) = in_ram.and_then(<[u8]>::first_chunk) {
            return Ok(u64::from_le_bytes(*bytes));
        }
        let mut bytes = [0; 8];
        self.read_bytes(base.wrapping_add(field.offset), &mut bytes[..field.size.min(8) as usize])?;
        Ok(u64::from_le_bytes(bytes))
    }

    /// The program, to ask it questions.
    pub fn program(&mut self) -> &mut Program {
        self.program
    }

    /// The C functions that are running, innermost first.
    pub fn backtrace(&self) -> Vec<Frame> {
        let thread = &self.machine.thread;
        let pcs =
            [thread.pc].into_iter().chain(thread.callers.iter().rev().map(|caller| caller.pc));
        pcs.filter(|&pc| pc != 0).take(MAX_FRAMES).map(|pc| self.program.frame(pc)).collect()
    }
}

/// Whether `field` has a sign, its lowest bit and its width.
#[inline]
fn integer_bits(field: &Layout) -> Result<(bool, u32, u32), Fault> {
    match field.kind {
        LayoutKind::Integer { signed, shift, bits } => {
            Ok((signed, shift.min(63).into(), bits.clamp(1, 64).into()))
        }
        LayoutKind::Pointer => Ok((false, 0, 32)),
        _ => Err(Fault::new(FaultKind::Host, "this field is neither a whole number nor a pointer")),
    }
}
