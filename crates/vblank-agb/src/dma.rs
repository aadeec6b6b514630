//! The four DMA channels.

use crate::bus::{Bus, Transfer};
use crate::memory::{Memory, Width};

/// When a channel runs: bits 12 and 13 of its control register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    Immediate = 0,
    VBlank = 1,
    HBlank = 2,
}

/// The next transfer of each enabled channel. The hardware copies a channel's addresses when it is
/// enabled, and from then on advances its own copies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dma([Option<Transfer>; 4]);

impl Dma {
    /// Whether any channel waits for `timing`.
    pub(crate) fn waits_for(&self, bus: &Bus, timing: Timing) -> bool {
        (0..4).any(|number| self.0[number].is_some() && Channel::read(bus, number).runs_at(timing))
    }

    /// Takes note of each channel that was enabled or disabled, and runs those that wait for `timing`.
    pub(crate) fn run<M: Memory>(
        &mut self,
        bus: &mut Bus,
        memory: &mut M,
        timing: Timing,
    ) -> Result<(), M::Error> {
        for (number, next) in self.0.iter_mut().enumerate() {
            let channel = Channel::read(bus, number);
            if channel.control & Channel::ENABLED == 0 {
                *next = None;
                continue;
            }
            // An immediate transfer starts only as the enable bit rises. `DmaStop` clears the timing first.
            if timing == Timing::Immediate && next.is_some() {
                continue;
            }
            let latched = *next.get_or_insert_with(|| channel.transfer(bus));
            if !channel.runs_at(timing) {
                continue;
            }
            // Only the addresses are latched for good: a repeat reads the count and steps again.
            let written = channel.transfer(bus);
            let destination = if channel.reloads_destination() {
                written.destination
            } else {
                latched.destination
            };
            let transfer = Transfer { source: latched.source, destination, ..written };
            if timing != Timing::Immediate && channel.control & Channel::REPEATS != 0 {
                *next = Some(transfer.next());
            } else {
                *next = None;
                bus.set_io(channel.base + Channel::CONTROL, channel.control & !Channel::ENABLED);
            }
            bus.transfer(memory, transfer)?;
        }
        Ok(())
    }
}

/// One channel's registers.
#[derive(Clone, Copy)]
struct Channel {
    number: usize,
    /// The offset of `DMAxSAD`.
    base: usize,
    /// `DMAxCNT_H`.
    control: u16,
}

impl Channel {
    const DESTINATION: usize = 4;
    const COUNT: usize = 8;
    const CONTROL: usize = 10;

    const REPEATS: u16 = 1 << 9;
    const MOVES_WORDS: u16 = 1 << 10;
    const ENABLED: u16 = 1 << 15;

    fn read(bus: &Bus, number: usize) -> Self {
        let base = 0xB0 + 12 * number;
        Self { number, base, control: bus.io(base + Self::CONTROL) }
    }

    fn runs_at(self, timing: Timing) -> bool {
        self.control >> 12 & 3 == timing as u16
    }

    fn reloads_destination(self) -> bool {
        self.control >> 5 & 3 == 3
    }

    fn transfer(self, bus: &Bus) -> Transfer {
        let address = |at: usize, reaches_cartridge: bool| {
            let written = u32::from(bus.io(at)) | u32::from(bus.io(at + 2)) << 16;
            written & if reaches_cartridge { 0x0FFF_FFFF } else { 0x07FF_FFFF }
        };
        let step = |shift: u16| [1, -1, 0, 1][usize::from(self.control >> shift & 3)];
        let max_count = if self.number == 3 { 0x1_0000 } else { 0x4000 };
        let count = u32::from(bus.io(self.base + Self::COUNT)) % max_count;
        Transfer {
            source: address(self.base, self.number != 0),
            destination: address(self.base + Self::DESTINATION, self.number == 3),
            count: if count == 0 { max_count } else { count },
            width: if self.control & Self::MOVES_WORDS == 0 { Width::Half } else { Width::Word },
            source_step: step(7),
            destination_step: step(5),
        }
    }
}
