//! A PlayStation field's tile map, and the video memory that its `.MIM` fills.

use alloc::vec;
use alloc::vec::Vec;

use vblank_core::bytes::Cursor;

use super::{Result, check_count, corner, cut, is_in_reach};
use crate::field::PALETTE_COLORS;
use crate::field::background::{Background, Blend, Colors, FARTHEST, Tile};
use crate::format::lzs;

const PART: &str = "tile map";
const VRAM_WIDTH: usize = 1024;
const VRAM_HEIGHT: usize = 512;
const FIRST_PALETTE_ROW: usize = 480;
const END_OF_LAYER: u16 = 0x7FFF;
const NEXT_PAGE: u16 = 0x7FFE;

pub(crate) fn read(tile_map: &[u8], mim: &[u8]) -> Result<Background> {
    let vram = read_vram(&lzs::unpack(mim)?)?;
    let mut lists = Cursor::new(tile_map, PART);
    let starts: [u32; 4] = lists.array(Cursor::u32)?;
    let [plain, pages, sorted, moving] = starts.map(|start| {
        let mut at = Cursor::new(tile_map, PART);
        at.take(start as usize).map(|_| at)
    });
    let (mut records, mut pages) = ([plain?, sorted?, moving?], pages?);

    let mut tiles = Vec::new();
    for layer in 0..4 {
        let records = &mut records[usize::from(layer).min(2)];
        // A page applies to the tiles listed before it.
        let (mut listed, mut total) = (0, 0);
        loop {
            let first = lists.u16()?;
            let [_, count] =
                if first == END_OF_LAYER { [0; 2] } else { lists.array(Cursor::u16)? };
            if !(NEXT_PAGE..=END_OF_LAYER).contains(&first) {
                listed += usize::from(count);
                total = check_count(&lists, total + usize::from(count))?;
                continue;
            }
            let page = if first == NEXT_PAGE { pages.u16()? } else { 0 };
            let run = records
                .many(core::mem::take(&mut listed), |at| read_tile(at, layer, page, &vram))?;
            tiles.extend(run.into_iter().filter(is_in_reach));
            if first == END_OF_LAYER {
                break;
            }
        }
    }
    let rows = vram.chunks_exact(VRAM_WIDTH).skip(FIRST_PALETTE_ROW);
    Ok(Background {
        tiles,
        palettes: rows.flat_map(|row| &row[..PALETTE_COLORS]).copied().collect(),
    })
}

fn read_vram(mim: &[u8]) -> Result<Vec<u16>> {
    const HEADER_BYTES: usize = 12;
    let mut vram = vec![0; VRAM_WIDTH * VRAM_HEIGHT];
    let mut at = Cursor::new(mim, "MIM file");
    while at.position() == 0 || at.rest().len() >= HEADER_BYTES {
        let Some(size) = (at.u32()? as usize).checked_sub(4) else { break };
        let mut block = at.split(size)?;
        let [x, y, width, height] = block.array(Cursor::u16)?.map(usize::from);
        if x + width > VRAM_WIDTH || y + height > VRAM_HEIGHT {
            return Err(
                at.error(format_args!("the block at {x},{y} does not fit the video memory"))
            );
        }
        for row in y..y + height {
            let (cells, _) = block.take(2 * width)?.as_chunks();
            let target = vram[row * VRAM_WIDTH + x..].iter_mut();
            target.zip(cells).for_each(|(cell, &bytes)| *cell = u16::from_le_bytes(bytes));
        }
    }
    Ok(vram)
}

fn read_tile(at: &mut Cursor, layer: u8, page: u16, vram: &[u16]) -> Result<Tile> {
    let (corner, uv, palette) = (corner(at)?, at.bytes()?.map(u16::from), usize::from(at.u16()?));
    let [page, depth] = if layer == 1 { at.array(Cursor::u16)? } else { [page, FARTHEST] };
    let [flags, mask] = if layer == 0 { [0; 2] } else { at.bytes()? };

    let (left, top) = (64 * usize::from(page & 15), 256 * usize::from(page >> 4 & 1));
    let bits = 4 << (page >> 7 & 3).min(2);
    let texels = cut(layer, uv, |u, v| {
        let cell = vram[(top + v) * VRAM_WIDTH + (left + u * bits / 16) % VRAM_WIDTH];
        cell >> (u * bits % 16) & u16::MAX >> (16 - bits)
    });
    let row = (palette >> 6).saturating_sub(FIRST_PALETTE_ROW);
    let first = row * PALETTE_COLORS + 16 * (palette & 63);
    let colors = if bits == 16 { Colors::Direct } else { Colors::Psx { first } };
    let blend = (flags & 0x80 != 0).then(|| Blend::from_mode(page >> 5));
    Ok(Tile { layer, corner, depth, group: flags & 63, mask, blend, colors, texels })
}
