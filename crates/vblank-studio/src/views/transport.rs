//! The buttons that play, pause and step.

use eframe::egui::{ComboBox, Label, RichText, Ui};

use super::{icons, keys, theme};
use crate::session::{Motion, Session, Transport};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let Some(take) = &session.take else { return };
        let (playhead, last, buttons) =
            (take.run.playhead(), take.run.frames() - 1, take.clip.buttons());
        let motion = session.transport.motion();
        let (icon, verb) =
            if motion == Motion::Paused { (icons::PLAY, "Play") } else { (icons::PAUSE, "Pause") };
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
            session.go_to(last);
        }
        let digits = last.to_string().len();
        ui.label(RichText::new(format!(" frame {playhead:>digits$} of {last} ")).monospace());
        ui.toggle_value(&mut session.transport.looping, "Loop");
        speed(ui, &mut session.transport.speed);
        if !buttons.is_empty() {
            steering(ui, session, buttons);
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

fn steering(ui: &mut Ui, session: &mut Session, buttons: Vec<String>) {
    if session.transport.motion() != Motion::Steering {
        let help = "Play on from this frame with the keyboard (K). Your input is recorded.";
        if ui.button("Take control").on_hover_text(help).clicked() {
            session.steer();
        }
        return;
    }
    if ui
        .button(RichText::new("• Recording").color(theme::RED))
        .on_hover_text("Let go (Esc)")
        .clicked()
    {
        session.transport.set_motion(Motion::Paused);
    }
    let letters = keys::bindings(buttons).filter(|(_, key)| key.name().len() == 1);
    let legend: Vec<String> =
        letters.map(|(button, key)| format!("{} {button}", key.name())).collect();
    ui.add(
        Label::new(RichText::new(format!("arrows move · {}", legend.join(" · "))).weak())
            .truncate(),
    );
}
