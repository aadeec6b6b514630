//! The bar at the top: menus, and how the last job went.

use std::path::PathBuf;

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use vblank_system::SetupKey;

use super::chooser::Chooser;
use super::theme;
use crate::origin::Origin;
use crate::session::{ExportKind, Session};

/// What the user asks of the window as a whole.
pub(crate) enum Request {
    Open(Origin),
    Save,
    Export(ExportKind),
    /// For a setup key that names a file.
    ChooseFile(&'static SetupKey),
    ShowKeys,
    Quit,
}

pub(super) fn ask_for_file() -> Option<Request> {
    Chooser::File.ask("").map(Origin::Disk).map(Request::Open)
}

pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    recent: &[PathBuf],
    is_ease_open: &mut bool,
) -> Option<Request> {
    let bar = MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        let requests = [
            ui.menu_button("File", |ui| file(ui, session, recent)).inner.flatten(),
            ui.menu_button("Examples", examples).inner.flatten(),
            ui.menu_button("Export", |ui| export(ui, session)).inner.flatten(),
            ui.button("Keys").clicked().then_some(Request::ShowKeys),
        ];
        ui.toggle_value(is_ease_open, "Ease")
            .on_hover_text("Work out the C array for a GBA sprite's scale or turn");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, session));
        requests.into_iter().flatten().next()
    });
    bar.inner
}

fn file(ui: &mut Ui, session: &Session, recent: &[PathBuf]) -> Option<Request> {
    let item = |ui: &mut Ui, text: &str, keys: &str| {
        ui.add(Button::new(text).shortcut_text(keys)).clicked()
    };
    let mut request = None;
    if item(ui, "Open a file…", "Ctrl+O") {
        request = ask_for_file();
    }
    if item(ui, "Open a folder…", "") {
        request = Chooser::Folder.ask("").map(Origin::Disk).map(Request::Open);
    }
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                if ui.button(path.to_string_lossy()).clicked() {
                    request = Some(Request::Open(Origin::Disk(path.clone())));
                }
            }
        })
    });
    ui.separator();
    if ui.add_enabled_ui(session.documents.has_edits(), |ui| item(ui, "Save", "Ctrl+S")).inner {
        request = Some(Request::Save);
    }
    item(ui, "Quit", "Ctrl+Q").then_some(Request::Quit).or(request)
}

fn examples(ui: &mut Ui) -> Option<Request> {
    let clicked =
        vblank_examples::scripts().filter(|path| ui.button(path.to_string_lossy()).clicked());
    clicked.last().map(Origin::Example).map(Request::Open)
}

fn export(ui: &mut Ui, session: &Session) -> Option<Request> {
    let own = session.loaded.iter().flat_map(|loaded| loaded.clip.exports()).map(ExportKind::Own);
    let clicked = ExportKind::COMMON.into_iter().chain(own).filter(|kind| {
        ui.add_enabled(session.loaded.is_some(), Button::new(format!("{}…", kind.label())))
            .clicked()
    });
    clicked.last().map(Request::Export)
}

fn status(ui: &mut Ui, session: &Session) {
    ui.add_space(4.0);
    if !session.systems.is_empty() {
        ui.weak(&session.systems);
        ui.separator();
    }
    if let Some(time) = session.reload_time {
        ui.weak(format!("Reloaded in {} ms", time.as_millis()));
        ui.separator();
    }
    if let Some(progress) = session.progress() {
        ui.weak(progress.to_string());
    }
    let status = match &session.status {
        Some(Ok(words)) => RichText::new(words).color(theme::GREEN),
        Some(Err(error)) => RichText::new(error.to_string()).color(theme::RED),
        None => return,
    };
    ui.add(Label::new(status).truncate());
}
