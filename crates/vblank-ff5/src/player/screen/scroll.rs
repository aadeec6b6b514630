//! The effects that move the enemy layer and the backdrop: whole, by lines or by columns.

use core::array;

use serde::{Deserialize, Serialize};
use vblank_core::Size;

use super::switch::Switch;
use crate::format::{Small, Tables};
use crate::player::random::Random;

const ENEMIES: u8 = 0x01;
const BACKDROP: u8 = 0x02;
const SHAKE_Y: u8 = 0x20;
const SHAKE_X: u8 = 0x40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Scroll {
    /// The scroll of the whole enemy layer.
    pub enemies: [u16; 2],
    /// The operand of `enemy_map`, with its low bit inverted so that the default is 512 by 256.
    enemy_map: u8,
    /// In two bands of 32. While `by_lines`, they replace the layer's x scroll.
    pub enemy_lines: [[u16; 32]; 2],
    pub by_lines: bool,
    pub backdrop_lines_x: [u8; 32],
    pub backdrop_lines_y: [u8; 32],
    pub enemy_columns: [i8; 32],
    pub backdrop_columns: [i8; 32],
    shake: Switch,
    shake_by: [u8; 2],
    pub wave: Switch,
    wave_phase: u8,
    pub ripple: Switch,
    ripple_phase: u8,
    pub wobbling: bool,
    wobble_phase: u8,
    /// While the enemies slide away: how many of their lines have started.
    pub slide: Option<u8>,
}

impl Scroll {
    pub(crate) fn set_enemy_map(&mut self, operand: u8) {
        self.enemy_map = operand ^ 1;
    }

    pub(crate) fn enemy_map(&self) -> Size {
        Size::new(512 >> (self.enemy_map & 1), 256 << (self.enemy_map >> 1 & 1))
    }

    pub(crate) fn shake(&mut self, mote: u8, operand: u8) {
        let change = self.shake.set(mote, operand, operand < 0x80);
        // C1/7A93 never resets the shake's clock, so it runs on from earlier shakes.
        if change.reset {
            self.shake_by = [0; 2];
        }
        if change.stopped {
            self.enemies = self.enemies.map(|scroll| scroll & 0xFF00);
            self.straighten_lines();
        }
    }

    pub(super) fn step_shake(&mut self, random: &mut Random, tables: &Tables) {
        let Some(clock) = self.shake.tick() else { return };
        let even = clock & 1 == 0;
        if even && self.shake.has(SHAKE_X) {
            self.shake_by[0] = random.draw(tables) & self.shake.strength();
        }
        if even && self.shake.has(SHAKE_Y) {
            self.shake_by[1] = (random.draw(tables) & self.shake.strength()).wrapping_neg();
        }
        let [x, _] = self.shake_by;
        if even && self.shake.has(ENEMIES) {
            self.enemies =
                [0, 1].map(|axis| with_low_byte(self.enemies[axis], self.shake_by[axis]));
            self.set_enemy_line_bytes(|_| x);
        } else if self.shake.has(BACKDROP) {
            self.backdrop_lines_x = [x; 32];
            if !self.wobbling {
                // The shake that C1/7A93 starts uses the x distance for both axes of the backdrop.
                self.backdrop_lines_y = [x; 32];
            }
        }
    }

    pub(crate) fn ripple(&mut self, mote: u8, operand: u8) {
        let change = self.ripple.set(mote, operand, operand < 0x80);
        if change.reset {
            (self.ripple.clock, self.ripple_phase, self.by_lines) = (0, 0, true);
        }
        if change.stopped {
            self.straighten_lines();
            self.by_lines = false;
        }
    }

    pub(super) fn step_ripple(&mut self, tables: &Tables) {
        let Some(clock) = self.ripple.tick() else { return };
        let lines = sine_run(tables, self.ripple_phase, 16, 2 * self.ripple.strength());
        if clock & 1 == 0 && self.ripple.has(ENEMIES) {
            // The ripple that C1/7A2A starts writes unsigned bytes, so -1 scrolls by 255, and
            // enemies vanish on a map 512 pixels wide.
            self.set_enemy_line_bytes(|line| lines[line % 32] as u8);
        } else {
            if self.ripple.has(BACKDROP) {
                self.backdrop_lines_x = lines.map(|line| line as u8);
            }
            self.ripple_phase = self.ripple_phase.wrapping_add((4 << self.ripple.speed()) - 2);
        }
    }

    pub(crate) fn wave(&mut self, mote: u8, operand: u8) {
        let change = self.wave.set(mote, operand, operand < 0x80);
        if change.reset {
            self.wave_phase = 0;
        }
        if change.stopped {
            (self.enemy_columns, self.backdrop_columns) = Default::default();
        }
    }

    pub(super) fn step_wave(&mut self, tables: &Tables) {
        if self.wave.is_on() {
            let strength = self.wave.strength();
            let columns = sine_run(tables, self.wave_phase, 8, 2 * strength)
                .map(|column| column - strength as i8);
            let on = |layer| if self.wave.has(layer) { columns } else { [0; 32] };
            (self.enemy_columns, self.backdrop_columns) = (on(ENEMIES), on(BACKDROP));
            self.wave_phase = self.wave_phase.wrapping_add(4 << self.wave.speed());
        }
    }

    pub(super) fn step_wobble(&mut self, tables: &Tables) {
        if self.wobbling {
            self.wobble_phase = self.wobble_phase.wrapping_add(2);
            self.backdrop_lines_y = sine_run(tables, self.wobble_phase, 8, 6).map(|y| y as u8);
        }
    }

    pub(crate) fn step_slide(&mut self, tables: &Tables) {
        const ROUND: u16 = 2047;
        let Some(started) = self.slide else { return };
        let lines = self.enemy_lines.as_flattened_mut();
        if started < 64 {
            let line = &mut lines[usize::from(tables.small(Small::SlideOrder, started) & 63)];
            *line = line.wrapping_sub(8);
        }
        self.by_lines = lines.iter().any(|line| line & ROUND != 0);
        self.slide = self.by_lines.then_some(started.saturating_add(1));
        for line in lines.iter_mut().filter(|line| **line & ROUND != 0) {
            *line = (*line & ROUND).wrapping_sub(8);
        }
    }

    pub(crate) fn shear_enemies(&mut self, pixels: u8) {
        let [upper, lower] = &mut self.enemy_lines;
        upper.iter_mut().for_each(|line| *line = line.wrapping_add(pixels.into()));
        lower.iter_mut().for_each(|line| *line = line.wrapping_sub(pixels.into()));
    }

    fn set_enemy_line_bytes(&mut self, byte: impl Fn(usize) -> u8) {
        for (number, line) in self.enemy_lines.as_flattened_mut().iter_mut().enumerate() {
            *line = with_low_byte(*line, byte(number));
        }
    }

    fn straighten_lines(&mut self) {
        self.set_enemy_line_bytes(|_| 0);
        (self.backdrop_lines_x, self.backdrop_lines_y) = Default::default();
    }
}

fn with_low_byte(word: u16, byte: u8) -> u16 {
    word & 0xFF00 | u16::from(byte)
}

fn sine_run(tables: &Tables, phase: u8, stride: u8, size: u8) -> [i8; 32] {
    array::from_fn(|at| tables.floor_sine(phase.wrapping_add(stride.wrapping_mul(at as u8)), size))
}
