//! A second editor, on the code behind the chosen lane, such as a sprite's callback.

use egui::{Align, Frame, Label, Layout, Panel, RichText, Ui};
use vblank_files::normalize;
use vblank_system::CodeLink;

use super::editor::Editor;
use crate::session::Session;
use crate::views::selection::{CurrentLanes, Selection};
use crate::views::theme;

pub(super) struct CodePane {
    editor: Editor,
    /// The chosen lane's links. They stay through frames on which the lane does not exist.
    links: Vec<CodeLink>,
    /// The index of the link on show.
    shown: usize,
}

impl Default for CodePane {
    fn default() -> Self {
        Self { editor: Editor::new("Code"), links: Vec::new(), shown: 0 }
    }
}

impl CodePane {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        lanes: &CurrentLanes,
        selection: &mut Selection,
    ) {
        self.follow(ui, lanes, selection);
        if self.links.is_empty() {
            return;
        }
        let height = ui.available_height();
        let panel = Panel::bottom("code").frame(Frame::NONE).resizable(true);
        panel.default_size(height * 0.55).size_range(90.0..=(height - 90.0).max(90.0)).show(
            ui,
            |ui| {
                ui.add_space(6.0);
                ui.horizontal(|ui| self.header(ui, selection));
                let path = normalize(&self.links[self.shown].location.file);
                theme::inset().show(ui, |ui| {
                    ui.take_available_space();
                    self.editor.show(ui, session, lanes, &path);
                });
            },
        );
    }

    /// Goes with the lane from line to line, unless the user is at work in the text.
    fn follow(&mut self, ui: &Ui, lanes: &CurrentLanes, selection: &Selection) {
        if selection.is_new || selection.lane.is_none() {
            (self.links, self.shown) = (Vec::new(), 0);
        }
        if let Some(chosen) = lanes.chosen().filter(|_| selection.lane.is_some())
            && chosen.code != self.links
            && (selection.is_new || !self.editor.has_focus())
        {
            let old = self.links.get(self.shown).cloned();
            self.links = chosen.code.clone();
            let same_role = |link: &CodeLink| old.as_ref().is_some_and(|it| it.role == link.role);
            self.shown = self.links.iter().position(same_role).unwrap_or(0);
            let is_reading = !selection.is_new && ui.rect_contains_pointer(ui.max_rect());
            let new = self.links.get(self.shown);
            let is_same_function = new.map(|it| &it.name) == old.as_ref().map(|it| &it.name);
            if new != old.as_ref() && !(is_reading && is_same_function) {
                self.reveal();
            }
        }
    }

    fn header(&mut self, ui: &mut Ui, selection: &mut Selection) {
        for index in 0..self.links.len() {
            let CodeLink { role, name, location } = &self.links[index];
            let tab = ui.selectable_value(&mut self.shown, index, *role);
            if tab.on_hover_text(format!("{name}\n{location}")).clicked() {
                self.reveal();
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.small_button("Close").clicked() {
                *selection = Selection::default();
            }
            let CodeLink { name, location, .. } = &self.links[self.shown];
            let file = location.file.file_name().unwrap_or_default().display();
            ui.add(Label::new(RichText::new(format!("{name} in {file}")).weak()).truncate());
        });
    }

    fn reveal(&mut self) {
        if let Some(line) = self.links.get(self.shown).and_then(|link| link.location.line()) {
            self.editor.scroll_to(line);
        }
    }
}
