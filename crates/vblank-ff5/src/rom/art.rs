//! The ROM's tiles, put together into sheets.

use vblank_core::{Diagnostic, Image};

use super::Rom;
use super::layout::{self, Address};
use crate::format::Row;
use crate::program::SHEET;
use crate::rules::WILD_POINTER;

/// The descriptor of each graphics set. The other two belong to the weapons.
const DESCRIPTORS: [u16; 5] = [0, 3, 4, 2, 5];
const TILES_ACROSS: usize = 16;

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
    /// The 32 sheets of a graphics set, each with its [`Row::graphics`].
    pub(super) fn sheets(&self, set: u8) -> Result<impl Iterator<Item = (u8, Image)>, Diagnostic> {
        let descriptor = layout::GRAPHICS_SETS.entry(DESCRIPTORS[usize::from(set)]);
        let [list, tiles] = [(0, "tile list"), (4, "tiles")].map(|(field, what)| {
            let pointer = descriptor.plus(field);
            let address = Address::new(self.byte(pointer.plus(2)), self.word(pointer));
            self.bank(address.bank()).map(|_| address).ok_or_else(|| {
                let message = format!(
                    "the {what} of graphics set {set} would be at {address}, outside the ROM"
                );
                WILD_POINTER.report(message).at(self.locate(pointer))
            })
        });
        let (list, tiles, deep) = (list?, tiles?, set == Row::SIXTEEN_COLOR_SET);
        Ok((0..32).filter_map(move |index| {
            Some((set << 5 | index, self.sheet(list.plus(64 * usize::from(index)), tiles, deep)?))
        }))
    }

    fn sheet(&self, list: Address, tiles: Address, deep: bool) -> Option<Image> {
        let mut pixels = vec![0; SHEET.area()];
        let (lines, _) = pixels.as_chunks_mut::<8>();
        for place in 0..lines.len() / 8 {
            let entry = u16::from_be_bytes(self.bytes(list.plus(2 * place)));
            let (number, size) = if deep { (entry & 0x3FF, 32) } else { (entry & 0x3FFF, 24) };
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
        Image::indexed(SHEET, pixels, Vec::new())
    }
}
