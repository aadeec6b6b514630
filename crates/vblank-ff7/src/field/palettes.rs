//! A background's palettes, and what scripts do to them.

use alloc::vec;
use alloc::vec::Vec;

/// The colours of one palette.
pub(crate) const PALETTE_COLORS: usize = 256;
/// A store starts at this many colours times its number, so stores overlap.
const STORE_STRIDE: usize = 16;
/// Lets the PlayStation blend a colour, and tells black from clear.
const MASK_BIT: u16 = 0x8000;

/// A palette opcode with the values of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaletteCommand {
    pub(crate) action: PaletteAction,
    /// The palette or store that is read, and the first colour there.
    pub(crate) from: (u8, u8),
    /// The one that is written, likewise.
    pub(crate) to: (u8, u8),
    /// The number of colours, less one.
    pub(crate) count: u8,
}

/// Channels are red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaletteAction {
    Store,
    Load,
    Copy,
    Rotate,
    Add([i8; 3]),
    Multiply([u8; 3]),
}

/// Colours have five bits a channel, with red lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Palettes {
    /// What the tiles show: one palette after another.
    pub(crate) shown: Vec<u16>,
    stores: Vec<u16>,
}

impl Palettes {
    pub(crate) fn new(shown: Vec<u16>) -> Self {
        // Room for any operands, which the game does not check.
        Self { shown, stores: vec![0; 256 * STORE_STRIDE + 4 * PALETTE_COLORS] }
    }

    pub(crate) fn apply(&mut self, PaletteCommand { action, from, to, count }: PaletteCommand) {
        let place =
            |(number, first): (u8, u8), stride| usize::from(number) * stride + usize::from(first);
        let (source, target) = (place(from, STORE_STRIDE), place(to, STORE_STRIDE));
        let count = usize::from(count) + 1;
        let stores = &mut self.stores;
        let mut convert = |change: &dyn Fn(u16) -> Option<u16>| {
            for index in 0..count {
                let color = change(stores[source + index]);
                stores[target + index] = color.unwrap_or(stores[target + index]);
            }
        };
        match action {
            PaletteAction::Copy => convert(&Some),
            PaletteAction::Add(amounts) => convert(&|color| {
                Some(map_channels(color, |channel| {
                    i32::from(color >> (5 * channel) & 31) + i32::from(amounts[channel])
                }))
            }),
            // `OpcodeFuncMppal` takes six bits of each channel, so the top bit of the one below counts.
            PaletteAction::Multiply(factors) => convert(&|color| {
                let wide = |channel: usize| i32::from(color) << 1 >> (5 * channel) & 63;
                let product = |channel: usize| (wide(channel) * i32::from(factors[channel])) >> 7;
                (color != 0).then(|| map_channels(color, product))
            }),
            PaletteAction::Store => {
                let colors = self.shown.iter().skip(place(from, PALETTE_COLORS)).take(count);
                stores[target..]
                    .iter_mut()
                    .zip(colors)
                    .for_each(|(stored, color)| *stored = *color);
            }
            PaletteAction::Load => {
                let colors = self.shown.iter_mut().skip(place(to, PALETTE_COLORS)).take(count);
                colors.zip(&stores[source..]).for_each(|(color, stored)| *color = *stored);
            }
            // Both runs of `OpcodeFuncRtpal2` include their end, so it moves one colour too many.
            PaletteAction::Rotate => {
                let (first, shift) = (usize::from(from.1), usize::from(to.1));
                let (source, target, end) = (source - first, target - shift, first + count);
                let moved = (shift..=end).zip(first..);
                let wrapped = (first..).zip(end.saturating_sub(shift)..=end);
                moved
                    .chain(wrapped)
                    .for_each(|(to, from)| stores[target + to] = stores[source + from]);
            }
        }
    }
}

/// A colour that was not clear never becomes so.
fn map_channels(color: u16, channel: impl Fn(usize) -> i32) -> u16 {
    let bits = (0..3).map(|index| (channel(index).clamp(0, 31) as u16) << (5 * index)).sum::<u16>();
    if bits == 0 && color != 0 { MASK_BIT } else { bits | color & MASK_BIT }
}
