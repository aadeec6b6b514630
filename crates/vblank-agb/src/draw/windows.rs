//! The windows, which switch layers and effects on and off by place.

use super::layers::{Line, select};
use crate::video::{Registers, WIDTH, register};

/// The bit of a window's control byte that allows colour effects. The lower ones allow layers.
pub(super) const ALLOWS_EFFECTS: u8 = 1 << 5;

/// Gives each pixel of line `y` the control byte of the window that it is in.
pub(super) fn allowed_layers(
    registers: &Registers,
    y: usize,
    object_window: &Line,
    allowed: &mut Line,
) {
    let enabled = registers.enabled_windows();
    let [outside, in_objects] = registers.bytes(register::WINOUT);
    match enabled {
        [false, false, false] => allowed.fill(u8::MAX),
        [_, _, false] => allowed.fill(outside),
        [_, _, true] => {
            for (pixel, &texel) in allowed.iter_mut().zip(object_window) {
                *pixel = select(texel != 0, in_objects, outside);
            }
        }
    }
    // Window 0 beats window 1. A range that ends before it starts wraps round the screen.
    for window in [1, 0].into_iter().filter(|&window| enabled[window]) {
        let [bottom, top] = registers.bytes(register::WIN0V + 2 * window).map(usize::from);
        let [right, left] = registers.bytes(register::WIN0H + 2 * window).map(usize::from);
        let is_inside = if top > bottom { y >= top || y < bottom } else { y >= top && y < bottom };
        if is_inside {
            let spans =
                if left > right { [(0, right), (left, WIDTH)] } else { [(left, right), (0, 0)] };
            for (start, end) in spans {
                allowed[start.min(WIDTH)..end.min(WIDTH)]
                    .fill(registers.bytes(register::WININ)[window]);
            }
        }
    }
}
