//! The panel beside the picture: a tab for each file, the commands explained, and the problems.

mod editor;
mod gutter;
mod highlight;
mod listing;
mod problems;

use std::path::{Path, PathBuf};

use eframe::egui::{Frame, RichText, Ui};
use vblank_core::{Location, Severity};
use vblank_files::normalize;
use vblank_system::{CommandId, Error};

use self::highlight::Highlighter;
use super::focus::{Focus, Moment, in_force};
use super::theme;
use crate::session::Session;

#[derive(Clone, Default, PartialEq, Eq)]
enum Tab {
    File(PathBuf),
    #[default]
    Commands,
    Problems,
}

#[derive(Default)]
pub(super) struct SourceView {
    tab: Tab,
    highlighter: Highlighter,
    /// The entry for which the tab was chosen.
    entry: Option<Option<String>>,
    /// The running command that was last scrolled into view.
    followed: Option<CommandId>,
    /// A line that a scroll area is to show once it knows its size, with the repaints left to try.
    pending: Option<(u32, u8)>,
}

impl SourceView {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        moment: &Moment,
        focus: &mut Focus,
    ) {
        ui.take_available_space();
        self.follow_entry(session, focus);
        let running = self.follow_lane(ui, session, moment, focus);
        if let Some(location) = focus.reveal.take() {
            self.reveal(&location);
        }
        ui.horizontal_wrapped(|ui| self.tabs(ui, session));
        if let Tab::File(path) = &self.tab {
            conflict(ui, session, path);
        }
        let line = self.pending.map(|(line, _)| line);
        self.pending = self.pending.and_then(|(line, tries)| Some((line, tries.checked_sub(1)?)));
        if line.is_some() {
            ui.ctx().request_repaint();
        }
        Frame::new().fill(theme::WELL).corner_radius(4).show(ui, |ui| {
            ui.take_available_space();
            match &self.tab {
                Tab::File(path) => {
                    editor::show(ui, session, &mut self.highlighter, moment, path, line)
                }
                Tab::Commands => listing::show(ui, session, moment, running),
                Tab::Problems => {
                    let Some(problem) = problems::show(ui, session) else { return };
                    if let Some(entry) = problem.entry.filter(|entry| session.name() != Some(entry))
                    {
                        session.select(&entry);
                        self.entry = Some(Some(entry));
                    }
                    focus.reveal = problem.location;
                }
            }
        });
    }

    /// Turns to where a newly chosen entry is written, or to what keeps it from playing.
    fn follow_entry(&mut self, session: &Session, focus: &mut Focus) {
        let name = session.name().map(str::to_owned);
        let take = session.take.as_ref().filter(|take| Some(take.clip.name()) == name.as_deref());
        let first = match take {
            Some(take) => take.text_locations().next(),
            None => session
                .errors
                .iter()
                .filter_map(|it| it.location.as_ref())
                .find(|it| it.line().is_some()),
        };
        if (take.is_some() || first.is_some()) && self.entry.replace(name.clone()) != Some(name) {
            focus.lane = None;
            match first {
                Some(location) if matches!(self.tab, Tab::File(_)) || self.followed.is_none() => {
                    self.reveal(location)
                }
                Some(_) => {}
                None => self.tab = Tab::Commands,
            }
        }
    }

    /// Keeps the chosen lane's command in view, unless the user is typing. Returns it if it is new.
    fn follow_lane(
        &mut self,
        ui: &Ui,
        session: &Session,
        moment: &Moment,
        focus: &Focus,
    ) -> Option<CommandId> {
        let running = in_force(&moment.chosen()?.1)
            .filter(|_| focus.reveal.is_none() && self.pending.is_none())?;
        if self.followed.replace(running) == Some(running)
            || ui.rect_contains_pointer(ui.max_rect())
        {
            return None;
        }
        if let Tab::File(path) = &self.tab
            && !ui.memory(|memory| memory.has_focus(editor::id(path)))
            && let Some(location) = session.take.as_ref()?.location_of(running)
            && (focus.lane.is_some() || normalize(&location.file) == *path)
        {
            self.reveal(location);
        }
        Some(running)
    }

    fn reveal(&mut self, location: &Location) {
        if let Some(line) = location.line() {
            self.tab = Tab::File(normalize(&location.file));
            self.pending = Some((line, 1));
        }
    }

    fn tabs(&mut self, ui: &mut Ui, session: &Session) {
        let edited: Vec<PathBuf> = session.desk.edited().map(|it| normalize(it.path())).collect();
        let mut files: Vec<PathBuf> =
            session.take.iter().flat_map(|take| take.files.clone()).collect();
        let open = if let Tab::File(path) = &self.tab { Some(path) } else { None };
        for path in edited.iter().chain(open) {
            if !files.contains(path) {
                files.push(path.clone());
            }
        }
        for path in files {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let label = format!("{name}{}", if edited.contains(&path) { " •" } else { "" });
            let hint = path.to_string_lossy().into_owned();
            ui.selectable_value(&mut self.tab, Tab::File(path), label).on_hover_text(hint);
        }
        ui.selectable_value(&mut self.tab, Tab::Commands, "Commands");
        let gravest = session.problems().map(|it| it.severity).max();
        let color = gravest.filter(|&it| it > Severity::Note).map_or(theme::INK, theme::severity);
        let label =
            RichText::new(format!("Problems ({})", session.problems().count())).color(color);
        ui.selectable_value(&mut self.tab, Tab::Problems, label);
    }
}

/// Offers the ways out when another program has saved a file that has unsaved edits here.
fn conflict(ui: &mut Ui, session: &mut Session, path: &Path) {
    let Some(document) = session.desk.document(path).ok().filter(|it| it.has_conflict()) else {
        return;
    };
    let banner = theme::banner(theme::YELLOW).show(ui, |ui| {
        ui.take_available_width();
        ui.label("Another program changed this file while you were editing it.");
        ui.horizontal(|ui| {
            (ui.button("Merge both").clicked(), ui.button("Drop my edits").clicked())
        })
        .inner
    });
    session.notice = match banner.inner {
        (true, _) if document.merge_theirs() => Some(Ok("Merged; not saved yet".to_owned())),
        (true, _) => Some(Err(Error::new(
            "you both changed the same lines: choose between the conflict markers",
        ))),
        (_, true) => {
            document.take_theirs();
            None
        }
        _ => return,
    };
    session.reread();
}
