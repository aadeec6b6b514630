//! All that running C can reach outside its own memory.

use super::memory::{Memory, Width};
use super::trace::Trace;
use crate::fault::{Fault, FaultKind};

/// An index outside its array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutOfBounds {
    /// The array as it is written, such as `gSprites` or `sprite->data`.
    pub array: String,
    /// The index.
    pub index: i32,
    /// The array's length.
    pub len: u32,
    /// Whether the element is about to be written.
    pub is_write: bool,
}

/// The devices and native functions around a machine. By default there are none.
///
/// Each argument of a function is one word. A struct is passed as its address, and so are all the
/// arguments of `...`, which lie in whole words.
#[expect(unused_variables, reason = "the defaults name what a host is given")]
pub trait Host {
    /// A read outside RAM and ROM. A stray one should give 0.
    fn read(&mut self, address: u32, width: Width) -> u32 {
        0
    }

    /// A write outside RAM and ROM. `memory` is there for DMA.
    fn write(
        &mut self,
        memory: &mut Memory,
        address: u32,
        width: Width,
        value: u32,
    ) -> Result<(), Fault> {
        Err(Fault::stray_write(address))
    }

    /// Runs function number `id` of [`Options::natives`](crate::Options::natives).
    fn native(&mut self, memory: &mut Memory, id: usize, arguments: &[u32]) -> Result<u32, Fault> {
        Err(Fault::new(FaultKind::Host, "the host has no such function"))
    }

    /// Function number `id` of [`Options::observed`](crate::Options::observed) is about to run.
    fn enter(&mut self, memory: &mut Memory, id: usize, arguments: &[u32]) -> Result<(), Fault> {
        Ok(())
    }

    /// Function number `id` of [`Options::observed`](crate::Options::observed) has returned.
    fn leave(&mut self, memory: &mut Memory, id: usize, result: u32) -> Result<(), Fault> {
        Ok(())
    }

    /// C is about to load a scalar from `address`, which is in a [`Blob`](crate::Blob).
    fn read_blob(&mut self, memory: &mut Memory, address: u32) -> Result<(), Fault> {
        Ok(())
    }

    /// C is about to load or store a scalar at `address`, in or just around a variable that
    /// [`Program::watch`](crate::Program::watch) has placed.
    fn watched(&mut self, memory: &mut Memory, address: u32, is_write: bool) -> Result<(), Fault> {
        Ok(())
    }

    /// C is dividing a whole number by zero. Unless this fails, the result is 0.
    fn division_by_zero(&mut self, memory: &mut Memory) -> Result<(), Fault> {
        Ok(())
    }

    /// C is about to use an index outside its array. Unless this fails, it goes on to do so.
    fn out_of_bounds(&mut self, memory: &mut Memory, access: &OutOfBounds) -> Result<(), Fault> {
        Ok(())
    }

    /// Where each instruction that runs is to be recorded, if anywhere. That halves the speed.
    fn trace(&mut self) -> Option<&mut Trace> {
        None
    }
}

/// A host with nothing on its bus.
pub struct NoHost;

impl Host for NoHost {}
