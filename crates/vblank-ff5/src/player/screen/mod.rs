//! The effects that run by themselves in each vblank, once a command has switched them on.

mod backdrop;
mod scroll;
mod switch;
mod tint;

use serde::{Deserialize, Serialize};

pub(crate) use backdrop::Backdrop;
pub(crate) use scroll::Scroll;
pub(crate) use tint::{ColorMath, TintMode};

use super::random::Random;
use crate::format::Tables;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Screen {
    pub backdrop: Backdrop,
    pub tint: ColorMath,
    pub scroll: Scroll,
    pub mosaic: Mosaic,
    /// Fifteenths below full brightness.
    pub dimness: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mosaic {
    size_less_one: u8,
    pub enemies: bool,
    pub backdrop: bool,
}

impl Screen {
    pub(crate) fn vblank(&mut self, random: &mut Random, tables: &Tables) {
        self.scroll.step_wobble(tables);
        self.backdrop.step();
        // The shadow (started by C1/7B02) takes its pace from the operand of `backdrop`.
        self.tint.step_shadow(self.backdrop.is_fast());
        self.scroll.step_shake(random, tables);
        self.scroll.step_ripple(tables);
        self.scroll.step_wave(tables);
        self.tint.step_white_flash();
    }
}

impl Mosaic {
    pub(crate) fn size(self) -> u8 {
        (self.size_less_one & 15) + 1
    }

    pub(crate) fn from_operand(operand: u8) -> Self {
        let operand = if operand < 0x80 { operand } else { 0 };
        Self {
            size_less_one: operand >> 2 & 15,
            enemies: operand & 1 != 0,
            backdrop: operand & 2 != 0,
        }
    }
}
