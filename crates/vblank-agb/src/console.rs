//! The console as a program meets it: reads, writes, BIOS calls, and the passing of a frame.

use crate::bios::Bios;
use crate::bus::Bus;
use crate::dma::{Dma, Timing};
use crate::memory::{Memory, Width};
use crate::screen::Screen;
use crate::video::{Band, HEIGHT, Video, register};

/// The I/O registers, palettes, VRAM and OAM, at addresses `0x0400_0000` to `0x07FF_FFFF`.
///
/// It starts with all of them zero. Clones share each memory until one of them writes to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Console {
    bus: Bus,
    dma: Dma,
    /// The lines of the frame that is being scanned out.
    bands: Vec<Band>,
}

impl Console {
    /// The palettes, VRAM, OAM and video registers.
    pub fn video(&self) -> &Video {
        &self.bus.video
    }

    /// A read by the program. It gives 0 for an address that the console does not map.
    pub fn read(&self, address: u32, width: Width) -> u32 {
        self.bus.load(address, width)
    }

    /// A write by the program. An immediate DMA that it starts finishes at once.
    /// An address that the console does not map goes on to `memory`.
    pub fn write<M: Memory>(
        &mut self,
        memory: &mut M,
        address: u32,
        width: Width,
        value: u32,
    ) -> Result<(), M::Error> {
        self.bus.store(memory, address, width, value)?;
        self.start_dma(memory)
    }

    /// Reads a block, from the console or from `memory`.
    pub fn read_bytes<M: Memory>(
        &self,
        memory: &mut M,
        address: u32,
        into: &mut [u8],
    ) -> Result<(), M::Error> {
        self.bus.read(memory, address, into)
    }

    /// Writes a block, to the console or to `memory`.
    pub fn write_bytes<M: Memory>(
        &mut self,
        memory: &mut M,
        address: u32,
        bytes: &[u8],
    ) -> Result<(), M::Error> {
        self.bus.write(memory, address, bytes)?;
        self.start_dma(memory)
    }

    /// Makes a BIOS call with the arguments of its C function. Missing ones are 0.
    pub fn bios<M: Memory>(
        &mut self,
        memory: &mut M,
        call: Bios,
        arguments: &[u32],
    ) -> Result<u32, M::Error> {
        let arguments = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
        let result = call.run(&mut self.bus, memory, arguments)?;
        self.start_dma(memory).map(|()| result)
    }

    /// Starts V-blank: `VCOUNT` becomes 161, and V-blank DMA runs.
    pub fn enter_vblank<M: Memory>(&mut self, memory: &mut M) -> Result<(), M::Error> {
        self.set_line(HEIGHT as u16 + 1);
        self.dma.run(&mut self.bus, memory, Timing::VBlank)
    }

    /// Passes over the 160 lines, with H-blank DMA after each. It leaves `VCOUNT` 0.
    pub fn scan_out<M: Memory>(&mut self, memory: &mut M) -> Result<Screen, M::Error> {
        self.begin_frame();
        if self.dma.waits_for(&self.bus, Timing::HBlank) {
            (0..HEIGHT).try_for_each(|_| self.end_line(memory))?;
        }
        Ok(self.end_frame())
    }

    /// The first step of [`Console::scan_out`], for a caller that runs code between lines.
    pub fn begin_frame(&mut self) {
        self.set_line(0);
        self.bands = vec![Band::first(self.bus.video.clone())];
        (self.bus.is_video_written, self.bus.is_origin_written) = Default::default();
    }

    /// Takes the state in which the line `VCOUNT` is drawn, runs H-blank DMA, and counts the line.
    pub fn end_line<M: Memory>(&mut self, memory: &mut M) -> Result<(), M::Error> {
        let line = self.bus.io(register::VCOUNT);
        let Some(last) = self.bands.last().filter(|_| usize::from(line) < HEIGHT) else {
            return Ok(());
        };
        if std::mem::take(&mut self.bus.is_video_written) {
            let is_origin_written = std::mem::take(&mut self.bus.is_origin_written);
            self.bands.push(last.followed_by(
                line.into(),
                self.bus.video.clone(),
                is_origin_written,
            ));
        }
        self.dma.run(&mut self.bus, memory, Timing::HBlank)?;
        self.set_line(line + 1);
        Ok(())
    }

    /// The last step of [`Console::scan_out`].
    pub fn end_frame(&mut self) -> Screen {
        if self.bands.is_empty() {
            self.begin_frame();
        }
        self.set_line(0);
        Screen::new(std::mem::take(&mut self.bands))
    }

    /// Whether `IME`, `IE` and `DISPSTAT` all ask for the H-blank interrupt.
    pub fn wants_hblank_interrupt(&self) -> bool {
        const IE: usize = 0x200;
        const IME: usize = 0x208;
        let is_set = |offset, bit: u16| self.bus.io(offset) >> bit & 1 == 1;
        is_set(IME, 0) && is_set(IE, 1) && is_set(register::DISPSTAT, 4)
    }

    fn start_dma<M: Memory>(&mut self, memory: &mut M) -> Result<(), M::Error> {
        self.dma.run(&mut self.bus, memory, Timing::Immediate)
    }

    fn set_line(&mut self, line: u16) {
        let in_vblank = u16::from(usize::from(line) >= HEIGHT);
        self.bus.set_io(register::VCOUNT, line);
        self.bus.set_io(register::DISPSTAT, self.bus.io(register::DISPSTAT) & !1 | in_vblank);
    }
}
