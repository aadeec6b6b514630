//! Pictures to tiles, and tiles to pixels.

use std::borrow::Cow;

use vblank_core::{Pixels, Rgb555, Rgba, Size};
use vblank_files::{ColorType, Picture};

use super::options::Excess;
use super::plan::GfxInput;

/// A tile is 8 by 8 pixels of four bits, and tile numbers count in these even at eight bits.
pub(crate) const TILE_BYTES: usize = 32;

/// The bytes of a picture, and why the build refuses to make them, if it does.
pub(super) struct Cut {
    pub bytes: Vec<u8>,
    pub refusal: Option<String>,
}

/// The tiles of a picture. `colors` gives numbers to the pixels of one that was saved as RGB.
pub(super) fn cut(picture: &Picture, how: &GfxInput, colors: &[Rgb555]) -> Result<Cut, String> {
    let indices = match picture.image.pixels() {
        // The converter takes white for colour 0, except in a font.
        Pixels::Indexed { indices, .. }
            if picture.color_type == ColorType::Grey && how.bits != 2 =>
        {
            indices.iter().map(|level| !level).collect()
        }
        Pixels::Indexed { indices, .. } => Cow::from(indices),
        Pixels::Rgba(pixels) => numbered(pixels, colors)?.into(),
    };
    let size = picture.image.size();
    if how.options.is_plain {
        return Ok(plain(&indices, size, how));
    }
    let misfit = |(across, down): (usize, usize)| {
        let (Size { width, height }, across, down) = (size, across as u64 * 8, down as u64 * 8);
        let fits = u64::from(width) % across == 0 && u64::from(height) % down == 0;
        (!fits).then(|| {
            format!("it is {width}x{height}, which cannot be cut into blocks of {across}x{down}")
        })
    };
    misfit((1, 1)).map_or(Ok(()), Err)?;
    let refusal = misfit(how.options.block);
    let block = if refusal.is_some() { (1, 1) } else { how.options.block };

    let width = size.width as usize;
    let mut bytes = Vec::with_capacity(indices.len() * how.bits / 8);
    for (column, row) in tile_places(size, block) {
        for row in (row * 8..row * 8 + 8).map(|y| &indices[y * width + column * 8..][..8]) {
            match how.bits {
                1 => bytes.push(row.iter().rev().fold(0, |all, pixel| all << 1 | pixel & 1)),
                // A font's row is one halfword, with the leftmost pixel on top.
                2 => bytes.extend(
                    row.iter().fold(0, |all, pixel| all << 2 | u16::from(pixel & 3)).to_le_bytes(),
                ),
                8 => bytes.extend(row),
                _ => bytes
                    .extend(row.as_chunks().0.iter().map(|[left, right]| left & 15 | right << 4)),
            }
        }
    }
    let surplus = keep_counted(&mut bytes, how).err();
    Ok(Cut { bytes, refusal: refusal.or(surplus) })
}

/// The column and row of each tile of a picture, in the order in which blocks of this size store them.
pub(super) fn tile_places(
    picture: Size,
    (across, down): (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    let grid = |columns: usize, rows: usize| {
        (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)))
    };
    let blocks = grid(picture.width as usize / 8 / across, picture.height as usize / 8 / down);
    blocks.flat_map(move |(left, top)| {
        grid(across, down).map(move |(x, y)| (left * across + x, top * down + y))
    })
}

/// Follows `-num_tiles`. An error leaves all the tiles.
fn keep_counted(bytes: &mut Vec<u8>, how: &GfxInput) -> Result<(), String> {
    let (Some(count), tile_bytes) = (how.options.count, 8 * how.bits) else { return Ok(()) };
    let tiles = bytes.len() / tile_bytes;
    if count > tiles {
        return Err(format!("`-num_tiles` is {count}, and it has only {tiles}"));
    }
    let drawn = bytes[count * tile_bytes..].iter().position(|&byte| byte != 0);
    match (drawn, how.options.excess) {
        (None, _) | (_, Excess::Cut) => bytes.truncate(count * tile_bytes),
        (_, Excess::Kept) => {}
        (Some(at), Excess::Refused) => {
            let tile = count + at / tile_bytes;
            return Err(format!(
                "`-num_tiles {count}` would cut off tile {tile}, which is not blank, and `-Werror=num_tiles` forbids that"
            ));
        }
    }
    Ok(())
}

/// The pixels row by row, the leftmost in the top bits of its byte.
fn plain(indices: &[u8], size: Size, how: &GfxInput) -> Cut {
    let (per_byte, group) = (8 / how.bits, how.options.data_width);
    let pack = |pixels: &[u8]| {
        pixels
            .iter()
            .fold(0, |all, &pixel| all << how.bits | u32::from(pixel) & ((1 << how.bits) - 1))
            as u8
    };
    let mut bytes: Vec<u8> = indices.chunks_exact(per_byte).map(pack).collect();
    bytes.chunks_exact_mut(group).for_each(<[u8]>::reverse);
    let refusal = if !bytes.len().is_multiple_of(group) {
        Some(format!("its {} bytes are no multiple of `-data_width {group}`", bytes.len()))
    } else {
        let width = size.width as usize;
        (!width.is_multiple_of(per_byte))
            .then(|| format!("`-plain` needs a width that is a multiple of {per_byte}"))
    };
    Cut { bytes, refusal }
}

/// The number in `colors` of each pixel, where there is no doubt about it.
fn numbered(pixels: &[Rgba], colors: &[Rgb555]) -> Result<Vec<u8>, String> {
    let has_alpha = pixels.iter().any(|pixel| pixel.a == 0);
    let number = |&pixel: &Rgba| {
        let color = Rgb555::from(pixel);
        let opaque = colors.iter().take(256).skip(1).position(|&own| own == color);
        let doubt = match (opaque, !has_alpha && colors.first() == Some(&color)) {
            _ if pixel.a == 0 => return Ok(0),
            (None, true) => return Ok(0),
            (Some(index), false) => return Ok(index as u8 + 1),
            (Some(_), true) => "is both the transparent colour and an opaque one of its palette",
            (None, false) => "is not in its palette",
        };
        Err(format!(
            "it was saved as RGB, and #{:02X}{:02X}{:02X} {doubt}",
            pixel.r, pixel.g, pixel.b
        ))
    };
    pixels.iter().map(number).collect()
}

/// The colour numbers of a sprite whose tiles are `bytes`, row by row. Tiles that are lacking are blank.
pub(super) fn assemble(bytes: &[u8], size: Size, has_256_colors: bool) -> Vec<u8> {
    let width = size.width as usize;
    let mut indices = vec![0; size.area()];
    let row_bytes = if has_256_colors { 8 } else { 4 };
    for (number, row) in bytes.chunks_exact(row_bytes).take(size.area() / 8).enumerate() {
        let (tile, across) = (number / 8, width / 8);
        let pixels =
            &mut indices[(tile / across * 8 + number % 8) * width + tile % across * 8..][..8];
        for (x, pixel) in pixels.iter_mut().enumerate() {
            *pixel = if has_256_colors { row[x] } else { row[x / 2] >> (x % 2 * 4) & 15 };
        }
    }
    indices
}

#[cfg(test)]
mod tests {
    use vblank_files::Files;

    use super::*;

    #[test]
    fn a_block_of_the_sprites_size_comes_back_as_it_was_drawn() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v1/graphics/pair.png");
        let picture = Files::default().png(path.as_ref()).unwrap();
        let Pixels::Indexed { indices, .. } = picture.image.pixels() else {
            panic!("it is indexed")
        };
        let right_half: Vec<u8> = indices.chunks(32).flat_map(|row| &row[16..]).copied().collect();
        for bits in [4, 8] {
            let mut how = GfxInput { bits, ..GfxInput::new(path.into()) };
            how.options.block = (2, 2);
            let tiles = cut(&picture, &how, &[]).unwrap().bytes;
            assert_eq!(
                assemble(&tiles[tiles.len() / 2..], Size::new(16, 16), bits == 8),
                right_half
            );
        }
    }
}
