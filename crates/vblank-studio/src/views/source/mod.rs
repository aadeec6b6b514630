//! The panel beside the picture: a tab for each file, the commands explained, and the problems.
//! Below them is the code behind the chosen lane, if it has any.

mod code;
mod editor;
mod gutter;
mod highlight;
mod layout;
mod listing;
mod problems;

use std::path::PathBuf;

use egui::{RichText, Ui};
use vblank_core::{Location, Severity};
use vblank_files::normalize;
use vblank_system::CommandId;

use self::code::CodePane;
use self::editor::Editor;
use super::selection::{CurrentLanes, Selection};
use super::theme;
use crate::session::Session;

#[derive(Clone, Default, PartialEq, Eq)]
enum Tab {
    File(PathBuf),
    #[default]
    Commands,
    Problems,
}

pub(super) struct SourceView {
    tab: Tab,
    editor: Editor,
    code: CodePane,
    /// The entry for which the tab was chosen.
    entry: Option<Option<String>>,
    /// The running command that was last scrolled into view.
    followed: Option<CommandId>,
}

impl Default for SourceView {
    fn default() -> Self {
        let (editor, code) = (Editor::new("Source"), CodePane::default());
        Self { tab: Tab::default(), editor, code, entry: None, followed: None }
    }
}

impl SourceView {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        lanes: &CurrentLanes,
        selection: &mut Selection,
    ) {
        ui.take_available_space();
        self.follow_entry(session, selection);
        let running = self.follow_lane(ui, session, lanes, selection);
        selection.reveal.take().inspect(|location| self.reveal(location));
        self.code.show(ui, session, lanes, selection);
        selection.is_new = false;
        ui.horizontal_wrapped(|ui| self.tabs(ui, session));
        theme::inset().show(ui, |ui| {
            ui.take_available_space();
            match &self.tab {
                Tab::File(path) => self.editor.show(ui, session, lanes, path),
                Tab::Commands => listing::show(ui, session, lanes, running),
                Tab::Problems => {
                    let Some(problem) = problems::show(ui, session) else { return };
                    if let Some(entry) = problem.entry.filter(|it| session.name() != Some(it)) {
                        session.select(&entry);
                        self.entry = Some(Some(entry));
                    }
                    problem.location.inspect(|location| self.reveal(location));
                }
            }
        });
    }

    /// Turns to where a newly chosen entry is written, or to what keeps it from playing.
    fn follow_entry(&mut self, session: &Session, selection: &mut Selection) {
        let name = session.name().map(str::to_owned);
        let loaded = session.loaded.as_ref().filter(|it| Some(it.clip.name()) == name.as_deref());
        let mut error_lines = session.errors.iter().filter_map(|it| it.location.as_ref());
        let first = match loaded {
            Some(loaded) => loaded.text_locations().next(),
            None => error_lines.find(|it| it.line().is_some()),
        };
        if (loaded.is_some() || first.is_some()) && self.entry.replace(name.clone()) != Some(name) {
            *selection = Selection::default();
            match first {
                Some(location) if matches!(self.tab, Tab::File(_)) || self.followed.is_none() => {
                    self.reveal(location);
                }
                Some(_) => {}
                None => self.tab = Tab::Commands,
            }
        }
    }

    /// Keeps the chosen lane's command in view, unless the user is at work in the text.
    /// Gives the command if it is to be scrolled to.
    fn follow_lane(
        &mut self,
        ui: &Ui,
        session: &Session,
        lanes: &CurrentLanes,
        selection: &Selection,
    ) -> Option<CommandId> {
        let running = lanes.chosen()?.command().filter(|_| !self.editor.is_scrolling())?;
        let has_moved = self.followed.replace(running) != Some(running);
        let is_busy = ui.rect_contains_pointer(ui.max_rect()) || self.editor.has_focus();
        if !selection.is_new && (!has_moved || is_busy) {
            return None;
        }
        if let Tab::File(path) = &self.tab
            && let Some(location) = session.loaded.as_ref()?.location_of(running)
            && (selection.lane.is_some() || normalize(&location.file) == *path)
        {
            self.reveal(location);
        }
        Some(running)
    }

    fn reveal(&mut self, location: &Location) {
        if let Some(line) = location.line() {
            self.tab = Tab::File(normalize(&location.file));
            self.editor.scroll_to(line);
        }
    }

    fn tabs(&mut self, ui: &mut Ui, session: &Session) {
        let edited: Vec<PathBuf> =
            session.documents.edited().map(|it| normalize(it.path())).collect();
        let mut files: Vec<PathBuf> =
            session.loaded.iter().flat_map(|loaded| loaded.files.clone()).collect();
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
        // A checkout has hundreds in other entries, which must not hide a new one in this.
        let own = || session.problems().filter(|it| session.is_about_entry(it));
        let worst = own().map(|it| it.severity).max();
        let color = worst.filter(|&it| it > Severity::Note).map_or(theme::TEXT, theme::severity);
        let label = match (own().count(), session.problems().count()) {
            (own, all) if own == all => format!("Problems ({all})"),
            (own, all) => format!("Problems ({own} of {all})"),
        };
        let label = RichText::new(label).color(color);
        ui.selectable_value(&mut self.tab, Tab::Problems, label);
    }
}
