//! Sprites painted one over another.

use vblank_core::{Pixels, Point, Rgba, Sprite};

use crate::Canvas;
use crate::sampler::{Sampler, color_table};

pub(crate) fn draw(canvas: &mut Canvas, sprite: &Sprite) {
    let shade = |color: Rgba| {
        let alpha = u16::from(color.a) * u16::from(sprite.opacity) / 255;
        sprite.tint.map_or(color, |tint| tint.apply(color)).with_alpha(alpha as u8)
    };
    match sprite.image.pixels() {
        Pixels::Indexed { indices, .. } => {
            let colors = color_table(sprite, Rgba::TRANSPARENT, shade);
            paint(canvas, sprite, indices, |index| colors[usize::from(index)]);
        }
        Pixels::Rgba(colors) if sprite.tint.is_none() && sprite.opacity == u8::MAX => {
            paint(canvas, sprite, colors, |color| color);
        }
        Pixels::Rgba(colors) => paint(canvas, sprite, colors, shade),
    }
}

fn paint<T: Copy>(canvas: &mut Canvas, sprite: &Sprite, sheet: &[T], color: impl Fn(T) -> Rgba) {
    let area = sprite.screen_box().intersection(canvas.area());
    let sampler = Sampler::new(sprite, Point::ZERO);
    for y in area.y..area.bottom() {
        if let Some(span) = sampler.span(y, area.x..area.right()) {
            sampler.paint(span, sheet, canvas.row_mut(y), |pixel, texel| {
                *pixel = color(texel).over(*pixel)
            });
        }
    }
}
