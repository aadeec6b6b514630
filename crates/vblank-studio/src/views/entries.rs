//! The searchable list of all that the source holds, in groups by kind.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{
    Align, Align2, Atom, Button, Id, Key, Rect, RichText, ScrollArea, Sense, Stroke, TextEdit,
    TextStyle, Ui, vec2,
};
use vblank_core::words::count;
use vblank_system::Entry;

use super::{icons, theme};
use crate::session::Session;

const ROW_HEIGHT: f32 = 21.0;

enum Row {
    Group {
        kind: &'static str,
        size: usize,
        is_folded: bool,
    },
    /// By its index in [`EntryList::entries`].
    Entry(usize),
}

#[derive(Default)]
pub(super) struct EntryList {
    pattern: String,
    /// The kinds whose entries are hidden, except in a search.
    folded: HashSet<&'static str>,
    /// The session's entries when `rows` was built.
    entries: Arc<[Entry]>,
    rows: Vec<Row>,
    matches: usize,
    /// The entry that was last scrolled into view.
    followed: Option<String>,
    wants_focus: bool,
}

impl EntryList {
    pub(super) fn start_search(&mut self) {
        self.wants_focus = true;
    }

    pub(super) fn is_searching(&self, ui: &Ui) -> bool {
        ui.memory(|memory| memory.has_focus(search_id()))
    }

    /// Selects the listed entry that is `by` places from the one on show.
    pub(super) fn step(&self, session: &mut Session, by: i32) {
        if by != 0 {
            let selected = self.listed().position(|entry| session.name() == Some(&entry.name));
            let next = selected.map_or(0, |place| place.saturating_add_signed(by as isize));
            self.listed().nth(next).inspect(|entry| select(session, entry));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let field = TextEdit::singleline(&mut self.pattern).id(search_id()).hint_text("Search");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(5)).accessible_name("Search");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        let Some(entries) = &session.entries else {
            return session.progress().into_iter().for_each(|it| drop(ui.weak(it.to_string())));
        };
        if field.changed() || !Arc::ptr_eq(entries, &self.entries) {
            self.entries = entries.clone();
            self.build_rows();
        }
        theme::heading(ui, &format!("{} of {}", self.matches, count(entries.len(), "entry")));

        let is_selected =
            |row: &Row| self.entry(row).is_some_and(|it| session.name() == Some(&it.name));
        let selected = self.rows.iter().position(is_selected);
        if field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter)) && selected.is_none() {
            self.step(session, 1);
        }
        let reveal =
            selected.filter(|_| field.changed() || self.followed.as_deref() != session.name());
        if reveal.is_some() {
            self.followed = session.name().map(str::to_owned);
        }
        match self.show_rows(ui, selected, reveal).map(|row| &self.rows[row]) {
            Some(&Row::Entry(index)) => select(session, &self.entries[index]),
            Some(&Row::Group { kind, .. }) => {
                if !self.folded.remove(kind) {
                    self.folded.insert(kind);
                }
                self.build_rows();
            }
            None => {}
        }
    }

    /// Gives the index of the row that was clicked.
    fn show_rows(
        &self,
        ui: &mut Ui,
        selected: Option<usize>,
        reveal: Option<usize>,
    ) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).animated(false);
        let clicked = area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, rows| {
            if let Some(row) = reveal {
                let below = (row as f32 - rows.start as f32) * ROW_HEIGHT;
                let rect =
                    Rect::from_min_size(ui.cursor().min + vec2(0.0, below), vec2(1.0, ROW_HEIGHT));
                ui.scroll_to_rect(rect, (!rows.contains(&row)).then_some(Align::Center));
            }
            let is_clicked = |&row: &usize| match self.rows[row] {
                Row::Group { kind, size, is_folded } => group_row(ui, kind, size, is_folded),
                Row::Entry(index) => entry_row(ui, &self.entries[index], selected == Some(row)),
            };
            rows.filter(is_clicked).fold(None, |_, row| Some(row))
        });
        clicked.inner
    }

    fn build_rows(&mut self) {
        let mut groups: Vec<(&'static str, Vec<Row>)> = Vec::new();
        let matches = self.entries.iter().enumerate().filter(|(_, it)| it.matches(&self.pattern));
        for (index, entry) in matches {
            match groups.iter_mut().find(|(kind, _)| *kind == entry.kind) {
                Some((_, members)) => members.push(Row::Entry(index)),
                None => groups.push((entry.kind, vec![Row::Entry(index)])),
            }
        }
        self.matches = groups.iter().map(|(_, members)| members.len()).sum();
        self.rows.clear();
        for (kind, members) in groups {
            let is_folded = self.pattern.is_empty() && self.folded.contains(kind);
            self.rows.push(Row::Group { kind, size: members.len(), is_folded });
            self.rows.extend(members.into_iter().filter(|_| !is_folded));
        }
    }

    fn listed(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().filter_map(|row| self.entry(row))
    }

    fn entry(&self, row: &Row) -> Option<&Entry> {
        if let Row::Entry(index) = row { self.entries.get(*index) } else { None }
    }
}

fn select(session: &mut Session, entry: &Entry) {
    if session.name() != Some(&entry.name) {
        session.select(&entry.name);
    }
}

fn search_id() -> Id {
    Id::unique("search")
}

/// True when it is clicked.
fn group_row(ui: &mut Ui, kind: &str, size: usize, is_folded: bool) -> bool {
    let label = format!("{kind} ({size})");
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let color = if response.hovered() { theme::TEXT } else { theme::WEAK_TEXT };
    let (start, font) = (rect.left_center(), TextStyle::Small.resolve(ui.style()));
    ui.painter().add(icons::fold_arrow(start + vec2(5.0, 0.0), is_folded, color));
    let text = ui.painter().text(start + vec2(14.0, 0.0), Align2::LEFT_CENTER, &label, font, color);
    ui.painter().hline(text.right() + 6.0..=rect.right(), start.y, Stroke::new(1.0, theme::BORDER));
    response.accessible_name(&label).clicked()
}

/// True when it is clicked.
fn entry_row(ui: &mut Ui, entry: &Entry, is_selected: bool) -> bool {
    let color = if entry.length.is_some() { theme::TEXT } else { theme::RED };
    let name = RichText::new(entry.title()).color(color);
    let button = Button::selectable(is_selected, (name, Atom::grow())).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    let details = |ui: &mut Ui| {
        ui.strong(&entry.name);
        let length =
            entry.length.map_or("cannot be played".to_owned(), |length| length.to_string());
        ui.label(format!("{}, {length}", entry.kind));
        ui.weak(format!("{}\n{}", entry.location, entry.detail).trim_end());
    };
    response.on_hover_ui(details).clicked()
}
