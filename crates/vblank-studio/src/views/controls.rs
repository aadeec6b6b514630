//! The setup keys that a system offers to change by hand.

use eframe::egui::{
    Button, ComboBox, DragValue, Frame, Grid, Label, Panel, RichText, ScrollArea, Ui,
};
use serde_json::Value;
use vblank_system::{Choice, Control, Widget};

use super::theme;
use crate::session::Session;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let controls = session.take.as_ref().map(|take| take.controls.clone()).unwrap_or_default();
    if controls.is_empty() && !session.is_customised() {
        return;
    }
    let height = ui.available_height() * 0.6;
    Panel::bottom("setup").frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            theme::heading(ui, "Setup");
            let reset = ui.add_enabled(session.is_customised(), Button::new("Reset").small());
            if reset.on_hover_text("Go back to the defaults, and drop recorded input").clicked() {
                session.reset();
            }
        });
        let width = ui.available_width() - 96.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                Grid::new("controls").num_columns(2).min_col_width(84.0).max_col_width(84.0).show(
                    ui,
                    |ui| {
                        for control in &controls {
                            ui.add(Label::new(RichText::new(control.label).weak()).wrap());
                            // A value that was just set is shown before its clip has loaded.
                            let pending =
                                session.setup().get(control.key).filter(|_| !session.is_current());
                            if let Some(value) =
                                widget(ui, control, pending.unwrap_or(&control.value), width)
                            {
                                session.set(control.key, value);
                            }
                            ui.end_row();
                        }
                    },
                );
            });
    });
}

/// The new value, if the user chose one.
fn widget(ui: &mut Ui, control: &Control, value: &Value, width: f32) -> Option<Value> {
    match &control.widget {
        Widget::Switch => {
            let mut on = value.as_bool().unwrap_or_default();
            ui.checkbox(&mut on, "").accessible_name(control.label).changed().then(|| on.into())
        }
        Widget::Number(range) => {
            let mut number = value.as_i64().unwrap_or(*range.start());
            let field = DragValue::new(&mut number)
                .range(range.clone())
                .clamp_existing_to_range(false)
                .speed(0.1);
            ui.add(field).accessible_name(control.label).changed().then(|| number.into())
        }
        Widget::OneOf(choices) => one_of(ui, control.label, choices, value, width),
        Widget::AnyOf(choices) => {
            any_of(ui, choices, value.as_array().map_or(&[], Vec::as_slice), width)
        }
        _ => None,
    }
}

fn one_of(ui: &mut Ui, name: &str, choices: &[Choice], value: &Value, width: f32) -> Option<Value> {
    let label = choices
        .iter()
        .find(|it| it.value == *value)
        .map_or_else(|| value.to_string(), |it| it.label.clone());
    let combo =
        ComboBox::from_id_salt(name).selected_text(label).width(width).height(420.0).truncate();
    let list = ui.scope(|ui| {
        ui.set_max_width(width);
        combo.show_ui(ui, |ui| {
            choices
                .iter()
                .filter(|it| ui.selectable_label(it.value == *value, &it.label).clicked())
                .last()
        })
    });
    list.inner.response.accessible_name(name);
    Some(list.inner.inner??.value.clone())
}

fn any_of(ui: &mut Ui, choices: &[Choice], chosen: &[Value], width: f32) -> Option<Value> {
    let row = ui.vertical(|ui| {
        ui.set_max_width(width);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [3.0, 3.0].into();
            let button = |it: &Choice| {
                Button::new(it.label.clone()).small().selected(chosen.contains(&it.value))
            };
            choices.iter().filter(|it| ui.add(button(it)).clicked()).last()
        })
    });
    let toggled = row.inner.inner?;
    let kept = choices.iter().filter(|it| chosen.contains(&it.value) != (*it == toggled));
    Some(kept.map(|it| it.value.clone()).collect())
}
