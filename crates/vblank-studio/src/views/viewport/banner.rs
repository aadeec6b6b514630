//! The error that stops the picture, laid over it.

use egui::{RichText, Ui};
use vblank_core::{Diagnostic, Location};

use crate::views::theme;

/// The most lines of a backtrace that may cover the picture.
const MAX_NOTES: usize = 6;

/// Gives the place that was clicked. `is_stale` says that the picture is from before the error.
pub(super) fn show<'a>(ui: &mut Ui, error: &'a Diagnostic, is_stale: bool) -> Option<&'a Location> {
    let own = error.location.iter().map(|location| (location, location.to_string()));
    let notes = error.notes.iter().take(MAX_NOTES);
    let notes = notes.map(|note| (&note.location, format!("{}: {}", note.location, note.message)));
    let banner = theme::banner(theme::RED).show(ui, |ui| {
        ui.take_available_width();
        ui.label(RichText::new(&error.message).color(theme::RED));
        error.help.as_ref().map(|help| ui.label(help));
        let is_clicked =
            |(_, text): &(_, String)| ui.link(RichText::new(text).color(theme::ACCENT)).clicked();
        let clicked = own.chain(notes).filter(is_clicked).last();
        if is_stale {
            ui.weak("This is the last picture that could be made.");
        }
        clicked.map(|(location, _)| location)
    });
    banner.inner
}
