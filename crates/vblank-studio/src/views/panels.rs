//! The arrangement of the views.

use std::path::PathBuf;
use std::time::Duration;

use egui::{CentralPanel, Frame, Panel, Ui};
use vblank_files::Overwrite;

use super::ease::EaseWindow;
use super::entries::EntryList;
use super::inspector::Inspector;
use super::keys::Keys;
use super::menu::{self, Request};
use super::selection::{CurrentLanes, Selection};
use super::source::SourceView;
use super::timeline::TimelineView;
use super::viewport::Viewport;
use super::{controls, theme, transport};
use crate::session::{ExportKind, ExportRequest, Progress, Session};

#[derive(Default)]
pub(crate) struct Panels {
    selection: Selection,
    keys: Keys,
    entries: EntryList,
    viewport: Viewport,
    source: SourceView,
    timeline: TimelineView,
    inspector: Inspector,
    ease: EaseWindow,
    /// When the last repaint was, if something was playing.
    last_repaint: Option<f64>,
}

impl Panels {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        recent: &[PathBuf],
        has_keyboard: bool,
    ) -> Option<Request> {
        let typed = has_keyboard
            .then(|| self.keys.handle(ui, session, &mut self.entries, &mut self.viewport));
        let until_next = self.advance(ui, session);
        let lanes = session
            .loaded
            .as_ref()
            .map(|loaded| CurrentLanes::of(loaded, &self.selection))
            .unwrap_or_default();

        let clicked = Panel::top("menu")
            .frame(theme::panel().inner_margin(5))
            .show(ui, |ui| menu::show(ui, session, recent, &mut self.ease.is_open));
        let chosen = Panel::left("entries")
            .frame(theme::panel())
            .default_size(250.0)
            .size_range(180.0..=520.0)
            .show(ui, |ui| {
                let request = controls::show(ui, session);
                self.entries.show(ui, session);
                request
            });
        Panel::bottom("time")
            .frame(Frame::NONE)
            .resizable(true)
            .default_size(250.0)
            .size_range(120.0..=600.0)
            .show(ui, |ui| {
                Panel::right("inspector")
                    .frame(theme::panel())
                    .default_size(330.0)
                    .size_range(220.0..=700.0)
                    .show(ui, |ui| {
                        self.inspector.show(ui, session, &lanes, &mut self.selection);
                    });
                CentralPanel::default().frame(theme::panel()).show(ui, |ui| {
                    transport::show(ui, session);
                    self.timeline.show(ui, session, &lanes, &mut self.selection);
                });
            });
        let width = (ui.available_width() * 0.36).min(560.0);
        Panel::right("source")
            .frame(theme::panel())
            .default_size(width)
            .size_range(260.0..=1100.0)
            .show(ui, |ui| {
                self.source.show(ui, session, &lanes, &mut self.selection);
            });
        // Only now, so that the saved text is laid out while it is being loaded.
        session.await_reload();
        CentralPanel::default()
            .frame(theme::panel())
            .show(ui, |ui| self.viewport.show(ui, session, &mut self.selection));
        self.ease.show(ui.ctx());

        if session.note_drawn() {
            ui.ctx().request_repaint();
        }
        if session.progress() == Some(Progress::PlayingAhead) {
            ui.ctx().request_repaint_after(Duration::from_millis(15));
        }
        until_next.inspect(|&wait| ui.ctx().request_repaint_after(wait));
        clicked.inner.or(chosen.inner).or(typed.flatten())
    }

    /// Exports with the viewport's backdrop and overlays.
    pub(crate) fn export(
        &self,
        session: &mut Session,
        kind: ExportKind,
        path: PathBuf,
        overwrite: Overwrite,
    ) {
        if let Some(picture) = session.loaded.as_ref().map(|loaded| self.viewport.picture(loaded)) {
            let options = self.viewport.render_options();
            session.export(ExportRequest { kind, path, overwrite, options, picture });
        }
    }

    fn advance(&mut self, ui: &Ui, session: &mut Session) -> Option<Duration> {
        let now = ui.input(|input| input.time);
        let elapsed =
            Duration::from_secs_f64(self.last_repaint.map_or(0.0, |last| (now - last).max(0.0)));
        let until_next = session.advance(elapsed, || self.keys.take_input());
        self.last_repaint = until_next.map(|_| now);
        until_next
    }
}
