//! The buttons that play, pause and step.

use egui::{ComboBox, Label, RichText, Ui};

use super::{icons, keys, theme};
use crate::player::{PlayState, Transport};
use crate::session::Session;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let Some(loaded) = &session.loaded else { return };
        let (playhead, last, buttons) =
            (loaded.run.playhead(), loaded.run.expected_frames() - 1, loaded.clip.buttons());
        let more = if loaded.run.is_complete() { " " } else { "+" };
        let state = session.transport.state();
        let (icon, verb) = if state == PlayState::Paused {
            (icons::PLAY, "Play")
        } else {
            (icons::PAUSE, "Pause")
        };
        if button(ui, icons::FIRST, "First frame", "Home") {
            session.go_to(0);
        }
        if button(ui, icons::BACK, "Step back", "Left") {
            session.step(-1);
        }
        if button(ui, icon, verb, "Space") {
            session.play_or_pause();
        }
        if button(ui, icons::FORWARDS, "Step forwards", "Right") {
            session.step(1);
        }
        if button(ui, icons::LAST, "Last frame", "End") {
            session.go_to(u32::MAX);
        }
        let digits = last.to_string().len();
        ui.label(RichText::new(format!(" frame {playhead:>digits$} of {last}{more}")).monospace());
        ui.toggle_value(&mut session.transport.looping, "Loop");
        speed(ui, &mut session.transport.speed);
        if !buttons.is_empty() {
            recording(ui, session, buttons);
        }
    });
}

fn button(ui: &mut Ui, icon: &[icons::Part], name: &str, key: &str) -> bool {
    let response = icons::button(ui, icon).accessible_name(name);
    response.on_hover_text(format!("{name} ({key})")).clicked()
}

fn speed(ui: &mut Ui, speed: &mut f32) {
    let label = |speed: f32| format!("{:.0}% speed", speed * 100.0);
    ComboBox::from_id_salt("speed")
        .selected_text(label(*speed))
        .show_ui(ui, |ui| {
            for choice in Transport::SPEEDS {
                ui.selectable_value(speed, choice, label(choice));
            }
        })
        .response
        .accessible_name("Speed");
}

fn recording(ui: &mut Ui, session: &mut Session, buttons: Vec<String>) {
    if session.transport.state() != PlayState::Recording {
        let help = "Play on from this frame with the keyboard (K). Your input is recorded.";
        if ui.button("Take control").on_hover_text(help).clicked() {
            session.take_control();
        }
        return;
    }
    if ui
        .button(RichText::new("• Recording").color(theme::RED))
        .on_hover_text("Let go (Esc)")
        .clicked()
    {
        session.transport.set_state(PlayState::Paused);
    }
    let letters = keys::bindings(buttons).filter(|(_, key)| key.name().len() == 1);
    let legend: Vec<String> =
        letters.map(|(button, key)| format!("{} {button}", key.name())).collect();
    ui.add(
        Label::new(RichText::new(format!("arrows move · {}", legend.join(" · "))).weak())
            .truncate(),
    );
}
