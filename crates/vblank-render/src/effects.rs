//! A layer's map, put on the screen through its effects.

use vblank_core::{BlendMode, Effects, Point};

use crate::Canvas;

const COLUMN_WIDTH: i32 = 8;

pub(crate) fn project(screen: &mut Canvas, map: &Canvas, effects: &Effects, blend: BlendMode) {
    let window = effects.window.map_or(screen.area(), |window| window.intersection(screen.area()));
    let block = i32::from(effects.mosaic.max(1));
    let (map_width, map_height) = (map.size().width as i32, map.size().height as i32);
    for y in window.y..window.bottom() {
        let line = y - y % block;
        let scroll = effects.scroll + repeating(&effects.line_scroll, line);
        let pixels = screen.row_mut(y);
        for x in window.x..window.right() {
            let column = x - x % block;
            let wave = repeating(&effects.column_scroll, column / COLUMN_WIDTH);
            let mut source = Point::new(column, line) + scroll + Point::new(0, wave);
            if effects.map.is_some() {
                source =
                    Point::new(source.x.rem_euclid(map_width), source.y.rem_euclid(map_height));
            }
            let color = map.color(source);
            if color.a != 0 {
                let pixel = &mut pixels[x as usize];
                *pixel = blend.apply(effects.tint.map_or(color, |tint| tint.apply(color)), *pixel);
            }
        }
    }
}

fn repeating<T: Copy + Default>(list: &[T], index: i32) -> T {
    (index as usize).checked_rem(list.len()).map_or_else(T::default, |index| list[index])
}
