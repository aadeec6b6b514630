//! Text and affine backgrounds.

use super::layers::Line;
use super::tiles;
use crate::video::{Band, OBJECT_TILES, Registers, register};

/// Room for the 31 tiles that a scrolled line touches, and one more, which suits vectorised loops.
pub(super) type Buffer = [u8; COLUMNS * 8];
const COLUMNS: usize = 32;

/// One background, by its number and its `BGxCNT`.
pub(super) struct Background {
    number: usize,
    control: usize,
}

impl Background {
    pub(super) fn new(registers: &Registers, number: usize) -> Self {
        Self { number, control: registers.at(register::BG0CNT + 2 * number).into() }
    }

    /// Its bit in `Layers`.
    pub(super) fn layer(&self) -> u8 {
        1 << self.number
    }

    pub(super) fn priority(&self) -> u8 {
        self.control as u8 & 3
    }

    /// The colour numbers of line `y`, or `None` if it is all transparent.
    pub(super) fn draw_line<'a>(
        &self,
        band: &Band,
        y: usize,
        buffer: &'a mut Buffer,
    ) -> Option<&'a Line> {
        let registers = &band.video.registers;
        let [block_width, block_height] =
            if self.is_set(6) { registers.mosaic()[0] } else { [1; 2] };
        let lines_into_block = y % block_height;
        let line = match (registers.mode(), self.number) {
            (0, _) | (1, 0 | 1) => self.text_line(band, y - lines_into_block, buffer)?,
            (1, 2) | (2, 2 | 3) => self.affine_line(band, y, lines_into_block, buffer)?,
            _ => return None,
        };
        if block_width > 1 {
            line.chunks_mut(block_width).for_each(|block| block.fill(block[0]));
        }
        Some(line)
    }

    fn text_line<'a>(&self, band: &Band, y: usize, buffer: &'a mut Buffer) -> Option<&'a mut Line> {
        const SCREEN_BLOCK: usize = 0x800;
        let (registers, vram) = (&band.video.registers, band.video.vram());
        let scroll = register::BG0HOFS + 4 * self.number;
        let (left, y) =
            (usize::from(registers.at(scroll)), y + usize::from(registers.at(scroll + 2)));
        let (is_wide, is_tall) = (self.is_set(14), self.is_set(15));

        // A map is made of screen blocks of 32 by 32 tiles, in reading order.
        let lower_block = usize::from(is_tall && y & 256 != 0) << usize::from(is_wide);
        let map_row = self.map_start() + lower_block * SCREEN_BLOCK + y / 8 % 32 * 64;
        let block = |is_right: bool| {
            let start = map_row + usize::from(is_wide && is_right) * SCREEN_BLOCK;
            &vram[start..start + 64]
        };
        let (first_column, starts_right) = (left / 8 % 32, left & 256 != 0);
        let mut entries = [[0; 2]; 64];
        entries.as_flattened_mut()[..64].copy_from_slice(block(starts_right));
        entries.as_flattened_mut()[64..].copy_from_slice(block(!starts_right));
        let entries: &[_; COLUMNS] = entries[first_column..].first_chunk()?;
        let entries = entries.map(u16::from_le_bytes);

        let tiles = &vram[self.tiles_start()..OBJECT_TILES];
        let rows =
            entries.map(|entry| (entry & 1023) * 8 + ((y as u16 % 8) ^ ((entry >> 11 & 1) * 7)));
        let is_flipped = |entry: u16| entry >> 10 & 1 == 1;
        if self.is_set(7) {
            for (column, pixels) in buffer.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                *pixels = tiles::row(tiles, usize::from(rows[column]) * 8);
                if is_flipped(entries[column]) {
                    pixels.reverse();
                }
            }
        } else {
            let mut packed = rows.map(|row| tiles::row(tiles, usize::from(row) * 4));
            if packed == [[0; 4]; COLUMNS] {
                return None;
            }
            for (row, entry) in packed.iter_mut().zip(entries) {
                *row = if is_flipped(entry) { tiles::mirrored(*row) } else { *row };
            }
            let first_colors =
                entries.map(|entry| (u32::from(entry >> 12) * 0x1010_1010).to_ne_bytes());
            tiles::unpack_16(
                packed.as_flattened(),
                first_colors.as_flattened().iter().copied(),
                buffer,
            );
        }
        buffer[left % 8..].first_chunk_mut()
    }

    fn affine_line<'a>(
        &self,
        band: &Band,
        y: usize,
        lines_into_block: usize,
        buffer: &'a mut Buffer,
    ) -> Option<&'a mut Line> {
        let vram = band.video.vram();
        let [pa, pb, pc, pd] = band.video.registers.matrix(self.number).to_array().map(i32::from);
        let origin = &band.origins_at(y)[2 * (self.number - 2)..];
        let back = lines_into_block as i32;
        let (u, v) = (origin[0] - back * pb, origin[1] - back * pd);
        let (side, wraps) = (128_usize << (self.control >> 14), self.is_set(13));
        let line: &mut Line = buffer.first_chunk_mut()?;
        for (x, pixel) in (0..).zip(line.iter_mut()) {
            let (u, v) = (((u + pa * x) >> 8) as usize, ((v + pc * x) >> 8) as usize);
            *pixel = if wraps || u < side && v < side {
                let (u, v) = (u % side, v % side);
                let tile = usize::from(vram[self.map_start() + v / 8 * (side / 8) + u / 8]);
                vram[self.tiles_start() + tile * 64 + v % 8 * 8 + u % 8]
            } else {
                0
            };
        }
        Some(line)
    }

    fn tiles_start(&self) -> usize {
        (self.control >> 2 & 3) * 0x4000
    }

    fn map_start(&self) -> usize {
        (self.control >> 8 & 31) * 0x800
    }

    fn is_set(&self, bit: usize) -> bool {
        self.control >> bit & 1 == 1
    }
}
