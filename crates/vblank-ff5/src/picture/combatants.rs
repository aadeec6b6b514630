//! A combatant's sprite, as an effect has changed it.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use vblank_core::{Flip, Image, Pixels, Point, Rect, Rgb555, Rgba, Sprite};

use super::motes::colors;
use crate::battle::{Side, Slot};
use crate::player::{BlockingCommand, Dissolving, Player};
use crate::program::{Palette, Program};

/// A dissolve whitens for this long; its pixels go in the rest of its time.
const WHITENING_FRAMES: u16 = 32;

impl Player {
    /// The colours that masked combatants of one side are drawn with.
    pub fn mask_palette(&self, program: &Program, side: Side) -> Palette {
        let palettes = self.palettes();
        let mut palette = program.mask_palettes[usize::from(palettes.mask & 15)];
        palette[1..9].rotate_right(usize::from(palettes.mask_rotation & 7));
        if side == Side::Enemy && palettes.mask_cycles {
            palette.copy_within(..8, 8);
        }
        palette
    }

    /// A sprite of whoever is in `slot`: moved, masked, whitened, sunk or dissolving, or `None` if
    /// they are not to be seen. Any art will do; a mask goes by the brightness of its colours.
    pub fn combatant_sprite<'art>(
        &self,
        program: &Program,
        slot: Slot,
        mut sprite: Sprite<'art>,
    ) -> Option<Sprite<'art>> {
        let (bounds, look) = (self.battle().combatant(slot)?.bounds, self.look(slot));
        if !look.visible {
            return None;
        }
        if look.flipped {
            let own = Rect::at(sprite.position, sprite.region.size());
            sprite.position.x = bounds.x.wrapping_add(bounds.right()).wrapping_sub(own.right());
            sprite.flip = sprite.flip ^ Flip::new(true, false);
        }
        sprite.position = sprite.position + look.displacement + Point::new(0, look.sunk.into());
        if look.sunk > 0 {
            cut_off_below(&mut sprite, bounds.bottom());
        }
        let enemy = slot.side == Side::Enemy;
        let dissolving = self.dissolving().filter(|fading| enemy && fading.victims[slot.index()]);
        let whiteness = match dissolving {
            Some(fading) => fading.frames.min(WHITENING_FRAMES - 1) as u8,
            None if enemy => self.state.figures.whiteness,
            None => 0,
        };
        if look.masked || whiteness > 0 {
            let mask = look.masked.then(|| colors(self.mask_palette(program, slot.side)));
            let white = Rgba::from(Rgb555::new(whiteness, whiteness, whiteness));
            recolor(&mut sprite, |color| {
                let masked = mask.as_ref().map_or(color, |mask| mask[shade_of(color)]);
                masked.zip(white, u8::saturating_add).with_alpha(color.a)
            });
        }
        if let Some(fading) = dissolving {
            crumble(&mut sprite, fading);
        }
        Some(sprite)
    }
}

/// Colour 1 of a mask for the darkest, up to colour 7 for the lightest.
fn shade_of(Rgba { r, g, b, .. }: Rgba) -> usize {
    1 + (2 * usize::from(r) + 5 * usize::from(g) + usize::from(b)) * 7 / (8 * 256)
}

fn cut_off_below(sprite: &mut Sprite, ground: i32) {
    let above =
        ground.saturating_sub(sprite.position.y).max(0).cast_unsigned().min(sprite.region.height);
    if sprite.flip.vertical {
        sprite.region.y = sprite.region.y.saturating_add_unsigned(sprite.region.height - above);
    }
    sprite.region.height = above;
}

fn palette_of<'a>(sprite: &'a Sprite) -> Option<&'a [Rgba]> {
    let Pixels::Indexed { palette, .. } = sprite.image.pixels() else { return None };
    Some(sprite.palette.as_deref().unwrap_or(palette))
}

fn recolor(sprite: &mut Sprite, change: impl Fn(Rgba) -> Rgba) {
    match palette_of(sprite) {
        Some(palette) => sprite.palette = Some(palette.iter().copied().map(change).collect()),
        None => repaint(sprite, |_, color| change(color)),
    }
}

/// Gives the sprite a picture of its own, made pixel by pixel from the one that it had.
fn repaint(sprite: &mut Sprite, change: impl Fn(Point, Rgba) -> Rgba) {
    let region = sprite.region.intersection(sprite.image.size().into());
    let width = sprite.image.size().width as usize;
    let color = |at: Point| match (sprite.image.pixels(), palette_of(sprite)) {
        (Pixels::Indexed { indices, .. }, Some(palette)) => {
            let index = indices[at.y as usize * width + at.x as usize];
            palette.get(usize::from(index)).copied().unwrap_or_default()
        }
        _ => sprite.image.color(at),
    };
    let rows = (region.y..region.bottom())
        .map(|y| (region.x..region.right()).map(move |x| Point::new(x, y)));
    let pixels: Vec<Rgba> =
        rows.flatten().map(|at| change(at - region.corner(), color(at))).collect();
    if let Some(image) = Image::rgba(region.size(), pixels) {
        (sprite.image, sprite.region, sprite.palette) =
            (Cow::Owned(image), region.size().into(), None);
    }
}

/// The order in which pixels go is our own: the game's patterns were not measured.
fn crumble(sprite: &mut Sprite, fading: Dissolving) {
    let gone = fading.frames.saturating_sub(WHITENING_FRAMES) * 64
        / (BlockingCommand::FADING_FRAMES - WHITENING_FRAMES - 2);
    repaint(sprite, |Point { x, y }, color| {
        let (x, y) = (x ^ i32::from(fading.pattern), y + i32::from(fading.pattern >> 3));
        // An ordered dither, so that what is left is always evenly spread.
        let turn = (0..3).fold(0, |turn, bit| turn << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1);
        if turn < gone.into() { Rgba::TRANSPARENT } else { color }
    });
}
