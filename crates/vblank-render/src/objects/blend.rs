//! The hardware's colour effects.

use vblank_core::{BlendRegisters, Rgba};

use super::cell::Cell;

/// `BLDCNT` and its weights, unpacked.
pub(super) struct Blend {
    effect: Effect,
    sprites_first: bool,
    backdrop_first: bool,
    backdrop_second: bool,
    sprite_weight: u16,
    backdrop_weight: u16,
    fade: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    None,
    Mix,
    Brighten,
    Darken,
}

impl Blend {
    pub(super) fn new(registers: BlendRegisters) -> Self {
        let bit = |number: u16| registers.control >> number & 1 == 1;
        let sixteenths = |weight: u8| u16::from(weight.min(16));
        Self {
            effect: [Effect::None, Effect::Mix, Effect::Brighten, Effect::Darken]
                [usize::from(registers.control >> 6 & 3)],
            sprites_first: bit(4),
            backdrop_first: bit(5),
            backdrop_second: bit(13),
            sprite_weight: sixteenths(registers.sprite_weight),
            backdrop_weight: sixteenths(registers.backdrop_weight),
            fade: sixteenths(registers.fade),
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.effect == Effect::None && !self.backdrop_second
    }

    /// Lays a line of sprites on a row of the backdrop.
    pub(super) fn resolve_line(&self, line: &[Cell], row: &mut [Rgba]) {
        let pixels = row.iter_mut().zip(line);
        if self.is_idle() {
            pixels.for_each(|(pixel, cell)| *pixel = cell.plain_over(*pixel));
        } else {
            pixels.for_each(|(pixel, &cell)| *pixel = self.resolve(cell, *pixel));
        }
    }

    fn resolve(&self, cell: Cell, backdrop: Rgba) -> Rgba {
        if cell == Cell::EMPTY {
            return if self.backdrop_first { self.faded(backdrop) } else { backdrop };
        }
        let mixes = cell.is_semi_transparent() || self.effect == Effect::Mix && self.sprites_first;
        match cell.color() {
            color if mixes && self.backdrop_second => self.mixed(color, backdrop),
            color if self.sprites_first => self.faded(color),
            color => color,
        }
    }

    fn mixed(&self, color: Rgba, backdrop: Rgba) -> Rgba {
        if backdrop.a == 0 {
            // With nothing to mix with yet, alpha is the nearest thing.
            return color.with_alpha((self.sprite_weight * 16).min(255) as u8);
        }
        let mix =
            |s, b| (u16::from(s) * self.sprite_weight + u16::from(b) * self.backdrop_weight) >> 4;
        color.zip(backdrop, |s, b| mix(s, b).min(255) as u8)
    }

    fn faded(&self, color: Rgba) -> Rgba {
        let share = |channel: u8, rounding: u8| {
            ((u16::from(channel) * self.fade + u16::from(rounding)) >> 4) as u8
        };
        match self.effect {
            Effect::Brighten => color.map(|channel| channel + share(255 - channel, 0)),
            // mGBA darkens all three channels in one word, so only red rounds down.
            Effect::Darken => color
                .zip(Rgba::rgb(0, 15, 15), |channel, rounding| channel - share(channel, rounding)),
            Effect::None | Effect::Mix => color,
        }
    }
}
