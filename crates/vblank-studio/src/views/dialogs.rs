//! Questions that must be answered before anything else.

use std::path::{Path, PathBuf};

use egui::{Button, Context, Grid, Id, Key, Modal, RichText, TextEdit, Ui};
use vblank_files::Overwrite;
use vblank_system::SetupKey;

use super::chooser::Chooser;
use super::{keys, theme};
use crate::session::{ExportKind, Session};

/// Each `typed` is the path as typed so far.
pub(crate) enum Dialog {
    Unsaved,
    SaveAs { file: PathBuf, cause: String, typed: String },
    Export { kind: ExportKind, typed: String },
    CopyExamples { typed: String },
    ChooseFile { key: &'static SetupKey, typed: String },
    Keys,
}

pub(crate) enum Answer {
    Cancel,
    Save,
    Discard,
    SaveAs {
        file: PathBuf,
        path: PathBuf,
        overwrite: Overwrite,
    },
    Export {
        kind: ExportKind,
        path: PathBuf,
        overwrite: Overwrite,
    },
    CopyExamples(PathBuf),
    /// With no path, the key goes back to its default.
    SetFile(&'static SetupKey, Option<String>),
}

impl Dialog {
    pub(crate) fn save_as(file: PathBuf, cause: String) -> Self {
        let wanted = vblank_files::absolute(&file);
        let folder = wanted.ancestors().skip(1).find(|it| it.is_dir()).unwrap_or(Path::new(""));
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let prefix = if folder.join(&*name).exists() { "copy-of-" } else { "" };
        let typed = folder.join(format!("{prefix}{name}")).to_string_lossy().into_owned();
        Self::SaveAs { file, cause, typed }
    }

    pub(crate) fn export(kind: ExportKind, session: &Session) -> Self {
        let stem = vblank_files::file_name_for(session.name().unwrap_or_default());
        Self::Export { kind, typed: in_working_folder(&format!("{stem}.{}", kind.extension())) }
    }

    pub(crate) fn copy_examples() -> Self {
        Self::CopyExamples { typed: in_working_folder("vblank-examples") }
    }

    pub(crate) fn choose_file(key: &'static SetupKey, session: &Session) -> Self {
        let path = session.setup().get(key.name).and_then(|value| value.as_str());
        Self::ChooseFile { key, typed: path.unwrap_or_default().to_owned() }
    }

    pub(crate) fn show(&mut self, context: &Context, session: &Session) -> Option<Answer> {
        let modal = Modal::new(Id::unique("dialog"))
            .frame(theme::panel().inner_margin(18).corner_radius(8));
        let response = modal.show(context, |ui| {
            ui.set_width(460.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            match self {
                Self::Unsaved => unsaved(ui, session),
                Self::SaveAs { file, cause, typed } => save_as(ui, file, cause, typed),
                Self::Export { kind, typed } => export(ui, *kind, typed),
                Self::CopyExamples { typed } => copy_examples(ui, typed),
                Self::ChooseFile { key, typed } => choose_file(ui, key, typed),
                Self::Keys => legend(ui),
            }
        });
        let dismissed = response.should_close().then_some(Answer::Cancel);
        response.inner.or(dismissed)
    }
}

fn in_working_folder(name: &str) -> String {
    std::env::current_dir().unwrap_or_default().join(name).to_string_lossy().into_owned()
}

fn unsaved(ui: &mut Ui, session: &Session) -> Option<Answer> {
    ui.heading("Save your edits?");
    session
        .documents
        .edited()
        .for_each(|document| drop(ui.monospace(document.path().to_string_lossy())));
    choice(ui, [("Save", Some(Answer::Save)), ("Discard", Some(Answer::Discard))])
}

fn save_as(ui: &mut Ui, file: &Path, cause: &str, typed: &mut String) -> Option<Answer> {
    ui.heading("Where should your edits go?");
    ui.label(cause);
    let entered = path_field(ui, typed, Chooser::NewFile(None));
    let path = Path::new(typed);
    let answer = |overwrite| Answer::SaveAs { file: file.into(), path: path.into(), overwrite };
    write_or_replace(ui, path, entered, answer)
}

fn export(ui: &mut Ui, kind: ExportKind, typed: &mut String) -> Option<Answer> {
    ui.heading(format!("Export: {}", kind.label()));
    let entered = path_field(ui, typed, Chooser::NewFile(Some(kind)));
    let mut path = PathBuf::from(&*typed);
    if !vblank_files::has_extension(&path, &[kind.extension()]) {
        path.add_extension(kind.extension());
    }
    let answer = |overwrite| Answer::Export { kind, path: path.clone(), overwrite };
    write_or_replace(ui, &path, entered, answer)
}

/// Enter writes a new file, but only a click replaces one.
fn write_or_replace(
    ui: &mut Ui,
    path: &Path,
    entered: bool,
    answer: impl Fn(Overwrite) -> Answer,
) -> Option<Answer> {
    if path.is_file() {
        ui.colored_label(theme::YELLOW, "There is a file of that name already.");
        return choice(ui, [("Replace", Some(answer(Overwrite::Yes)))]);
    }
    let write = || (path.file_name().is_some() && !path.is_dir()).then(|| answer(Overwrite::No));
    choice(ui, [("Write", write())]).or(write().filter(|_| entered))
}

fn choose_file(ui: &mut Ui, key: &'static SetupKey, typed: &mut String) -> Option<Answer> {
    ui.heading(format!("Choose a file: {}", key.label));
    ui.label(key.help);
    let entered = path_field(ui, typed, Chooser::File);
    let answer = || Path::new(typed).exists().then(|| Answer::SetFile(key, Some(typed.clone())));
    let answers = [("Use it", answer()), ("Use none", Some(Answer::SetFile(key, None)))];
    choice(ui, answers).or(answer().filter(|_| entered))
}

fn copy_examples(ui: &mut Ui, typed: &mut String) -> Option<Answer> {
    ui.heading("Save the examples");
    ui.label("The examples are built in. Your edits go into a copy of them, which is then opened.");
    let entered = path_field(ui, typed, Chooser::Folder);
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
    ui.weak(
        "Click a command to go to its first frame, and its line number for a breakpoint. \
         Click a sprite to see what made it. Ctrl and the wheel zoom the timeline.",
    );
    ui.button("Close").clicked().then_some(Answer::Cancel)
}

/// True when Enter is pressed in it.
fn path_field(ui: &mut Ui, typed: &mut String, chooser: Chooser) -> bool {
    let row = ui.horizontal(|ui| {
        let field =
            ui.add(TextEdit::singleline(typed).desired_width(370.0)).accessible_name("Path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if ui.button("Browse…").clicked() {
            let name = Path::new(typed).file_name().unwrap_or_default().to_string_lossy();
            if let Some(path) = chooser.ask(&name) {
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
