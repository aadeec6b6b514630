//! The list of what is wrong.

use egui::{Atom, AtomExt, Button, RichText, ScrollArea, Ui, vec2};
use vblank_core::Diagnostic;

use crate::session::Session;
use crate::views::theme;

const ROW: f32 = 21.0;

/// The problem that was clicked.
pub(super) fn show(ui: &mut Ui, session: &Session) -> Option<Diagnostic> {
    let mut problems: Vec<&Diagnostic> = session.problems().collect();
    problems.sort_by_key(|it| !session.is_about_entry(it));
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("problems").auto_shrink(false);
    let clicked = area.show_rows(ui, ROW, problems.len(), |ui, rows| {
        problems[rows].iter().filter(|problem| row(ui, problem)).last()
    });
    clicked.inner.map(|&problem| problem.clone())
}

fn row(ui: &mut Ui, problem: &Diagnostic) -> bool {
    let code = RichText::new(problem.code).monospace().color(theme::severity(problem.severity));
    let message = problem.message.as_str().atom_shrink(true);
    let button = Button::selectable(false, (code, message, Atom::grow())).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
    response.on_hover_text(problem.to_string()).clicked()
}
