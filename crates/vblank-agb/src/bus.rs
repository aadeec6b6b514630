//! The memory map, and the copies that DMA and the BIOS make across it.

use std::sync::Arc;

use crate::memory::{Memory, Width};
use crate::video::{OBJECT_TILES, REGISTER_BYTES, VRAM_BYTES, Video, register};

const IO_BYTES: usize = 0x400;
const KEYINPUT: usize = 0x130;
const NO_KEY_HELD: u16 = 0x03FF;

/// The part of the address space that the console owns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bus {
    pub video: Video,
    /// The I/O registers as they read. `video` has its own copy of those that it uses.
    io: [u8; IO_BYTES],
    /// Whether `video` has been written since this was last cleared.
    pub is_video_written: bool,
    /// Which of `BG2X`, `BG2Y`, `BG3X` and `BG3Y` have been written since this was last cleared.
    pub is_origin_written: [bool; 4],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Io,
    Palettes,
    Vram,
    Oam,
}

/// Where an address lies, and how many bytes follow it before its region ends or repeats.
#[derive(Clone, Copy)]
struct Place {
    region: Region,
    offset: usize,
    room: usize,
}

impl Place {
    fn of(address: u32) -> Option<Self> {
        let within = address as usize & 0xFF_FFFF;
        let (region, offset, size) = match address >> 24 {
            4 if within < IO_BYTES => (Region::Io, within, IO_BYTES),
            5 => (Region::Palettes, within % 0x400, 0x400),
            // VRAM repeats every 128 KiB, with its last 32 KiB there twice.
            6 if within % 0x2_0000 < VRAM_BYTES => (Region::Vram, within % 0x2_0000, VRAM_BYTES),
            6 => (Region::Vram, within % 0x2_0000 - 0x8000, VRAM_BYTES),
            7 => (Region::Oam, within % 0x400, 0x400),
            _ => return None,
        };
        Some(Self { region, offset, room: size - offset })
    }
}

/// A copy of `count` units. Each step is the number of units to move on by: 1, 0 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    pub source: u32,
    pub destination: u32,
    pub count: u32,
    pub width: Width,
    pub source_step: i32,
    pub destination_step: i32,
}

impl Transfer {
    /// The transfer that goes on from where this one ends.
    pub(crate) fn next(self) -> Self {
        self.advanced(self.count)
    }

    fn advanced(self, units: u32) -> Self {
        let bytes = (units * self.width as u32) as i32;
        Self {
            source: self.source.wrapping_add_signed(bytes * self.source_step),
            destination: self.destination.wrapping_add_signed(bytes * self.destination_step),
            ..self
        }
    }
}

impl Default for Bus {
    fn default() -> Self {
        let mut bus = Self {
            video: Video::default(),
            io: [0; IO_BYTES],
            is_video_written: false,
            is_origin_written: [false; 4],
        };
        bus.set_io(KEYINPUT, NO_KEY_HELD);
        bus
    }
}

impl Bus {
    pub(crate) fn io(&self, offset: usize) -> u16 {
        u16::from_le_bytes([self.io[offset], self.io[offset + 1]])
    }

    /// Changes a register as the hardware itself does, read-only or not.
    pub(crate) fn set_io(&mut self, offset: usize, value: u16) {
        self.io[offset..][..2].copy_from_slice(&value.to_le_bytes());
    }

    /// One read by the processor; 0 where nothing is mapped.
    pub(crate) fn load(&self, address: u32, width: Width) -> u32 {
        let mut bytes = [0; 4];
        if let Some(Place { region, offset, .. }) = Place::of(width.align(address)) {
            let len = width as usize;
            bytes[..len].copy_from_slice(&self.region(region)[offset..][..len]);
        }
        u32::from_le_bytes(bytes)
    }

    /// One write by the processor.
    pub(crate) fn store<M: Memory>(
        &mut self,
        memory: &mut M,
        address: u32,
        width: Width,
        value: u32,
    ) -> Result<(), M::Error> {
        let bytes = value.to_le_bytes();
        match Place::of(address).filter(|_| width == Width::Byte) {
            // Video memory is 16 bits wide: a single byte is dropped, or written to both halves.
            Some(Place { region: Region::Oam, .. }) => Ok(()),
            Some(Place { region: Region::Vram, offset: OBJECT_TILES.., .. }) => Ok(()),
            Some(Place { region: Region::Vram | Region::Palettes, .. }) => {
                self.write(memory, Width::Half.align(address), &[bytes[0]; 2])
            }
            _ => self.write(memory, width.align(address), &bytes[..width as usize]),
        }
    }

    pub(crate) fn read<M: Memory>(
        &self,
        memory: &mut M,
        mut address: u32,
        mut into: &mut [u8],
    ) -> Result<(), M::Error> {
        while !into.is_empty() {
            let Some(Place { region, offset, room }) = Place::of(address) else {
                return memory.read(address, into);
            };
            let (part, rest) = into.split_at_mut(room.min(into.len()));
            part.copy_from_slice(&self.region(region)[offset..][..part.len()]);
            (address, into) = (address + part.len() as u32, rest);
        }
        Ok(())
    }

    pub(crate) fn write<M: Memory>(
        &mut self,
        memory: &mut M,
        mut address: u32,
        mut bytes: &[u8],
    ) -> Result<(), M::Error> {
        while !bytes.is_empty() {
            let Some(place) = Place::of(address) else { return memory.write(address, bytes) };
            let (part, rest) = bytes.split_at(place.room.min(bytes.len()));
            self.write_within(place, part);
            (address, bytes) = (address + part.len() as u32, rest);
        }
        Ok(())
    }

    pub(crate) fn transfer<M: Memory>(
        &mut self,
        memory: &mut M,
        transfer: Transfer,
    ) -> Result<(), M::Error> {
        let Transfer { count, width, source_step, destination_step, .. } = transfer;
        let (source, destination) =
            (width.align(transfer.source), width.align(transfer.destination));
        let (unit, len) = (width as usize, count as usize * width as usize);
        // A copy onto its own later bytes repeats a pattern, so it must go a unit at a time.
        let feeds_itself = (1..len as u32).contains(&destination.wrapping_sub(source));
        if count > 1 && destination_step == 1 && source_step >= 0 && !feeds_itself {
            memory.charge(len)?;
            let mut bytes = vec![0; if source_step == 0 { unit } else { len }];
            self.read(memory, source, &mut bytes)?;
            if source_step == 0 {
                bytes = bytes.repeat(count as usize);
            }
            return self.write(memory, destination, &bytes);
        }
        // Each unit takes about as long as 32 bytes of a block.
        memory.charge(count as usize * 32)?;
        let first = Transfer { source, destination, ..transfer };
        (0..count).map(|done| first.advanced(done)).try_for_each(|step| {
            let bytes = &mut [0; 4][..unit];
            self.read(memory, step.source, bytes)?;
            self.write(memory, step.destination, bytes)
        })
    }

    fn region(&self, region: Region) -> &[u8] {
        match region {
            Region::Io => &self.io,
            Region::Palettes => self.video.palettes(),
            Region::Vram => self.video.vram(),
            Region::Oam => self.video.oam(),
        }
    }

    fn write_within(&mut self, Place { region, offset, .. }: Place, bytes: &[u8]) {
        let range = offset..offset + bytes.len();
        // Games rewrite palettes and OAM every frame. If nothing changes, clones go on sharing them.
        if region != Region::Io && self.region(region)[range.clone()] == *bytes {
            return;
        }
        let target: &mut [u8] = match region {
            Region::Io => return range.zip(bytes).for_each(|(at, &byte)| self.write_io(at, byte)),
            Region::Palettes => Arc::make_mut(&mut self.video.palettes),
            Region::Vram => Arc::make_mut(&mut self.video.vram),
            Region::Oam => Arc::make_mut(&mut self.video.oam),
        };
        target[range].copy_from_slice(bytes);
        self.is_video_written = true;
    }

    fn write_io(&mut self, offset: usize, byte: u8) {
        const STATUS_FLAGS: u8 = 0b111;
        const INTERRUPT_FLAGS: usize = 0x202;
        self.io[offset] = match offset & !1 {
            register::DISPSTAT if offset == register::DISPSTAT => {
                byte & !STATUS_FLAGS | self.io[offset] & STATUS_FLAGS
            }
            register::DISPSTAT => byte,
            register::VCOUNT | KEYINPUT | INTERRUPT_FLAGS => return,
            ..REGISTER_BYTES => {
                self.video.registers.set_byte(offset, byte);
                self.is_video_written = true;
                if let Some(origin) = register::ORIGINS.iter().position(|&at| at == offset & !3) {
                    self.is_origin_written[origin] = true;
                }
                byte
            }
            _ => byte,
        };
    }
}
