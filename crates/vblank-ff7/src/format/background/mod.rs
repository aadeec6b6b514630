//! Backgrounds, as each machine stores them.

mod pc;
mod psx;

use alloc::vec::Vec;

use vblank_core::Point;
use vblank_core::bytes::{Cursor, FormatError};

pub(super) use self::pc::read as read_pc;
pub(super) use self::psx::read as read_psx;
use crate::field::background::Tile;

type Result<T> = core::result::Result<T, FormatError>;

/// Of one layer.
const MAX_TILES: usize = 1 << 14;
/// A tile further from the origin than this is left out. It bounds the size of the picture.
const MAX_COORDINATE: u32 = 2048;

fn check_count(at: &Cursor, tiles: usize) -> Result<usize> {
    if tiles > MAX_TILES {
        return Err(
            at.error(format_args!("a layer has {tiles} tiles, and the limit is {MAX_TILES}"))
        );
    }
    Ok(tiles)
}

fn corner(at: &mut Cursor) -> Result<Point> {
    Ok(Point::new(at.i16()?.into(), at.i16()?.into()))
}

fn is_in_reach(tile: &Tile) -> bool {
    tile.corner.x.unsigned_abs().max(tile.corner.y.unsigned_abs()) <= MAX_COORDINATE
}

/// The texels of a tile at `[u, v]` of a page of 256 by 256, which wraps round.
fn cut(layer: u8, [u, v]: [u16; 2], texel: impl Fn(usize, usize) -> u16) -> Vec<u16> {
    let side = Tile::side(layer);
    let within = |start: u16, step: usize| (usize::from(start) + step) % 256;
    (0..side * side).map(|at| texel(within(u, at % side), within(v, at / side))).collect()
}
