//! Pictures to tiles, and tiles to pixels.

use std::borrow::Cow;

use vblank_core::{Pixels, Rgb555, Rgba, Size};
use vblank_files::{ColorType, Picture};

use super::plan::GfxInput;

/// A tile is 8 by 8 pixels of four bits, and tile numbers count in these even at eight bits.
pub(crate) const TILE_BYTES: usize = 32;

/// The tiles of a picture. `colors` gives numbers to the pixels of one that was saved as RGB.
pub(super) fn cut(picture: &Picture, how: &GfxInput, colors: &[Rgb555]) -> Result<Vec<u8>, String> {
    let size = picture.image.size();
    let (width, height) = (size.width as usize, size.height as usize);
    let (block_width, block_height) = (how.block.0 * 8, how.block.1 * 8);
    if width % block_width != 0 || height % block_height != 0 {
        return Err(format!(
            "it is {width}x{height}, which cannot be cut into blocks of {block_width}x{block_height}"
        ));
    }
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
    let corners = |across: usize, down: usize, (step_x, step_y): (usize, usize)| {
        (0..down)
            .step_by(step_y)
            .flat_map(move |y| (0..across).step_by(step_x).map(move |x| y * width + x))
    };
    let blocks = corners(width, height, (block_width, block_height));
    let tiles = blocks
        .flat_map(|block| corners(block_width, block_height, (8, 8)).map(move |tile| block + tile));
    let mut bytes = Vec::with_capacity(indices.len() * how.bits / 8);
    for tile in tiles {
        for row in (0..8).map(|y| &indices[tile + y * width..][..8]) {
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
    let kept = how.count.map_or(bytes.len(), |tiles| bytes.len().min(tiles * 8 * how.bits));
    if !how.cuts_only_blanks || bytes[kept..].iter().all(|&byte| byte == 0) {
        bytes.truncate(kept);
    }
    Ok(bytes)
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
            let how = GfxInput { bits, block: (2, 2), ..GfxInput::new(path.into()) };
            let tiles = cut(&picture, &how, &[]).unwrap();
            assert_eq!(
                assemble(&tiles[tiles.len() / 2..], Size::new(16, 16), bits == 8),
                right_half
            );
        }
    }
}
