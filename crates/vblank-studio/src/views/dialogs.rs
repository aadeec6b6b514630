//! Questions that must be answered before anything else.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Context, Grid, Id, Key, Modal, RichText, TextEdit, Ui};

use super::{keys, theme};
use crate::session::{Product, Session};

pub(crate) enum Dialog {
    Unsaved,
    /// With the path as typed so far.
    Export(Product, String),
    CopyExamples(String),
    Keys,
}

pub(crate) enum Answer {
    Cancel,
    Save,
    Discard,
    Export(Product, PathBuf),
    CopyExamples(PathBuf),
}

impl Dialog {
    pub(crate) fn export(product: Product, session: &Session) -> Self {
        let stem = vblank_files::file_name_for(session.name().unwrap_or_default());
        Self::Export(product, here(&format!("{stem}.{}", product.extension())))
    }

    pub(crate) fn copy_examples() -> Self {
        Self::CopyExamples(here("vblank-examples"))
    }

    pub(crate) fn show(&mut self, context: &Context, session: &Session) -> Option<Answer> {
        let modal = Modal::new(Id::unique("dialog"))
            .frame(theme::panel().inner_margin(18).corner_radius(8));
        let response = modal.show(context, |ui| {
            ui.set_width(460.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            match self {
                Self::Unsaved => unsaved(ui, session),
                Self::Export(product, path) => export(ui, *product, path),
                Self::CopyExamples(folder) => copy_examples(ui, folder),
                Self::Keys => legend(ui),
            }
        });
        let dismissed = response.should_close().then_some(Answer::Cancel);
        response.inner.or(dismissed)
    }
}

fn here(name: &str) -> String {
    std::env::current_dir().unwrap_or_default().join(name).to_string_lossy().into_owned()
}

fn unsaved(ui: &mut Ui, session: &Session) -> Option<Answer> {
    ui.heading("Save your edits?");
    session
        .desk
        .edited()
        .for_each(|document| drop(ui.monospace(document.path().to_string_lossy())));
    choice(ui, [("Save", Some(Answer::Save)), ("Discard", Some(Answer::Discard))])
}

fn export(ui: &mut Ui, product: Product, typed: &mut String) -> Option<Answer> {
    ui.heading(format!("Export: {}", product.label()));
    let browse = |dialog: rfd::FileDialog| {
        dialog.add_filter(product.label(), &[product.extension()]).save_file()
    };
    let entered = path_field(ui, typed, browse);
    let mut path = PathBuf::from(&*typed);
    if !vblank_files::has_extension(&path, &[product.extension()]) {
        path.add_extension(product.extension());
    }
    if path.exists() {
        ui.colored_label(theme::YELLOW, "There is a file of that name already.");
        return choice(ui, [("Replace", Some(Answer::Export(product, path)))]);
    }
    let answer = || (!typed.is_empty()).then(|| Answer::Export(product, path.clone()));
    choice(ui, [("Write", answer())]).or(answer().filter(|_| entered))
}

fn copy_examples(ui: &mut Ui, typed: &mut String) -> Option<Answer> {
    ui.heading("Save the examples");
    ui.label("The examples are built in. Your edits go into a copy of them, which is then opened.");
    let entered = path_field(ui, typed, rfd::FileDialog::pick_folder);
    let is_taken = Path::new(typed).read_dir().is_ok_and(|mut files| files.next().is_some());
    if is_taken {
        ui.colored_label(theme::YELLOW, "Choose a new or empty folder.");
    }
    let answer =
        || (!is_taken && !typed.is_empty()).then(|| Answer::CopyExamples(typed.as_str().into()));
    choice(ui, [("Save", answer())]).or(answer().filter(|_| entered))
}

fn legend(ui: &mut Ui) -> Option<Answer> {
    ui.heading("Keys");
    Grid::new("keys").spacing([24.0, 2.0]).show(ui, |ui| {
        for (keys, meaning) in keys::LEGEND {
            ui.label(RichText::new(keys).monospace().color(theme::ACCENT));
            ui.label(meaning);
            ui.end_row();
        }
    });
    ui.weak("Click a command to go to its first frame, and its line number for a breakpoint. Ctrl and the wheel zoom the timeline.");
    ui.button("Close").clicked().then_some(Answer::Cancel)
}

/// True when Enter is pressed in it.
fn path_field(
    ui: &mut Ui,
    typed: &mut String,
    browse: impl FnOnce(rfd::FileDialog) -> Option<PathBuf>,
) -> bool {
    let row = ui.horizontal(|ui| {
        let field =
            ui.add(TextEdit::singleline(typed).desired_width(370.0)).accessible_name("Path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if ui.button("Browse…").clicked() {
            let name = Path::new(typed).file_name().unwrap_or_default().to_string_lossy();
            if let Some(path) = browse(rfd::FileDialog::new().set_file_name(name)) {
                *typed = path.to_string_lossy().into_owned();
            }
        }
        entered
    });
    row.inner
}

/// A row of buttons that ends in Cancel. One without an answer is greyed out.
fn choice<const N: usize>(ui: &mut Ui, answers: [(&str, Option<Answer>); N]) -> Option<Answer> {
    let row = ui.horizontal(|ui| {
        let all = answers.into_iter().chain([("Cancel", Some(Answer::Cancel))]);
        all.filter(|(label, answer)| {
            ui.add_enabled(answer.is_some(), Button::new(*label)).clicked()
        })
        .last()
    });
    row.inner?.1
}
