//! A layer's map, put on the screen through its effects.

use vblank_core::{BlendMode, Effects};

use crate::Canvas;

const COLUMN_WIDTH: i32 = 8;

pub(crate) fn project(screen: &mut Canvas, map: &Canvas, effects: &Effects, blend: BlendMode) {
    let window = effects.window.map_or(screen.area(), |window| window.intersection(screen.area()));
    let block = i32::from(effects.mosaic.max(1));
    // Where a coordinate lies on a map of this length.
    let on_map = |at: i32, length: u32| match at {
        _ if (0..length as i32).contains(&at) => Some(at),
        _ => effects.map.map(|_| at.rem_euclid(length as i32)),
    };
    let column = |x: i32| {
        let column = x - x % block;
        (column, repeating(&effects.column_scroll, column / COLUMN_WIDTH))
    };
    let columns: Vec<(i32, i32)> = (window.x..window.right()).map(column).collect();
    // The columns of such a strip all show one row of the map.
    let strips: Vec<&[(i32, i32)]> = columns.chunk_by(|a, b| a.1 == b.1).collect();
    let rows = map.pixels().chunks(map.size().width as usize);
    let is_drawn: Vec<bool> = rows.map(|row| row.iter().fold(0, |a, it| a | it.a) != 0).collect();
    for y in window.y..window.bottom() {
        let line = y - y % block;
        let scroll = effects.scroll + repeating(&effects.line_scroll, line);
        let mut rest = screen.row_mut(y).get_mut(window.x as usize..).unwrap_or_default();
        for strip in &strips {
            let pixels;
            (pixels, rest) = rest.split_at_mut(strip.len());
            let down = line.wrapping_add(scroll.y).wrapping_add(strip[0].1);
            let row = on_map(down, map.size().height).filter(|&row| is_drawn[row as usize]);
            let Some(row) = row.map(|row| map.row(row)) else { continue };
            for (pixel, &(column, _)) in pixels.iter_mut().zip(*strip) {
                if let Some(across) = on_map(column.wrapping_add(scroll.x), row.len() as u32)
                    && let color = row[across as usize]
                    && color.a != 0
                {
                    let color = effects.tint.map_or(color, |tint| tint.apply(color));
                    *pixel = blend.apply(color, *pixel);
                }
            }
        }
    }
}

fn repeating<T: Copy + Default>(list: &[T], index: i32) -> T {
    (index as usize).checked_rem(list.len()).map_or_else(T::default, |index| list[index])
}
