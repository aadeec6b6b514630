//! Counts flashes of the whole screen, as the guidelines on photosensitive seizures do.
//!
//! A flash is a pair of opposite changes in relative luminance of a tenth or more.

use std::collections::VecDeque;

use vblank_core::{Diagnostic, Rgb555, Rgba};

use crate::player::Player;
use crate::rules::FLASHING;

const MAX_PER_SECOND: usize = 3;
const SECOND: u32 = 60;
const MIN_CHANGE: f32 = 0.1;
/// The real backdrop is not known, so a middling one stands for it.
const BACKDROP: Rgb555 = Rgb555::new(14, 14, 14);

#[derive(Default)]
pub(super) struct Flashes {
    frame: u32,
    color: Option<Rgba>,
    /// The last peak or trough, and whether the light was rising towards it.
    extreme: Option<f32>,
    rising: Option<bool>,
    /// The frames of the last second on which the light turned.
    turns: VecDeque<u32>,
    /// The most flashes in one second, and the frame on which that second starts.
    worst: (usize, u32),
}

impl Flashes {
    pub(super) fn observe(&mut self, player: &Player) {
        let color = Rgba::from(player.shade_backdrop(BACKDROP));
        let color = player
            .brightness()
            .apply(player.backdrop_tint().map_or(color, |tint| tint.apply(color)));
        if self.color.replace(color) != Some(color) {
            self.follow(luminance(color));
        }
        self.frame += 1;
    }

    fn follow(&mut self, light: f32) {
        let change = light - *self.extreme.get_or_insert(light);
        if self.rising == Some(change > 0.0) {
            self.extreme = Some(light);
        } else if change.abs() >= MIN_CHANGE {
            (self.extreme, self.rising) = (Some(light), Some(change > 0.0));
            self.turns.retain(|&turn| turn + SECOND > self.frame);
            self.turns.push_back(self.frame);
            if self.turns.len() / 2 > self.worst.0 {
                self.worst = (self.turns.len() / 2, self.turns[0]);
            }
        }
    }

    pub(super) fn finding(&self) -> Option<Diagnostic> {
        let (flashes, from) = self.worst;
        (flashes > MAX_PER_SECOND).then(|| {
            FLASHING
                .report(format!("the screen flashes {flashes} times a second from frame {from}, and the usual limit is {MAX_PER_SECOND}"))
                .with_help("flashing can cause seizures; flash more slowly or more faintly")
        })
    }
}

fn luminance(Rgba { r, g, b, .. }: Rgba) -> f32 {
    let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
    0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
}
