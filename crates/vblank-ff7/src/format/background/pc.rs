//! Sections 9 and 4 of a PC field: tiles with their pages, and palettes.

use alloc::vec::Vec;

use vblank_core::bytes::Cursor;

use super::{Result, check_count, corner, cut, is_in_reach};
use crate::field::PALETTE_COLORS;
use crate::field::background::{Background, Blend, Colors, FARTHEST, Tile};

const PART: &str = "background";
const TILE_BYTES: usize = 52;
const PAGES: usize = 42;
const PAGE_PIXELS: usize = 256 * 256;

pub(crate) fn read(section: &[u8], palette_section: &[u8]) -> Result<Background> {
    let mut at = Cursor::new(section, PART);
    at.take(5)?;
    expect(&mut at, "PALETTE")?;
    let key_flags = at.take(20)?;
    at.take(4)?;
    expect(&mut at, "BACK")?;
    let mut layers = Vec::new();
    for (layer, unused) in (0..).zip([6, 20, 14, 14]) {
        if layer == 0 || at.u8()? != 0 {
            let [_width, _height, count] = at.array(Cursor::u16)?;
            at.take(unused)?;
            layers.push((layer, at.take(check_count(&at, count.into())? * TILE_BYTES)?));
        }
    }
    expect(&mut at, "TEXTURE")?;
    let pages = at.many(PAGES, read_page)?;

    let mut tiles = Vec::new();
    for (layer, records) in layers {
        for record in records.chunks_exact(TILE_BYTES) {
            tiles.extend(read_tile(record, layer, &pages, key_flags)?.filter(is_in_reach));
        }
    }
    Ok(Background { tiles, palettes: read_palettes(palette_section)? })
}

fn expect(at: &mut Cursor, marker: &str) -> Result<()> {
    let offset = at.position();
    if at.take(marker.len())? != marker.as_bytes() {
        return Err(at.error(format_args!("the word {marker} is not at offset {offset}")));
    }
    Ok(())
}

/// The pixels of a page, of one or two bytes each; none if it is absent.
fn read_page<'a>(at: &mut Cursor<'a>) -> Result<&'a [u8]> {
    if at.u16()? == 0 {
        return Ok(&[]);
    }
    match at.array(Cursor::u16)? {
        [_, bytes @ (1 | 2)] => at.take(PAGE_PIXELS * usize::from(bytes)),
        [_, bytes] => Err(at.error(format_args!("a page has {bytes} bytes a pixel, not 1 or 2"))),
    }
}

/// `None` if its page is absent.
fn read_tile(record: &[u8], layer: u8, pages: &[&[u8]], key_flags: &[u8]) -> Result<Option<Tile>> {
    let mut at = Cursor::new(record, PART);
    let corner = corner(&mut at)?;
    let [_, plain_uv, blended_uv, _size]: [[u16; 2]; 4] = at.array(|at| at.array(Cursor::u16))?;
    let (palette, depth) = (usize::from(at.u16()?), at.u16()?);
    let [group, mask, blended, _] = at.bytes().map(|it| if layer == 0 { [0; 4] } else { it })?;
    let [mode, plain_page, blended_page] = at.array(Cursor::u16)?;
    let (page, uv) = if blended == 0 { (plain_page, plain_uv) } else { (blended_page, blended_uv) };
    let page = pages.get(usize::from(page)).copied().unwrap_or_default();
    let (colors, texels) = match page.len() / PAGE_PIXELS {
        0 => return Ok(None),
        1 => {
            let keyed = key_flags.get(palette).is_some_and(|&flag| flag != 0);
            let colors = Colors::Pc { first: palette * PALETTE_COLORS, keyed };
            (colors, cut(layer, uv, |u, v| page[v * 256 + u].into()))
        }
        _ => {
            let (words, _) = page.as_chunks();
            (
                Colors::Direct,
                cut(layer, uv, |u, v| direct_color(u16::from_le_bytes(words[v * 256 + u]))),
            )
        }
    };
    let depth = if layer == 1 { depth } else { FARTHEST };
    let blend = (blended != 0).then(|| Blend::from_mode(mode));
    Ok(Some(Tile { layer, corner, depth, group, mask, blend, colors, texels }))
}

/// A page's own colours have red highest. Since 0 is clear, 0x0821 stands for black.
fn direct_color(word: u16) -> u16 {
    const OPAQUE: u16 = 0x8000;
    match word {
        0 => 0,
        0x0821 => OPAQUE,
        _ => OPAQUE | word >> 11 | (word >> 6 & 31) << 5 | (word & 31) << 10,
    }
}

fn read_palettes(section: &[u8]) -> Result<Vec<u16>> {
    let mut at = Cursor::new(section, "palette section");
    let [.., count] = at.array::<_, 6>(Cursor::u16)?;
    at.many(usize::from(count) * PALETTE_COLORS, Cursor::u16)
}
