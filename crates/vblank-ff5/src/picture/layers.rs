//! The screen effects, as they act on the enemy layer and on the backdrop.

use alloc::vec::Vec;

use vblank_core::{Brightness, Effects, Pixels, Point, Rgb555, Rgba, Sprite, Tint};

use crate::player::{Player, TintMode};

const WHITE: Rgb555 = Rgb555::new(31, 31, 31);

impl Player {
    /// The brightness of the whole screen.
    pub fn brightness(&self) -> Brightness {
        Brightness(15u8.saturating_sub(self.state.screen.dimness))
    }

    /// The shake, wave, ripple, scroll and mosaic of the layer that holds the enemies.
    ///
    /// [`Effects::map`] is the game's own, on which a ripple makes lines vanish, as in the game.
    pub fn enemy_effects(&self) -> Effects {
        let (scroll, mosaic) = (&self.state.screen.scroll, self.state.screen.mosaic);
        let signed = |word: u16| i32::from(word.cast_signed());
        let mut effects = Effects::default();
        effects.scroll = Point::new(signed(scroll.enemies[0]), signed(scroll.enemies[1]));
        if scroll.by_lines {
            effects.scroll.x = 0;
            let lines = scroll.enemy_lines.as_flattened();
            effects.line_scroll = lines.iter().map(|&line| Point::new(signed(line), 0)).collect();
        }
        effects.column_scroll = columns(scroll.enemy_columns);
        effects.mosaic = if mosaic.enemies { mosaic.size() } else { 0 };
        effects.map = (effects != Effects::default()).then(|| scroll.enemy_map());
        effects
    }

    /// The shake, wave, ripple, wobble, mosaic, shadow and flash of the backdrop's layer.
    ///
    /// Set [`Effects::map`] to the backdrop's size to have it wrap round at its edges.
    pub fn backdrop_effects(&self) -> Effects {
        let (scroll, mosaic) = (&self.state.screen.scroll, self.state.screen.mosaic);
        let mut effects = Effects::default();
        let lines = scroll.backdrop_lines_x.iter().zip(scroll.backdrop_lines_y);
        let lines = lines.map(|(x, y)| Point::new(x.cast_signed().into(), y.cast_signed().into()));
        if lines.clone().any(|line| line != Point::ZERO) {
            effects.line_scroll = lines.collect();
        }
        effects.column_scroll = columns(scroll.backdrop_columns);
        effects.mosaic = if mosaic.backdrop { mosaic.size() } else { 0 };
        effects.tint = self.backdrop_tint();
        effects
    }

    pub(crate) fn backdrop_tint(&self) -> Option<Tint> {
        match self.state.screen.tint.mode {
            TintMode::Add => Some(Tint::Add(self.tint_color())),
            TintMode::Subtract => Some(Tint::Subtract(self.tint_color())),
            // A dissolve averages the victims with the backdrop, and leaves the rest of it alone.
            TintMode::HalfAdd if self.tint_color() == Rgba::BLACK => None,
            TintMode::HalfAdd => Some(Tint::HalfAdd(self.tint_color())),
            TintMode::Off | TintMode::SummonAdd => None,
        }
    }

    /// The glow on the summon, and on the party as it comes back.
    pub(crate) fn summon_tint(&self) -> Option<Tint> {
        (self.state.screen.tint.mode == TintMode::SummonAdd).then(|| Tint::Add(self.tint_color()))
    }

    fn tint_color(&self) -> Rgba {
        let [r, g, b] = self.state.screen.tint.color;
        Rgb555::new(r, g, b).into()
    }

    /// Applies the `backdrop` command to palettes of sixteen colours that lie end to end.
    pub fn recolor_backdrop(&self, palettes: &mut [Rgb555]) {
        let backdrop = self.state.screen.backdrop;
        for colors in palettes.chunks_mut(16).map(|palette| &mut palette[1..]) {
            colors
                .rotate_left(usize::from(backdrop.rotation).checked_rem(colors.len()).unwrap_or(0));
        }
        // The game's white blink starts from the second colour; its darkening takes them all.
        let shaded = palettes.iter_mut().skip(backdrop.white.into());
        shaded.for_each(|color| *color = self.shade_backdrop(*color));
    }

    pub(crate) fn shade_backdrop(&self, color: Rgb555) -> Rgb555 {
        let backdrop = self.state.screen.backdrop;
        let ([r, g, b], by) = (color.channels(), backdrop.darkness);
        // The fade that C1/7B43 starts subtracts from blue, but stores the result only below 0.
        let darker =
            Rgb555::new(r.saturating_sub(by), g.saturating_sub(by), if b < by { 0 } else { b });
        if backdrop.white { WHITE } else { darker }
    }

    /// A piece of the backdrop under the `backdrop` command. Only indexed art can cycle its colours.
    pub fn backdrop_sprite<'art>(&self, mut sprite: Sprite<'art>) -> Sprite<'art> {
        let backdrop = self.state.screen.backdrop;
        if (backdrop.white, backdrop.darkness, backdrop.rotation) == (false, 0, 0) {
            return sprite;
        }
        match (sprite.palette.as_deref(), sprite.image.pixels()) {
            (Some(own), Pixels::Indexed { .. }) => self.with_backdrop_palette(own.to_vec(), sprite),
            (None, Pixels::Indexed { palette, .. }) => {
                self.with_backdrop_palette(palette.clone(), sprite)
            }
            (_, Pixels::Rgba(_)) => {
                let level = backdrop.darkness.min(31);
                let darkness = Rgb555::new(level, level, level);
                sprite.tint = Some(if backdrop.white {
                    Tint::Add(Rgba::WHITE)
                } else {
                    Tint::Subtract(darkness.into())
                });
                sprite
            }
        }
    }

    fn with_backdrop_palette<'art>(
        &self,
        mut own: Vec<Rgba>,
        sprite: Sprite<'art>,
    ) -> Sprite<'art> {
        let mut colors: Vec<Rgb555> = own.iter().map(|&color| color.into()).collect();
        self.recolor_backdrop(&mut colors);
        // The game's first colour is transparent; a host's may well show.
        if self.state.screen.backdrop.white {
            colors.fill(WHITE);
        }
        own.iter_mut().zip(colors).for_each(|(own, new)| *own = Rgba::from(new).with_alpha(own.a));
        sprite.with_palette(own)
    }
}

/// The first column of the screen never moves, and entry 0 belongs to the second.
fn columns(offsets: [i8; 32]) -> Vec<i32> {
    let moved = offsets.iter().any(|&offset| offset != 0);
    [0].iter().chain(&offsets[..31]).filter(|_| moved).map(|&offset| offset.into()).collect()
}
