//! The setup keys that a system offers to change by hand.

use std::path::Path;

use egui::{
    Button, ComboBox, DragValue, Frame, Grid, Key, Label, Panel, PopupCloseBehavior, RichText,
    ScrollArea, TextEdit, Ui, vec2,
};
use serde_json::Value;
use vblank_system::{Choice, Control, SetupKey, Widget};

use super::menu::Request;
use super::theme;
use crate::session::Session;

const LABEL_WIDTH: f32 = 84.0;
/// A longer list of choices gets a search.
const MAX_UNSEARCHED: usize = 16;

pub(super) fn show(ui: &mut Ui, session: &mut Session) -> Option<Request> {
    let has_controls = session.loaded.as_ref().is_some_and(|loaded| !loaded.controls.is_empty());
    if !has_controls && session.file_keys.is_empty() && !session.is_customized() {
        return None;
    }
    let height = ui.available_height() * 0.6;
    let panel = Panel::bottom("setup").frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            theme::heading(ui, "Setup");
            let reset = ui.add_enabled(session.is_customized(), Button::new("Reset").small());
            if reset.on_hover_text("Go back to the defaults, and drop recorded input").clicked() {
                session.reset();
            }
        });
        let width = ui.available_width() - LABEL_WIDTH - 12.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let grid = Grid::new("controls").min_col_width(LABEL_WIDTH).max_col_width(LABEL_WIDTH);
        let area = area.auto_shrink([false, true]);
        area.show(ui, |ui| grid.num_columns(2).show(ui, |ui| rows(ui, session, width)).inner).inner
    });
    panel.inner
}

fn rows(ui: &mut Ui, session: &mut Session, width: f32) -> Option<Request> {
    let (mut changed, mut request) = (None, None);
    for control in session.loaded.iter().flat_map(|loaded| &loaded.controls) {
        ui.add(Label::new(RichText::new(control.label).weak()).wrap());
        // A value that was just set is shown before its clip has loaded.
        let pending = session.setup().get(control.key).filter(|_| !session.is_current());
        let value = widget(ui, control, pending.unwrap_or(&control.value), width);
        changed = value.map(|value| (control.key, value)).or(changed);
        ui.end_row();
    }
    for &key in &session.file_keys {
        ui.add(Label::new(RichText::new(key.label).weak()).wrap());
        if file_button(ui, key, session.setup().get(key.name), width) {
            request = Some(Request::ChooseFile(key));
        }
        ui.end_row();
    }
    if let Some((key, value)) = changed {
        session.set(key, value);
    }
    request
}

/// True when it is clicked.
fn file_button(ui: &mut Ui, key: &SetupKey, value: Option<&Value>, width: f32) -> bool {
    let name = value.and_then(Value::as_str).and_then(|path| Path::new(path).file_name());
    let button = Button::new(name.map_or("Choose…".into(), |name| name.to_string_lossy()));
    ui.add_sized([width, 21.0], button.truncate()).on_hover_text(key.help).clicked()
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
    }
}

fn one_of(ui: &mut Ui, name: &str, choices: &[Choice], value: &Value, width: f32) -> Option<Value> {
    let label = choices
        .iter()
        .find(|it| it.value == *value)
        .map_or_else(|| value.to_string(), |it| it.label.clone());
    let is_long = choices.len() > MAX_UNSEARCHED;
    let combo = ComboBox::from_id_salt(name).selected_text(label).width(width).height(440.0);
    let combo = combo.truncate().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let list = ui.scope(|ui| {
        ui.set_max_width(width);
        combo.show_ui(ui, |ui| {
            let chosen =
                if is_long { search(ui, choices, value) } else { list(ui, choices, value) };
            chosen.inspect(|_| ui.close())
        })
    });
    list.inner.response.accessible_name(name);
    Some(list.inner.inner??.value.clone())
}

/// The choice that was clicked.
fn list<'a>(
    ui: &mut Ui,
    choices: impl IntoIterator<Item = &'a Choice>,
    value: &Value,
) -> Option<&'a Choice> {
    let is_clicked = |it: &&Choice| ui.selectable_label(it.value == *value, &it.label).clicked();
    choices.into_iter().filter(is_clicked).last()
}

/// A search over the choices, of which only those in view are laid out. Enter takes the first match.
fn search<'a>(ui: &mut Ui, choices: &'a [Choice], value: &Value) -> Option<&'a Choice> {
    const SIZE: (f32, f32) = (230.0, 380.0);
    let id = ui.scope_id().with("pattern");
    let mut pattern: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.set_width(SIZE.0);
    let field = ui.add(TextEdit::singleline(&mut pattern).hint_text("Type to search"));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    field.accessible_name("Search the choices").request_focus();

    let wanted = pattern.to_lowercase();
    let mut matches: Vec<(Option<usize>, &Choice)> =
        choices.iter().map(|it| (it.label.to_lowercase().find(&wanted), it)).collect();
    matches.retain(|(at, _)| at.is_some());
    // "mew" must reach Mew before Mewtwo, and both before any name that only contains it.
    matches.sort_by_key(|(at, it)| (*at != Some(0), it.label.len() != wanted.len()));

    let area = ScrollArea::vertical().min_scrolled_height(SIZE.1).max_height(SIZE.1);
    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
    let row = ui.spacing().interact_size.y;
    let clicked = area.auto_shrink(false).show_rows(ui, row, matches.len(), |ui, rows| {
        list(ui, matches[rows].iter().map(|&(_, choice)| choice), value)
    });
    let chosen = clicked.inner.or(matches.first().filter(|_| is_entered).map(|&(_, it)| it));
    ui.data_mut(|data| {
        data.insert_temp(id, if chosen.is_some() { String::new() } else { pattern })
    });
    chosen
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

#[cfg(test)]
mod tests {
    use egui::accesskit::Role;
    use egui::{Event, Key};
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;
    use serde_json::Value;
    use vblank_system::Choice;

    #[test]
    fn typing_and_enter_choose_one_of_a_thousand() {
        let choice = |number: u32| Choice { label: format!("Mon {number}"), value: number.into() };
        let choices: Vec<Choice> = (0..1000).rev().map(choice).collect();
        let show = |ui: &mut egui::Ui, value: &mut Value| {
            if let Some(chosen) = super::one_of(ui, "Species", &choices, value, 120.0) {
                *value = chosen;
            }
        };
        let mut window = Harness::new_ui_state(show, Value::from(0));
        window.get_by_role(Role::ComboBox).click();
        window.run_steps(3);
        window.event(Event::Text("mon 15".to_owned()));
        window.key_press(Key::Enter);
        window.run_steps(2);
        assert_eq!(*window.state(), 15);
    }
}
