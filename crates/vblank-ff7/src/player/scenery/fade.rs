//! FADE and NFADE. `OpcodeFuncFadew` shows when each kind ends; its colours follow the wiki.

use vblank_core::{Rgba, Tint};

use crate::player::tween::{Mode, Tween};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fade {
    subtracts: bool,
    /// What is added to the screen, or taken from it.
    color: [i32; 3],
    change: Tween<3>,
}

impl Default for Fade {
    fn default() -> Self {
        Self { subtracts: false, color: [0; 3], change: Tween::IDLE }
    }
}

impl Fade {
    /// FADE: the strength starts at `adjust`, and rises or falls by `speed` in each frame.
    pub(in crate::player) fn start(&mut self, kind: i32, color: [i32; 3], speed: i32, adjust: i32) {
        const BLACK: i32 = 4;
        let subtracts = matches!(kind, 1..=4 | 7 | 8);
        let full = if subtracts { color.map(|channel| 255 - channel) } else { color };
        let (from, to): (i32, i32) = match kind {
            1 | 5 | 7 | 9 => (adjust + 1, 0),
            2 | 6 | 8 | 10 => (adjust, 255),
            BLACK => return *self = Self { subtracts, color: [255; 3], change: Tween::IDLE },
            _ => return *self = Self::default(),
        };
        let [color, end] =
            [from, to].map(|strength| full.map(|channel| channel * strength.min(255) / 255));
        let frames = from.abs_diff(to).div_ceil(speed.max(1) as u32) as u16;
        *self = Self { subtracts, color, change: Tween::new(Mode::Linear, color, end, frames) };
        self.advance();
    }

    /// NFADE: from the present colour to this one.
    pub(in crate::player) fn start_towards(&mut self, kind: i32, color: [i32; 3], frames: u16) {
        const ADD: i32 = 11;
        const SUBTRACT: i32 = 12;
        if !matches!(kind, ADD | SUBTRACT) {
            return *self = Self::default();
        }
        (self.subtracts, self.change) =
            (kind == SUBTRACT, Tween::new(Mode::Linear, self.color, color, frames));
        self.advance();
    }

    pub(super) fn advance(&mut self) {
        self.color = self.change.advance().unwrap_or(self.color);
    }

    pub(in crate::player) fn is_running(&self) -> bool {
        self.change.is_running()
    }

    pub(crate) fn tint(&self) -> Option<Tint> {
        let [r, g, b] = self.color.map(|channel| channel as u8);
        let tint = if self.subtracts { Tint::Subtract } else { Tint::Add };
        (self.color != [0; 3]).then(|| tint(Rgba::rgb(r, g, b)))
    }
}
