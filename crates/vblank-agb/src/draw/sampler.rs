//! Which texel of a sprite each pixel of its box shows.

use std::ops::Range;

use vblank_core::{Image, Pixels, Size};

use crate::video::Object;

/// The picture of one sprite's box, as the console would draw `image` with the flip, matrix and
/// double size of `object`. The image may have any size. It is `None` unless the image is indexed,
/// and colour 0 should be transparent.
pub fn draw_alone(image: &Image, object: Object) -> Option<Image> {
    let Pixels::Indexed { indices, palette } = image.pixels() else { return None };
    let object = Object { size: image.size(), ..object };
    let size = object.box_size();
    let mut drawn = vec![0; size.area()];
    for (row, line) in drawn.chunks_mut(size.width.max(1) as usize).enumerate() {
        sample(&object, indices, row, 0..line.len(), line);
    }
    Image::indexed(size, drawn, palette.clone())
}

/// Samples `columns` of one row of a sprite's box into the same columns of `line`. `texture` has a
/// byte for each texel, row by row. It gives those of the columns that fall on the texture.
#[inline(always)]
pub(super) fn sample(
    object: &Object,
    texture: &[u8],
    row: usize,
    columns: Range<usize>,
    line: &mut [u8],
) -> Range<usize> {
    let (width, height) = (object.size.width as usize, object.size.height as usize);
    let Some(matrix) = object.matrix else {
        let row = if object.flip.vertical { height - 1 - row } else { row };
        let line = &mut line[..width];
        line.copy_from_slice(&texture[row * width..][..width]);
        if object.flip.horizontal {
            line.reverse();
        }
        return columns;
    };

    // Texture coordinates are in 256ths of a texel, and the box's centre shows the texture's.
    let [pa, pb, pc, pd] = matrix.to_array().map(i32::from);
    let Size { width: box_width, height: box_height } = object.box_size();
    let (dx, dy) = (-(box_width as i32 / 2), row as i32 - box_height as i32 / 2);
    let u = pa * dx + pb * dy + width as i32 / 2 * 256;
    let v = pc * dx + pd * dy + height as i32 / 2 * 256;
    let inside = clip(u, pa, width, columns.start as i32..columns.end as i32);
    let inside = if inside.is_empty() { inside } else { clip(v, pc, height, inside) };
    if inside.is_empty() {
        return 0..0;
    }
    let (mut u, mut v) = (u + pa * inside.start, v + pc * inside.start);
    let inside = inside.start as usize..inside.end as usize;
    for pixel in &mut line[inside.clone()] {
        *pixel = texture[((v as u32 >> 8) * object.size.width + (u as u32 >> 8)) as usize];
        u += pa;
        v += pc;
    }
    inside
}

/// Those of `columns` at which `start + step * column` lies within `texels`.
#[inline]
fn clip(start: i32, step: i32, texels: usize, columns: Range<i32>) -> Range<i32> {
    let (to_first, to_last) = (-start, texels as i32 * 256 - 1 - start);
    let (low, high, step) = match step {
        0 if to_first <= 0 && to_last >= 0 => return columns,
        0 => return 0..0,
        1.. => (to_first, to_last, step),
        _ => (-to_last, -to_first, -step),
    };
    // Dividing is slow, and most rows of a sprite that is not turned need no clipping.
    if low <= step * columns.start && step * (columns.end - 1) <= high {
        return columns;
    }
    columns.start.max(-(-low).div_euclid(step))..columns.end.min(high.div_euclid(step) + 1)
}
