//! Sprites' tiles, unpacked to a byte a texel when they are first drawn.

use super::tiles;
use crate::video::{OBJECT_TILES, Object, Video};

/// What the opaque texels of a sprite hold.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum TexelKind {
    #[default]
    Color,
    /// One more than the number of the sprite's OAM entry.
    EntryNumber,
}

#[derive(Default)]
pub(super) struct Textures {
    /// Each texture, row by row.
    pub texels: Vec<u8>,
    /// The sprite that each texture was made for, and where in `texels` it starts.
    starts: Vec<(Object, usize)>,
    kind: TexelKind,
}

impl Textures {
    pub(super) fn new(kind: TexelKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Where in `texels` the texture of OAM entry `number` starts.
    pub(super) fn find(&mut self, video: &Video, number: u8, object: &Object) -> usize {
        let art =
            |object: &Object| (object.tile, object.size, object.palette, object.has_256_colors);
        if let Some(&(_, start)) = self.starts.iter().find(|(other, _)| art(other) == art(object)) {
            return start;
        }
        let start = self.texels.len();
        unpack(video, object, &mut self.texels);
        if self.kind == TexelKind::Color {
            self.starts.push((*object, start));
        } else {
            let opaque = self.texels[start..].iter_mut().filter(|texel| **texel != 0);
            opaque.for_each(|texel| *texel = number + 1);
        }
        start
    }
}

/// Appends a sprite's texels to `texture`, row by row, as colour numbers in the sprites' palette.
fn unpack(video: &Video, object: &Object, texture: &mut Vec<u8>) {
    let start = texture.len();
    texture.resize(start + object.size.area(), 0);
    let texels = &mut texture[start..];
    if object.has_256_colors {
        copy_rows::<8>(video, object, texels);
    } else {
        let packed = &mut [0; 64 * 64 / 2][..texels.len() / 2];
        copy_rows::<4>(video, object, packed);
        tiles::unpack_16(packed, (0..packed.len()).map(|_| object.palette * 16), texels);
    }
}

/// Copies a sprite's tiles, whose rows have `N` bytes, into the order in which the picture is read.
fn copy_rows<const N: usize>(video: &Video, object: &Object, into: &mut [u8]) {
    let tiles = &video.vram()[OBJECT_TILES..];
    let (columns, tile_bytes) = (object.size.width as usize / 8, N * 8);
    let first = usize::from(object.tile) * 32;
    let offset = |row: usize, column: usize| {
        if video.registers.maps_objects_in_1d() {
            first + (row * columns + column) * tile_bytes
        } else {
            // The tiles are a sheet with rows of 1,024 bytes, and a sprite wraps within its rows.
            (first / 1024 + row) * 1024 + (first / tile_bytes + column) * tile_bytes % 1024
        }
    };
    for (row, lines) in into.as_chunks_mut::<N>().0.chunks_exact_mut(8 * columns).enumerate() {
        for column in 0..columns {
            let start = offset(row, column);
            for y in 0..8 {
                lines[y * columns + column] = tiles::row(tiles, (start + y * N) % 0x8000);
            }
        }
    }
}
