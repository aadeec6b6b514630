//! A run of lines that are drawn from one state of the video.

use super::state::Video;

/// The lines from `first_line` to the start of the next band.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub first_line: usize,
    pub video: Video,
    /// The hardware's own copies of `BG2X`, `BG2Y`, `BG3X` and `BG3Y` at `first_line`. They advance
    /// after each line, and are read from the registers only at V-blank or when one is written.
    origins: [i32; 4],
}

impl Band {
    pub(crate) fn first(video: Video) -> Self {
        let origins = std::array::from_fn(|index| video.registers.origin(index));
        Self { first_line: 0, video, origins }
    }

    pub(crate) fn followed_by(
        &self,
        first_line: usize,
        video: Video,
        is_origin_written: [bool; 4],
    ) -> Self {
        let mut origins = self.origins_at(first_line);
        for index in (0..4).filter(|&index| is_origin_written[index]) {
            origins[index] = video.registers.origin(index);
        }
        Self { first_line, video, origins }
    }

    /// Where line `y` starts in the maps of BG2 and BG3: x and y of each, in 256ths of a pixel.
    pub(crate) fn origins_at(&self, y: usize) -> [i32; 4] {
        let [bg2, bg3] = [2, 3].map(|layer| self.video.registers.matrix(layer));
        let steps = [bg2.pb, bg2.pd, bg3.pb, bg3.pd];
        let lines = (y - self.first_line) as i32;
        std::array::from_fn(|index| self.origins[index] + lines * i32::from(steps[index]))
    }
}
