//! A console with RAM, and short ways to use it.

use vblank_agb::{Console, Ram, Screen, Width};

pub(crate) const IO: u32 = 0x0400_0000;
pub(crate) const PALETTES: u32 = 0x0500_0000;
pub(crate) const VRAM: u32 = 0x0600_0000;
pub(crate) const OAM: u32 = 0x0700_0000;

#[derive(Clone, Default)]
pub(crate) struct Machine {
    pub console: Console,
    pub ram: Ram,
}

impl Machine {
    pub(crate) fn write(&mut self, address: u32, width: Width, value: u32) {
        self.console.write(&mut self.ram, address, width, value).unwrap();
    }

    pub(crate) fn put(&mut self, address: u32, bytes: &[u8]) {
        self.console.write_bytes(&mut self.ram, address, bytes).unwrap();
    }

    pub(crate) fn put_halves(&mut self, address: u32, halves: &[u16]) {
        self.put(address, &halves.iter().flat_map(|half| half.to_le_bytes()).collect::<Vec<_>>());
    }

    pub(crate) fn start_dma(&mut self, channel: u32, source: u32, destination: u32, control: u32) {
        for (offset, value) in [(0xB0, source), (0xB4, destination), (0xB8, control)] {
            self.write(IO + 12 * channel + offset, Width::Word, value);
        }
    }

    pub(crate) fn screen(&mut self) -> Screen {
        self.console.scan_out(&mut self.ram).unwrap()
    }
}
