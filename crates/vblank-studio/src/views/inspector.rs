//! The state behind the picture: a lane, the log, the variables, and the clip's tables.

use egui::{DragValue, Grid, Label, RichText, ScrollArea, Sense, Ui};
use vblank_system::Table;

use super::selection::{CurrentLane, CurrentLanes, Selection};
use super::theme;
use crate::player::{LoadedClip, PlayState};
use crate::session::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Inspector {
    #[default]
    Lane,
    Log,
    Variables,
    Facts,
}

impl Inspector {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        lanes: &CurrentLanes,
        selection: &mut Selection,
    ) {
        ui.take_available_space();
        let Some(loaded) = &session.loaded else { return };
        let variables = loaded.run.now().variables();
        let tabs = [
            (Self::Lane, "Lane", true),
            (
                Self::Log,
                "Log",
                !loaded.run.timeline().events().is_empty() || !loaded.clip.buttons().is_empty(),
            ),
            (Self::Variables, "Variables", !variables.is_empty()),
            (Self::Facts, "Facts", true),
        ];
        ui.horizontal(|ui| {
            for (tab, label, _) in tabs.into_iter().filter(|(_, _, is_offered)| *is_offered) {
                ui.selectable_value(self, tab, label);
            }
        });
        let area = ScrollArea::both().id_salt(*self).auto_shrink(false);
        match tabs.into_iter().find(|(tab, _, is_offered)| tab == self && *is_offered) {
            Some((Self::Log, ..)) => log(ui, area, session, selection),
            Some((Self::Variables, ..)) => {
                area.show(ui, |ui| variable_editor(ui, session, variables)).inner
            }
            Some((Self::Facts, ..)) => {
                area.show(ui, |ui| loaded.tables().iter().enumerate().for_each(|it| facts(ui, it)))
                    .inner
            }
            _ => area.hscroll(false).show(ui, |ui| lane(ui, loaded, lanes)).inner,
        }
    }
}

fn lane(ui: &mut Ui, loaded: &LoadedClip, lanes: &CurrentLanes) {
    let Some(chosen @ CurrentLane { track, lane, code }) = lanes.chosen() else {
        return drop(ui.weak("This lane does not exist on this frame."));
    };
    ui.colored_label(theme::lane(*track), &lane.name);
    // A lane that runs code has its command in the source view, and needs the room for its fields.
    match chosen.command().and_then(|id| loaded.command(id)) {
        _ if !code.is_empty() => {}
        Some(command) => drop((ui.monospace(&command.text), ui.weak(&command.meaning))),
        None => drop(ui.weak("idle")),
    }
    let fields = loaded.run.now().fields(&lane.name);
    let grid = Grid::new("state").num_columns(2).striped(true).min_row_height(15.0);
    grid.spacing([14.0, 2.0]).show(ui, |ui| {
        for (name, value) in lane.state.iter().chain(&fields) {
            ui.weak(name);
            ui.add(Label::new(RichText::new(value).monospace()).wrap());
            ui.end_row();
        }
    });
}

/// The events up to the playhead, the latest first.
fn log(ui: &mut Ui, area: ScrollArea, session: &mut Session, selection: &mut Selection) {
    const MAX_SHOWN: usize = 200;
    let Some(loaded) = &session.loaded else { return };
    let (events, playhead) = (loaded.run.timeline().events(), loaded.run.playhead());
    let past = &events[..events.partition_point(|(frame, _)| *frame <= playhead)];
    let clicked = area.hscroll(false).show(ui, |ui| {
        if past.is_empty() {
            ui.weak("Nothing has happened yet.");
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let rows = past.iter().rev().take(MAX_SHOWN).filter(|(frame, event)| {
            let row = ui.horizontal_top(|ui| {
                let color = if *frame == playhead { theme::YELLOW } else { theme::WEAK_TEXT };
                ui.label(RichText::new(format!("{frame:>4}")).monospace().color(color));
                ui.add(Label::new(&event.text).wrap().sense(Sense::click())).clicked()
            });
            row.inner
        });
        rows.last().cloned()
    });
    if let Some((frame, event)) = clicked.inner {
        event.lane.into_iter().for_each(|lane| selection.choose(lane));
        session.go_to(frame);
    }
}

fn variable_editor(ui: &mut Ui, session: &mut Session, variables: Vec<(String, i32)>) {
    Grid::new("variables").num_columns(2).striped(true).show(ui, |ui| {
        for (name, mut value) in variables {
            ui.monospace(&name);
            let field = ui
                .add(DragValue::new(&mut value).speed(0.2).update_while_editing(false))
                .accessible_name(&name);
            // A value that moves under the pointer cannot be set.
            if (field.has_focus() || field.drag_started())
                && session.transport.state() != PlayState::Paused
            {
                session.transport.set_state(PlayState::Paused);
            }
            if field.changed() {
                session.set_variable(name, value);
            }
            ui.end_row();
        }
    });
}

fn facts(ui: &mut Ui, (index, table): (usize, &Table)) {
    theme::heading(ui, &table.title);
    Grid::new(("facts", index))
        .striped(true)
        .min_row_height(15.0)
        .min_col_width(10.0)
        .spacing([14.0, 2.0])
        .show(ui, |ui| {
            if !table.columns.is_empty() {
                table.columns.iter().for_each(|&column| drop(ui.weak(column)));
                ui.end_row();
            }
            for row in &table.rows {
                row.iter().for_each(|cell| drop(ui.label(cell)));
                ui.end_row();
            }
        });
    ui.add_space(6.0);
}
