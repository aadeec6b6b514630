//! The searchable list of all that the source holds.

use eframe::egui::{Align, Atom, Button, Id, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};
use vblank_system::Entry;

use super::theme;
use crate::session::Session;

const ROW: f32 = 21.0;

#[derive(Default)]
pub(super) struct EntryList {
    pattern: String,
    /// Places in the session's entries.
    matches: Vec<usize>,
    /// The pattern and revision for which `matches` was worked out.
    matched: Option<(String, u64)>,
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

    /// Selects the match that is `by` places from the one on show.
    pub(super) fn step(&mut self, session: &mut Session, by: i32) {
        if by != 0 {
            self.refresh(session);
            let next = self
                .place_of_selected(session)
                .map_or(0, |it| it.saturating_add_signed(by as isize));
            self.select(session, next);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let field = TextEdit::singleline(&mut self.pattern).id(search_id()).hint_text("Search");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(5)).accessible_name("Search");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        self.refresh(session);
        let entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(eframe::egui::Key::Enter));
        let selected = self.place_of_selected(session);
        let mut chosen = (entered && selected.is_none()).then_some(0);
        let Some(entries) = &session.entries else { return drop(ui.weak("Listing…")) };
        theme::heading(ui, &format!("{} of {} entries", self.matches.len(), entries.len()));

        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).animated(false);
        area.show_rows(ui, ROW, self.matches.len(), |ui, rows| {
            if let Some(place) =
                selected.filter(|_| field.changed() || self.followed.as_deref() != session.name())
            {
                self.followed = session.name().map(str::to_owned);
                let corner = ui.cursor().min + vec2(0.0, (place as f32 - rows.start as f32) * ROW);
                let far = !rows.contains(&place);
                ui.scroll_to_rect(
                    Rect::from_min_size(corner, vec2(1.0, ROW)),
                    far.then_some(Align::Center),
                );
            }
            for place in rows {
                if row(ui, &entries[self.matches[place]], selected == Some(place)) {
                    chosen = Some(place);
                }
            }
        });
        chosen.inspect(|&place| self.select(session, place));
    }

    fn refresh(&mut self, session: &Session) {
        let key = Some((self.pattern.clone(), session.revision));
        if self.matched != key {
            let all = session.entries.iter().flatten().enumerate();
            self.matches = all
                .filter(|(_, entry)| entry.matches(&self.pattern))
                .map(|(index, _)| index)
                .collect();
            self.matched = key;
        }
    }

    fn place_of_selected(&self, session: &Session) -> Option<usize> {
        let (entries, name) = (session.entries.as_ref()?, session.name()?);
        self.matches.iter().position(|&index| entries[index].name == name)
    }

    fn select(&self, session: &mut Session, place: usize) {
        let entry = self.matches.get(place).and_then(|&index| session.entries.as_ref()?.get(index));
        if let Some(name) =
            entry.map(|it| it.name.clone()).filter(|name| session.name() != Some(name))
        {
            session.select(&name);
        }
    }
}

fn search_id() -> Id {
    Id::unique("search")
}

/// True when it is clicked.
fn row(ui: &mut Ui, entry: &Entry, is_selected: bool) -> bool {
    let name = RichText::new(entry.title()).color(if entry.length.is_some() {
        theme::INK
    } else {
        theme::RED
    });
    // A long name needs all the room there is.
    let has_room =
        (entry.title().len() + entry.kind.len()) as f32 * 7.0 < ui.available_width() - 24.0;
    let kind = RichText::new(if has_room { entry.kind } else { "" }).small().color(theme::FAINT);
    let button = Button::selectable(is_selected, (name, Atom::grow(), kind)).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
    let details = |ui: &mut Ui| {
        ui.strong(&entry.name);
        let length =
            entry.length.map_or("cannot be played".to_owned(), |length| length.to_string());
        ui.label(format!("{}, {length}", entry.kind));
        ui.weak(format!("{}\n{}", entry.location, entry.detail).trim_end());
    };
    response.on_hover_ui(details).clicked()
}
