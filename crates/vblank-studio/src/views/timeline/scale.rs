//! Between frames and places on the screen.

use std::ops::Range;

use egui::Rangef;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub across: Rangef,
    /// The frame at the left edge.
    pub first: f32,
    pub frame_width: f32,
}

impl Scale {
    /// Where a frame begins.
    pub(super) fn x(self, frame: u32) -> f32 {
        self.across.min + (frame as f32 - self.first) * self.frame_width
    }

    pub(super) fn middle(self, frame: u32) -> f32 {
        self.x(frame) + self.frame_width / 2.0
    }

    pub(super) fn frame(self, x: f32) -> u32 {
        (self.first + (x - self.across.min) / self.frame_width) as u32
    }

    pub(super) fn visible(self) -> Range<u32> {
        self.first as u32..self.frame(self.across.max) + 1
    }

    /// The frames between two numbers on the ruler.
    pub(super) fn ruler_step(self) -> u32 {
        const STEPS: [u32; 11] = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];
        STEPS.into_iter().find(|&step| step as f32 * self.frame_width >= 44.0).unwrap_or(7200)
    }
}
