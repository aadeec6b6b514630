//! A progress bar on the terminal.

use indicatif::{ProgressBar, ProgressStyle};
use vblank_system::Progress;

/// It shows from its first step until it is dropped, and only on a terminal.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    /// `doing` is a word such as "Drawing".
    pub(crate) fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(0).with_style(style).with_prefix(doing))
    }
}

impl Progress for Bar {
    fn add_steps(&self, steps: usize) {
        self.0.inc_length(steps as u64);
    }

    fn step(&self) {
        self.0.inc(1);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
