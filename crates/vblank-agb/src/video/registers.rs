//! The video registers, and the fields in them.

use vblank_core::{Matrix, Size};

pub(crate) const WIDTH: usize = 240;
pub(crate) const HEIGHT: usize = 160;
pub(crate) const SCREEN: Size = Size::new(WIDTH as u32, HEIGHT as u32);
pub(crate) const REGISTER_BYTES: usize = 0x56;

/// Offsets from the start of I/O memory.
pub(crate) mod register {
    pub(crate) const DISPCNT: usize = 0x00;
    pub(crate) const DISPSTAT: usize = 0x04;
    pub(crate) const VCOUNT: usize = 0x06;
    pub(crate) const BG0CNT: usize = 0x08;
    pub(crate) const BG0HOFS: usize = 0x10;
    pub(crate) const BG2PA: usize = 0x20;
    /// `BG2X`, `BG2Y`, `BG3X` and `BG3Y`.
    pub(crate) const ORIGINS: [usize; 4] = [0x28, 0x2C, 0x38, 0x3C];
    pub(crate) const WIN0H: usize = 0x40;
    pub(crate) const WIN0V: usize = 0x44;
    pub(crate) const WININ: usize = 0x48;
    pub(crate) const WINOUT: usize = 0x4A;
    pub(crate) const MOSAIC: usize = 0x4C;
    pub(crate) const BLDCNT: usize = 0x50;
    pub(crate) const BLDALPHA: usize = 0x52;
    pub(crate) const BLDY: usize = 0x54;
}

/// The last value written to each video register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Registers([u16; REGISTER_BYTES / 2]);

impl Default for Registers {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Registers {
    /// The register at an offset from the start of I/O memory; 0 past the video registers.
    pub fn get(&self, offset: u32) -> u16 {
        self.0.get(offset as usize / 2).copied().unwrap_or(0)
    }

    /// The 23 registers on which a picture in mode 0 depends, in order of address and without
    /// their unused bits.
    pub fn summary(&self) -> [u16; 23] {
        let offsets = [0..=0, 0x08..=0x1E, 0x40..=0x4C, 0x50..=0x54];
        let mut offsets = offsets.into_iter().flat_map(|range| range.step_by(2));
        std::array::from_fn(|_| {
            let offset = offsets.next().unwrap_or_default();
            let mask = match offset {
                0x08 | 0x0A => 0xDFFF,
                0x10..=0x1E => 0x01FF,
                register::WININ | register::WINOUT => 0x3F3F,
                register::BLDCNT => 0x3FFF,
                register::BLDALPHA => 0x1F1F,
                register::BLDY => 0x001F,
                _ => 0xFFFF,
            };
            self.at(offset) & mask
        })
    }

    pub(crate) fn at(&self, offset: usize) -> u16 {
        self.0[offset / 2]
    }

    /// The low and the high byte of a register.
    pub(crate) fn bytes(&self, offset: usize) -> [u8; 2] {
        self.at(offset).to_le_bytes()
    }

    pub(crate) fn set_byte(&mut self, offset: usize, byte: u8) {
        let mut bytes = self.bytes(offset);
        bytes[offset % 2] = byte;
        self.0[offset / 2] = u16::from_le_bytes(bytes);
    }

    pub(crate) fn mode(&self) -> u16 {
        self.at(register::DISPCNT) & 7
    }

    /// `DISPCNT_HBLANK_INTERVAL`, which leaves sprites fewer cycles a line.
    pub(crate) fn frees_hblank(&self) -> bool {
        self.display_bit(5)
    }

    pub(crate) fn maps_objects_in_1d(&self) -> bool {
        self.display_bit(6)
    }

    pub(crate) fn is_forced_blank(&self) -> bool {
        self.display_bit(7)
    }

    /// The layers that are on: bits 0 to 3 for the backgrounds, and 4 for sprites.
    pub(crate) fn enabled_layers(&self) -> u8 {
        self.bytes(register::DISPCNT)[1] & 0x1F
    }

    /// Whether window 0, window 1 and the object window are on.
    pub(crate) fn enabled_windows(&self) -> [bool; 3] {
        [13, 14, 15].map(|bit| self.display_bit(bit))
    }

    /// The width and height of a mosaic block on backgrounds, and then on sprites.
    pub(crate) fn mosaic(&self) -> [[usize; 2]; 2] {
        self.bytes(register::MOSAIC).map(|byte| [byte & 15, byte >> 4].map(|n| usize::from(n) + 1))
    }

    /// The matrix of BG2 or BG3.
    pub(crate) fn matrix(&self, layer: usize) -> Matrix {
        let start = register::BG2PA + 0x10 * (layer - 2);
        let [pa, pb, pc, pd] = [0, 2, 4, 6].map(|offset| self.at(start + offset) as i16);
        Matrix { pa, pb, pc, pd }
    }

    /// One of [`register::ORIGINS`], which are signed numbers of 28 bits.
    pub(crate) fn origin(&self, index: usize) -> i32 {
        let offset = register::ORIGINS[index];
        (i32::from(self.at(offset)) | i32::from(self.at(offset + 2)) << 16) << 4 >> 4
    }

    fn display_bit(&self, bit: u16) -> bool {
        self.at(register::DISPCNT) >> bit & 1 == 1
    }
}
