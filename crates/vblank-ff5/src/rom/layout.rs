//! Where things are in the ROM. The Japanese release and the RPGe translation agree on all of it.

use std::fmt;
use std::ops::Range;

/// An address as the console sees it, such as `0xD9_7F4E`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Address(pub u32);

impl Address {
    pub(crate) const fn new(bank: u8, offset: u16) -> Self {
        Self((bank as u32) << 16 | offset as u32)
    }

    pub(crate) const fn of_file_offset(offset: usize) -> Self {
        Self(if offset < 0x40_0000 { 0xC0_0000 | offset as u32 } else { offset as u32 })
    }

    pub(crate) const fn bank(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// Within its bank.
    pub(crate) const fn offset(self) -> usize {
        self.0 as usize & 0xFFFF
    }

    /// Addresses wrap within their bank.
    pub(crate) const fn plus(self, bytes: usize) -> Self {
        Self::new(self.bank(), (self.0 as u16).wrapping_add(bytes as u16))
    }

    /// Where it is in an image that has no copier header.
    pub(crate) const fn file_offset(self) -> usize {
        self.0 as usize & 0x3F_FFFF
    }

    pub(crate) const fn file_range(self, length: usize) -> Range<usize> {
        self.file_offset()..self.file_offset() + length
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02X}/{:04X}", self.bank(), self.offset())
    }
}

/// Records of one size, side by side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    start: Address,
    pub stride: usize,
    pub count: u16,
}

impl Table {
    pub(crate) const fn new(start: u32, stride: usize, count: u16) -> Self {
        Self { start: Address(start), stride, count }
    }

    /// Where it is in an image that has no copier header.
    pub(crate) const fn file_range(self) -> Range<usize> {
        self.start.file_range(self.stride * self.count as usize)
    }

    pub(crate) const fn entry(self, number: u16) -> Address {
        self.start.plus(self.stride * number as usize)
    }
}

pub(crate) const BANK_BYTES: usize = 0x1_0000;
pub(crate) const STOCK_BYTES: usize = 0x20_0000;
pub(crate) const COPIER_HEADER_BYTES: usize = 512;

pub(crate) const ROWS: Table = Table::new(0xD8_38EC, 5, 431);
pub(crate) const ROUTINE_POINTERS: Table = Table::new(0xD9_7D42, 2, 262);
pub(crate) const FRAME_POINTERS: Table = Table::new(0xD9_B35E, 2, 1397);
pub(crate) const PALETTES: Table = Table::new(0xD1_A3A0, 16, 128);
pub(crate) const MASK_PALETTES: Table = Table::new(0xD9_9655, 32, 16);
pub(crate) const WEAPONS: Table = Table::new(0xD9_9855, 9, 167);
pub(crate) const GRAPHICS_SETS: Table = Table::new(0xD0_DF68, 12, 7);
pub(crate) const SHAPES: Table = Table::new(0xC1_B31C, 2, 0x36);
/// The x and y at which the summons of rows 5F to 70 start.
pub(crate) const SUMMON_PLACES: Table = Table::new(0xC1_B395, 4, 18);

/// The operands in the game's code that hold the banks of the routines and of the frames.
pub(crate) const ROUTINE_BANK: Address = Address(0xC1_C100);
pub(crate) const FRAME_BANK: Address = Address(0xC1_6618);
pub(crate) const STOCK_BANK: u8 = 0xD9;
/// Where routines may lie in the stock bank: their own place, and eight spare bytes at its end.
pub(crate) const STOCK_ROUTINES: Range<usize> = 0x7F4E..0x9655;
pub(crate) const STOCK_SPARE: Range<usize> = 0xFFF8..BANK_BYTES;
/// Where frames may lie in the stock bank. Those before the effects' own belong to the weapons.
pub(crate) const STOCK_WEAPON_FRAMES: Range<usize> = 0xA7B0..0xB35E;
pub(crate) const STOCK_FRAMES: Range<usize> = 0xBE48..0xFFF8;

/// The four pairs of palettes that C1/01F6 loads for the battle screen, and the meteors' 5 among them.
pub(crate) const SCREEN_PALETTES: Range<u8> = 1..10;
/// The mask palettes that the game loads by itself: for a dissolve, under water, and at C1/B26C.
pub(crate) const SCREEN_MASK_PALETTES: [u8; 3] = [0, 8, 15];

/// Stands beside a table that an edit has laid out, so that later edits know it for their own.
pub(crate) const MARK: &[u8] = b"vblank";

pub(crate) const FINE_SINE: Address = Address(0xCE_F400);
pub(crate) const SINE: Address = Address(0xCE_F600);
pub(crate) const DISTANCE_STEPS: Address = Address(0xCE_F700);
pub(crate) const ANGLES: Address = Address(0xCE_FB00);
pub(crate) const RANDOM: Address = Address(0xC0_FEC0);
pub(crate) const CODE_BANK: u8 = 0xC1;

pub(crate) const TITLE: Address = Address(0xC0_FFC0);
pub(crate) const SIZE_CODE: Address = Address(0xC0_FFD7);
/// The checksum's complement, and then the checksum.
pub(crate) const CHECKSUM: Address = Address(0xC0_FFDC);

/// Whether a number is the place of a stock routine: as the console has it, or in a file with or
/// without a copier header.
pub(crate) fn is_routine_address(number: u32) -> bool {
    let offsets = STOCK_ROUTINES.start..STOCK_ROUTINES.end + COPIER_HEADER_BYTES;
    [STOCK_BANK, STOCK_BANK & 0x3F].map(u32::from).contains(&(number >> 16))
        && offsets.contains(&usize::from(number as u16))
}
