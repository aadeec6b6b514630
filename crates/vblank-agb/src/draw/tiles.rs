//! Rows of 8x8 tiles, as eight colour numbers in one word with the leftmost lowest.

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The row of a 16-colour tile at `offset`, in the colours of `palette`. Past the end of `tiles`
/// it is transparent.
#[inline]
pub(super) fn row_of_16(tiles: &[u8], offset: usize, palette: u8) -> u64 {
    let Some(&bytes) = tiles.get(offset..).and_then(<[u8]>::first_chunk) else { return 0 };
    // Spreads the eight nibbles out to a byte each.
    let mut row = u64::from(u32::from_le_bytes(bytes));
    row = (row | row << 16) & 0x0000_FFFF_0000_FFFF;
    row = (row | row << 8) & 0x00FF_00FF_00FF_00FF;
    row = (row | row << 4) & (15 * LOW_BITS);
    // Adding 15 carries into bit 4 unless the number is 0, which must stay transparent.
    let opaque = (row + 15 * LOW_BITS) & (16 * LOW_BITS);
    row | (opaque * u64::from(palette))
}

/// The row of a 256-colour tile at `offset`. Past the end of `tiles` it is transparent.
#[inline]
pub(super) fn row_of_256(tiles: &[u8], offset: usize) -> u64 {
    tiles.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u64::from_le_bytes(bytes))
}
