//! Sprites painted one over another.

use std::hint::select_unpredictable;

use vblank_core::{BlendMode, Pixels, Rgba, Sprite};

use crate::Canvas;
use crate::canvas::{bits, from_bits};
use crate::sampler::{Sampler, color_table};

pub(crate) fn draw(canvas: &mut Canvas, sprite: &Sprite, blend: BlendMode) {
    let is_normal = blend == BlendMode::Normal;
    let shade = |color: Rgba| {
        let alpha = u16::from(color.a) * u16::from(sprite.opacity) / 255;
        sprite.tint.map_or(color, |tint| tint.apply(color)).with_alpha(alpha as u8)
    };
    match sprite.image.pixels() {
        Pixels::Indexed { indices, .. } => {
            let colors = color_table(sprite, shade);
            let color = |index: u8| colors[usize::from(index)];
            if is_normal && colors.iter().all(|color| matches!(color.a, 0 | u8::MAX)) {
                paint(canvas, sprite, indices, |index, under| {
                    over_all_or_nothing(color(index), under)
                });
            } else {
                paint(canvas, sprite, indices, |index, under| blend.apply(color(index), under));
            }
        }
        Pixels::Rgba(colors) if is_normal && sprite.tint.is_none() && sprite.opacity == u8::MAX => {
            // A whole screen from an emulated console is opaque, and copying it vectorises.
            let covers_all = sprite.region == sprite.image.size().into();
            if covers_all
                && colors.iter().fold(u32::MAX, |all, &color| all & bits(color)) >> 24 == 255
            {
                paint(canvas, sprite, colors, |color, _| color);
            } else {
                paint(canvas, sprite, colors, Rgba::over);
            }
        }
        Pixels::Rgba(colors) => {
            paint(canvas, sprite, colors, |color, under| blend.apply(shade(color), under))
        }
    }
}

/// [`Rgba::over`] for an alpha of 0 or 255, without a branch to mispredict at a sprite's edges.
fn over_all_or_nothing(color: Rgba, under: Rgba) -> Rgba {
    from_bits(select_unpredictable(bits(color) >> 24 == 0, bits(under), bits(color)))
}

fn paint<T: Copy>(
    canvas: &mut Canvas,
    sprite: &Sprite,
    sheet: &[T],
    cover: impl Fn(T, Rgba) -> Rgba,
) {
    let area = sprite.screen_box().intersection(canvas.area());
    let sampler = Sampler::new(sprite);
    for y in area.y..area.bottom() {
        if let Some(span) = sampler.span(y, area.x..area.right()) {
            sampler.paint(span, sheet, canvas.row_mut(y), |pixel, texel| {
                *pixel = cover(texel, *pixel)
            });
        }
    }
}
