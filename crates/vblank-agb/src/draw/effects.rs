//! Colour numbers to colours, through the colour effects.
//!
//! The arithmetic is mGBA's, on 8 bits a channel, since that is the picture that modders know.

use vblank_core::Rgba;

use super::layers::{Layers, Line, select};
use super::stack::{Level, SEMI_TRANSPARENT, Stack};
use super::windows::ALLOWS_EFFECTS;
use crate::video::{Registers, WIDTH, register};

/// The backgrounds' 256 colours, and then the sprites'.
pub(super) type Palette = [Rgba; 512];

const NONE: u8 = 0;
const MIX: u8 = 1;
const BRIGHTEN: u8 = 2;
const DARKEN: u8 = 3;

/// `BLDCNT` and its weights, unpacked. Weights are sixteenths.
pub(super) struct Effects {
    /// [`NONE`], [`MIX`], [`BRIGHTEN`] or [`DARKEN`].
    effect: u8,
    first_targets: u8,
    second_targets: u8,
    top_weight: u16,
    second_weight: u16,
    fade: u16,
}

impl Effects {
    pub(super) fn new(registers: &Registers) -> Self {
        let weights = |offset| registers.bytes(offset).map(|byte| u16::from(byte & 31).min(16));
        let [first, second] = registers.bytes(register::BLDCNT);
        let [top_weight, second_weight] = weights(register::BLDALPHA);
        Self {
            effect: first >> 6,
            first_targets: first & Layers::all().bits(),
            second_targets: second & Layers::all().bits(),
            top_weight,
            second_weight,
            fade: weights(register::BLDY)[0],
        }
    }

    pub(super) fn apply(
        &self,
        stack: &Stack,
        allowed: &Line,
        palette: &Palette,
        row: &mut [Rgba; WIDTH],
    ) {
        look_up(&stack.top, palette, row);
        if self.effect == NONE && self.second_targets == 0 {
            return;
        }
        let effects = self.effect_at_each_pixel(stack, allowed);
        for (block, &effects) in effects.as_chunks::<8>().0.iter().enumerate() {
            if effects == [NONE; 8] {
                continue;
            }
            for (x, effect) in (block * 8..).zip(effects) {
                row[x] = match effect {
                    MIX => self.mix(row[x], palette[color_index(&stack.second, x)]),
                    BRIGHTEN => row[x].map(|channel| channel + self.faded(255 - channel, 0)),
                    // mGBA darkens all three channels in one word, so only red's share rounds down.
                    DARKEN => row[x].zip(Rgba::rgb(0, 15, 15), |channel, rounding| {
                        channel - self.faded(channel, rounding)
                    }),
                    _ => continue,
                };
            }
        }
    }

    fn effect_at_each_pixel(&self, stack: &Stack, allowed: &Line) -> Line {
        let mut effects = [NONE; WIDTH];
        for (x, effect) in effects.iter_mut().enumerate() {
            let top = stack.top.layer[x];
            let can_mix = stack.second.layer[x] & self.second_targets != 0;
            let is_target = (top & self.first_targets != 0) & (allowed[x] & ALLOWS_EFFECTS != 0);
            let selected = select(is_target & (can_mix | (self.effect != MIX)), self.effect, NONE);
            *effect = select(can_mix & (top & SEMI_TRANSPARENT != 0), MIX, selected);
        }
        effects
    }

    #[inline]
    fn mix(&self, top: Rgba, second: Rgba) -> Rgba {
        top.zip(second, |top, second| {
            let sum = u16::from(top) * self.top_weight + u16::from(second) * self.second_weight;
            (sum >> 4).min(255) as u8
        })
    }

    /// The share of `channel` that `BLDY` stands for.
    #[inline]
    fn faded(&self, channel: u8, rounding: u8) -> u8 {
        ((u16::from(channel) * self.fade + u16::from(rounding)) >> 4) as u8
    }
}

#[inline(always)]
fn color_index(level: &Level, x: usize) -> usize {
    usize::from(level.layer[x] & Layers::OBJECTS.bits()) << 4 | usize::from(level.color[x])
}

/// The indices come first, in a loop that vectorises. A block of one colour is then filled at once.
fn look_up(level: &Level, palette: &Palette, row: &mut [Rgba; WIDTH]) {
    let mut indices = [0; WIDTH];
    for (x, index) in indices.iter_mut().enumerate() {
        *index = color_index(level, x) as u16;
    }
    let color = |index: u16| palette[usize::from(index) % 512];
    for (pixels, indices) in row.as_chunks_mut::<16>().0.iter_mut().zip(indices.as_chunks::<16>().0)
    {
        if indices.iter().fold(0, |differences, index| differences | (index ^ indices[0])) == 0 {
            *pixels = [color(indices[0]); 16];
        } else {
            pixels.iter_mut().zip(indices).for_each(|(pixel, &index)| *pixel = color(index));
        }
    }
}
