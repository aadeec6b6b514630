//! The arrangement of the views.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{CentralPanel, Frame, Panel, Ui};

use super::ease::EaseWindow;
use super::entries::EntryList;
use super::focus::{Focus, Moment};
use super::inspector::Inspector;
use super::keys::Keys;
use super::menu::{self, Request};
use super::source::SourceView;
use super::timeline::TimelineView;
use super::viewport::Viewport;
use super::{controls, theme, transport};
use crate::session::{Product, Session};

#[derive(Default)]
pub(crate) struct Workbench {
    focus: Focus,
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

impl Workbench {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        recent: &[PathBuf],
        has_keyboard: bool,
    ) -> Option<Request> {
        let typed = has_keyboard
            .then(|| self.keys.listen(ui, session, &mut self.entries, &mut self.viewport));
        let until_next = self.let_time_pass(ui, session);
        let moment =
            session.take.as_ref().map(|take| Moment::of(take, &self.focus)).unwrap_or_default();

        let clicked = Panel::top("menu")
            .frame(theme::panel().inner_margin(5))
            .show(ui, |ui| menu::show(ui, session, recent, &mut self.ease.is_open));
        Panel::left("entries")
            .frame(theme::panel())
            .default_size(250.0)
            .size_range(180.0..=520.0)
            .show(ui, |ui| {
                controls::show(ui, session);
                self.entries.show(ui, session);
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
                        self.inspector.show(ui, session, &moment, &mut self.focus);
                    });
                CentralPanel::default().frame(theme::panel()).show(ui, |ui| {
                    transport::show(ui, session);
                    self.timeline.show(ui, session, &moment, &mut self.focus);
                });
            });
        let width = (ui.available_width() * 0.37).min(560.0);
        Panel::right("source")
            .frame(theme::panel())
            .default_size(width)
            .size_range(260.0..=1100.0)
            .show(ui, |ui| {
                self.source.show(ui, session, &moment, &mut self.focus);
            });
        // Only now, so that the saved text is laid out while it is being loaded.
        session.await_reload();
        CentralPanel::default()
            .frame(theme::panel())
            .show(ui, |ui| self.viewport.show(ui, session));
        self.ease.show(ui.ctx());

        if session.drawn() {
            ui.ctx().request_repaint();
        }
        until_next.inspect(|&wait| ui.ctx().request_repaint_after(wait));
        clicked.inner.or(typed.flatten())
    }

    /// Exports with the viewport's backdrop and overlays.
    pub(crate) fn export(&self, session: &mut Session, product: Product, path: PathBuf) {
        if let Some(picture) = session.take.as_ref().map(|take| self.viewport.picture(take)) {
            session.export(product, self.viewport.look(), picture, path);
        }
    }

    fn let_time_pass(&mut self, ui: &Ui, session: &mut Session) -> Option<Duration> {
        let now = ui.input(|input| input.time);
        let elapsed =
            Duration::from_secs_f64(self.last_repaint.map_or(0.0, |last| (now - last).max(0.0)));
        let until_next = session.advance(elapsed, || self.keys.take_input());
        self.last_repaint = until_next.map(|_| now);
        until_next
    }
}
