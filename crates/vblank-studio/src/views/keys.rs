//! The keyboard.

use std::collections::BTreeSet;

use egui::{Key, Modifiers, Ui};
use vblank_system::Input;

use super::entries::EntryList;
use super::menu::{self, Request};
use super::viewport::Viewport;
use crate::player::{PlayState, Transport};
use crate::session::{ExportKind, Session};

/// For the help window.
pub(super) const LEGEND: [(&str, &str); 14] = [
    ("Space", "Play or pause"),
    ("Left, Right", "Step one frame; with Shift, ten"),
    ("Home, End", "Go to the first or last frame"),
    ("Up, Down", "Show the previous or next entry"),
    ("L", "Loop"),
    ("[ and ]", "Slower, faster"),
    ("+, - and 0", "Zoom in, out, to fit"),
    ("O, B", "Onion skin; boxes and other overlays"),
    ("K", "Take control with the keyboard; Esc lets go"),
    ("Ctrl+F", "Search"),
    ("Ctrl+O", "Open a file"),
    ("Ctrl+S", "Save"),
    ("Ctrl+E", "Export a GIF"),
    ("F5", "Read all files again"),
];

const DIRECTIONS: [(&str, Key); 4] = [
    ("up", Key::ArrowUp),
    ("down", Key::ArrowDown),
    ("left", Key::ArrowLeft),
    ("right", Key::ArrowRight),
];
const ACTIONS: [Key; 12] = [
    Key::Z,
    Key::X,
    Key::C,
    Key::V,
    Key::A,
    Key::S,
    Key::D,
    Key::F,
    Key::Q,
    Key::W,
    Key::E,
    Key::R,
];

/// The key for each of a clip's buttons.
pub(super) fn bindings(buttons: Vec<String>) -> impl Iterator<Item = (String, Key)> {
    let mut actions = ACTIONS.into_iter();
    buttons.into_iter().filter_map(move |button| {
        let direction = DIRECTIONS.iter().find(|(name, _)| *name == button).map(|&(_, key)| key);
        Some((button, direction.or_else(|| actions.next())?))
    })
}

#[derive(Default)]
pub(super) struct Keys {
    held: BTreeSet<String>,
    /// Pressed since the last frame, so that a tap between two frames is not lost.
    tapped: BTreeSet<String>,
}

impl Keys {
    pub(super) fn take_input(&mut self) -> Input {
        let buttons = std::mem::take(&mut self.tapped).union(&self.held).cloned().collect();
        Input { buttons, ..Input::default() }
    }

    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        entries: &mut EntryList,
        viewport: &mut Viewport,
    ) -> Option<Request> {
        let command = |key| ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
        if command(Key::F) {
            entries.start_search();
        }
        if presses(ui, Key::F5) > 0 {
            session.reload_everything();
        }
        let request = [Key::S, Key::E, Key::O, Key::Q].into_iter().find(|&key| command(key));
        self.held.clear();
        if entries.is_searching(ui)
            || !ui.ctx().text_edit_focused() && session.transport.state() != PlayState::Recording
        {
            entries.step(session, presses(ui, Key::ArrowDown) - presses(ui, Key::ArrowUp));
        }
        if !ui.ctx().text_edit_focused() {
            if session.transport.state() == PlayState::Recording {
                self.read_buttons(ui, session);
            } else {
                transport_keys(ui, session);
            }
            view_keys(ui, session, viewport);
        }
        match request? {
            Key::S => Some(Request::Save),
            Key::E => session.loaded.is_some().then_some(Request::Export(ExportKind::Gif)),
            Key::O => menu::ask_for_file(),
            _ => Some(Request::Quit),
        }
    }

    fn read_buttons(&mut self, ui: &Ui, session: &mut Session) {
        for (button, key) in
            bindings(session.loaded.iter().flat_map(|loaded| loaded.clip.buttons()).collect())
        {
            if presses(ui, key) > 0 {
                self.tapped.insert(button.clone());
            }
            if ui.input(|input| input.key_down(key)) {
                self.held.insert(button);
            }
        }
        if [Key::Escape, Key::K, Key::Space].into_iter().any(|key| presses(ui, key) > 0) {
            session.transport.set_state(PlayState::Paused);
        }
    }
}

fn transport_keys(ui: &Ui, session: &mut Session) {
    // Shift comes first, since a plain key also matches a press with it.
    for (modifiers, stride) in [(Modifiers::SHIFT, 10), (Modifiers::NONE, 1)] {
        let steps = presses_with(ui, modifiers, Key::ArrowRight)
            - presses_with(ui, modifiers, Key::ArrowLeft);
        if steps != 0 {
            session.step(steps * stride);
        }
    }
    match [Key::Space, Key::Home, Key::End, Key::L, Key::K]
        .into_iter()
        .find(|&key| presses(ui, key) > 0)
    {
        Some(Key::Space) => session.play_or_pause(),
        Some(Key::Home) => session.go_to(0),
        Some(Key::End) => session.go_to(u32::MAX),
        Some(Key::L) => session.transport.looping ^= true,
        Some(Key::K) if session.loaded.as_ref().is_some_and(|it| !it.clip.buttons().is_empty()) => {
            session.take_control()
        }
        _ => {}
    }
}

fn view_keys(ui: &Ui, session: &mut Session, viewport: &mut Viewport) {
    let speed = Transport::SPEEDS.partition_point(|&speed| speed < session.transport.speed);
    let change = presses(ui, Key::CloseBracket) - presses(ui, Key::OpenBracket);
    session.transport.speed = Transport::SPEEDS
        [speed.saturating_add_signed(change as isize).min(Transport::SPEEDS.len() - 1)];

    viewport.zoom_by(presses(ui, Key::Plus) + presses(ui, Key::Equals) - presses(ui, Key::Minus));
    match [Key::Num0, Key::O, Key::B].into_iter().find(|&key| presses(ui, key) > 0) {
        Some(Key::O) => viewport.toggle_onion_skin(),
        Some(Key::B) => viewport.toggle_overlays(),
        Some(_) => viewport.fit(),
        None => {}
    }
}

fn presses(ui: &Ui, key: Key) -> i32 {
    presses_with(ui, Modifiers::NONE, key)
}

/// How often a key was pressed since the last repaint. No widget will see those presses.
fn presses_with(ui: &Ui, modifiers: Modifiers, key: Key) -> i32 {
    ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) as i32
}
