//! Lays out a file for the editor, at a cost that does not grow with its length.
//!
//! A checkout's animation script has tens of thousands of lines. Only those near the view are
//! coloured and shaped. Each other line is a blank of as many characters, so cursors stay true.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, Rangef, Ui};
use vblank_system::System;

use super::highlight::{self, format};
use crate::views::theme;

/// Lines are shaped in blocks of this many: those in view, and one block on either side.
const BLOCK: usize = 100;

#[derive(Default)]
pub(super) struct TextLayout {
    /// The whole text, without colours.
    whole: Arc<LayoutJob>,
    /// The lines that are shaped, counted from 0, and their coloured text.
    near: (Range<usize>, LayoutJob),
    /// The shaped lines, and all lines. They are kept while egui keeps the former.
    galleys: Option<(Arc<Galley>, Arc<Galley>)>,
}

impl TextLayout {
    /// `view` is the part of the text that shows, in points from its top.
    pub(super) fn galley(
        &mut self,
        ui: &Ui,
        file: &Path,
        text: &str,
        system: Option<&System>,
        view: Rangef,
    ) -> Arc<Galley> {
        let line_height = blank(ui, 1).size().y;
        let block_at = |y: f32| (y / line_height) as usize / BLOCK;
        let lines = block_at(view.min).saturating_sub(1) * BLOCK..(block_at(view.max) + 2) * BLOCK;
        if self.whole.text != text || self.near.0 != lines || self.galleys.is_none() {
            let job = highlight::job(file, text, byte_range(text, &lines), system);
            self.whole = Arc::new(LayoutJob::single_section(text.to_owned(), format(theme::TEXT)));
            (self.near, self.galleys) = ((lines, job), None);
        }
        let near = ui.fonts_mut(|fonts| fonts.layout_job(self.near.1.clone()));
        let kept = self.galleys.take().filter(|(old, _)| Arc::ptr_eq(old, &near));
        let all = kept.map_or_else(|| self.with_blanks(ui, &near), |(_, all)| all);
        self.galleys = Some((near, all.clone()));
        all
    }

    fn with_blanks(&self, ui: &Ui, near: &Arc<Galley>) -> Arc<Galley> {
        let mut blanks = HashMap::new();
        let shaped = &self.near.0;
        let parts = self.whole.text.split('\n').enumerate().filter_map(|(number, line)| {
            if shaped.contains(&number) {
                return (number == shaped.start).then(|| near.clone());
            }
            let width = line.chars().count();
            Some(blanks.entry(width).or_insert_with(|| blank(ui, width)).clone())
        });
        let parts: Vec<_> = parts.collect();
        Arc::new(Galley::concat(self.whole.clone(), &parts, ui.pixels_per_point()))
    }
}

fn blank(ui: &Ui, width: usize) -> Arc<Galley> {
    let job = LayoutJob::single_section(" ".repeat(width), format(theme::TEXT));
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}

/// The bytes of these lines, without the last one's line feed.
fn byte_range(text: &str, lines: &Range<usize>) -> Range<usize> {
    let end_of = |line| text.match_indices('\n').nth(line).map_or(text.len(), |(at, _)| at);
    let start = lines.start.checked_sub(1).map_or(0, |before| end_of(before) + 1);
    start.min(text.len())..end_of(lines.end - 1)
}
