//! Rows of 8x8 tiles, as colour numbers.

use super::layers::select;

/// The `N` bytes of a tile's row at `offset`. Past the end of `tiles` it is transparent.
#[inline]
pub(super) fn row<const N: usize>(tiles: &[u8], offset: usize) -> [u8; N] {
    tiles.get(offset..offset + N).and_then(|bytes| bytes.try_into().ok()).unwrap_or([0; N])
}

/// A row of a 16-colour tile, flipped left to right.
#[inline]
pub(super) fn mirrored(row: [u8; 4]) -> [u8; 4] {
    let row = u32::from_le_bytes(row);
    (row >> 4 & 0x0F0F_0F0F | row << 4 & 0xF0F0_F0F0).to_be_bytes()
}

/// Unpacks 16-colour pixels, two to a byte, to a colour number each. `first_colors` gives the start
/// of each byte's palette. Colour 0 stays 0, which is transparent.
#[inline]
pub(super) fn unpack_16(packed: &[u8], first_colors: impl Iterator<Item = u8>, pixels: &mut [u8]) {
    for ((pair, byte), first) in pixels.as_chunks_mut().0.iter_mut().zip(packed).zip(first_colors) {
        let color = |number: u8| select(number == 0, 0, first | number);
        *pair = [color(byte & 15), color(byte >> 4)];
    }
}
