//! The ROM's tiles, put together into sheets.

use vblank_core::{Diagnostic, Image};

use super::Rom;
use super::layout::{self, Address};
use crate::format::Row;
use crate::program::SHEET;
use crate::rules::WILD_POINTER;

pub(super) const TILES_ACROSS: usize = 16;
pub(super) const SHEET_TILES: usize = 128;
/// Each index of a set starts this much further along its tile list, so neighbours overlap.
pub(super) const ENTRIES_PER_INDEX: usize = 32;
/// As many as the last index reads.
pub(super) const LIST_ENTRIES: usize = 31 * ENTRIES_PER_INDEX + SHEET_TILES;
const TILE_PIXELS: usize = 8 * 8;
/// In the set with sixteen colours (C1/ABD7).
pub(super) const TILE_NUMBER_BITS: u16 = 0x3FF;

/// Where the addresses of a graphics set are kept. The two other descriptors belong to the weapons.
pub(super) fn descriptor(set: u8) -> Address {
    layout::GRAPHICS_SETS.entry([0, 3, 4, 2, 5][usize::from(set)])
}

/// The bits of a byte, one to a byte, with the highest first.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8] |= ((at as u64 / 8) >> (at % 8) & 1) << (8 * (at % 8));
        at += 1;
    }
    table
};

impl Rom {
    /// Where the tile list and the tiles of a graphics set are.
    pub(super) fn set_addresses(&self, set: u8) -> Result<[Address; 2], Diagnostic> {
        let [list, tiles] = [(0, "tile list"), (4, "tiles")].map(|(field, what)| {
            let pointer = descriptor(set).plus(field);
            let address = Address::new(self.byte(pointer.plus(2)), self.word(pointer));
            self.bank(address.bank()).map(|_| address).ok_or_else(|| {
                let message = format!(
                    "the {what} of graphics set {set} would be at {address}, outside the ROM"
                );
                WILD_POINTER.report(message).at(self.locate(pointer))
            })
        });
        Ok([list?, tiles?])
    }

    /// A tile's number, under a bit for each way to flip it.
    pub(super) fn list_entry(&self, list: Address, place: usize) -> u16 {
        u16::from_be_bytes(self.bytes(list.plus(2 * place)))
    }

    /// The 32 sheets of a graphics set, each with its [`Row::graphics`].
    pub(super) fn sheets(&self, set: u8) -> Result<impl Iterator<Item = (u8, Image)>, Diagnostic> {
        let ([list, tiles], deep) = (self.set_addresses(set)?, set == Row::SIXTEEN_COLOR_SET);
        // The sheets are windows on one tall strip of tiles.
        let strip = self.strip(list, tiles, deep);
        Ok((0..32).filter_map(move |index| {
            let pixels =
                &strip[usize::from(index) * ENTRIES_PER_INDEX * TILE_PIXELS..][..SHEET.area()];
            Some((set << 5 | index, Image::indexed(SHEET, pixels.to_vec(), Vec::new())?))
        }))
    }

    fn strip(&self, list: Address, tiles: Address, deep: bool) -> Vec<u8> {
        let mut pixels = vec![0; LIST_ENTRIES * TILE_PIXELS];
        let (lines, _) = pixels.as_chunks_mut::<8>();
        for place in 0..LIST_ENTRIES {
            let entry = self.list_entry(list, place);
            let (number, size) =
                if deep { (entry & TILE_NUMBER_BITS, 32) } else { (entry & 0x3FFF, 24) };
            let tile: [u8; 32] = self.bytes(tiles.plus(size * usize::from(number)));
            for y in 0..8 {
                let high =
                    if deep { [tile[16 + 2 * y], tile[17 + 2 * y]] } else { [tile[16 + y], 0] };
                let planes = [high[1], high[0], tile[2 * y + 1], tile[2 * y]];
                let line =
                    planes.iter().fold(0, |line, &plane| line << 1 | SPREAD[usize::from(plane)]);
                let y = if entry & 0x8000 == 0 { y } else { 7 - y };
                lines[(place / TILES_ACROSS * 8 + y) * TILES_ACROSS + place % TILES_ACROSS] =
                    if entry & 0x4000 == 0 { line.to_be_bytes() } else { line.to_le_bytes() };
            }
        }
        pixels
    }
}
