//! The window as a whole: what is open, and what happens when the user leaves it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Event, Ui, ViewportCommand};
use vblank_files::{Outputs, Overwrite, normalize};
use vblank_system::{Error, Result, Setup};

use crate::documents::SaveError;
use crate::origin::Origin;
use crate::session::Session;
use crate::views::{Answer, Dialog, Panels, Request};

const MAX_RECENT: usize = 10;

pub(crate) struct Studio {
    pub session: Session,
    origin: Origin,
    panels: Panels,
    /// The sources that were opened last, the latest first.
    pub recent: Vec<PathBuf>,
    dialog: Option<Dialog>,
    /// What the user asked for when there were unsaved edits in the way.
    postponed: Option<Request>,
    /// Where the source is to be opened once all edits are saved, if one was saved to a new place.
    moved_to: Option<PathBuf>,
    may_close: bool,
    title: String,
}

impl Studio {
    pub(crate) fn new(
        context: &Context,
        origin: Origin,
        name: Option<String>,
        setup: Setup,
        recent: Vec<PathBuf>,
    ) -> Self {
        let mut studio = Self {
            session: open(context, &origin, name, setup),
            origin,
            panels: Panels::default(),
            recent,
            dialog: None,
            postponed: None,
            moved_to: None,
            may_close: false,
            title: String::new(),
        };
        studio.add_to_recent();
        studio
    }

    /// Carries out a request, or first asks about the edits that it would drop.
    fn request(&mut self, context: &Context, request: Request) {
        if matches!(request, Request::Open(_) | Request::Quit) && self.session.documents.has_edits()
        {
            self.dialog = Some(Dialog::Unsaved);
            self.postponed = Some(request);
        } else {
            self.execute(context, request);
        }
    }

    fn execute(&mut self, context: &Context, request: Request) {
        match request {
            Request::Open(origin) => {
                self.panels = Panels::default();
                self.switch_to(context, origin, None, Setup::default());
            }
            Request::Save => self.save_edits(context),
            Request::Export(kind) => self.dialog = Some(Dialog::export(kind, &self.session)),
            Request::ChooseFile(key) => self.dialog = Some(Dialog::choose_file(key, &self.session)),
            Request::ShowKeys => self.dialog = Some(Dialog::Keys),
            Request::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn switch_to(&mut self, context: &Context, origin: Origin, name: Option<String>, setup: Setup) {
        self.session = open(context, &origin, name, setup);
        self.origin = origin;
        self.add_to_recent();
    }

    fn add_to_recent(&mut self) {
        if let Origin::Disk(path) = &self.origin
            && let Ok(path) = path.canonicalize()
        {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(MAX_RECENT);
        }
    }

    fn save_edits(&mut self, context: &Context) {
        if let Origin::Example(_) = self.origin {
            self.dialog = Some(Dialog::copy_examples());
            return;
        }
        match self.session.documents.save() {
            Ok(()) => {
                let moved = self.moved_to.take().map(Origin::Disk);
                self.finish_saving(context, moved, "Saved".to_owned());
            }
            Err((file, SaveError::Conflict)) => self.fail(Error::new(format!(
                "not saved: {} was changed by another program",
                file.display()
            ))),
            Err((file, SaveError::Unwritable(cause))) => {
                self.session.status = Some(Err(Error::new("not saved")));
                self.dialog = Some(Dialog::save_as(file, cause));
            }
        }
    }

    /// Saves a document's edits as `path`, since its own file cannot be written.
    fn save_as(&mut self, file: &Path, path: &Path, overwrite: Overwrite) -> Result<()> {
        let documents = &mut self.session.documents;
        let output = Outputs::new(documents.disk(), overwrite).claim(path, |_| false)?;
        output.write(&documents.document(file)?.bytes())?;
        documents.revert(file);
        self.moved_to = moved_source(self.session.path(), file, path).or(self.moved_to.take());
        self.session.reload();
        Ok(())
    }

    fn finish_saving(&mut self, context: &Context, new_place: Option<Origin>, status: String) {
        if let Some(origin) = new_place {
            let (name, setup) = (self.session.name().map(str::to_owned), self.session.setup());
            self.switch_to(context, origin, name, setup.clone());
        }
        self.session.status = Some(Ok(status));
        self.execute_postponed(context);
    }

    fn fail(&mut self, error: Error) {
        self.session.status = Some(Err(error));
        (self.postponed, self.moved_to) = (None, None);
    }

    fn execute_postponed(&mut self, context: &Context) {
        if let Some(request) = self.postponed.take() {
            self.execute(context, request);
        }
    }

    fn handle_answer(&mut self, context: &Context, answer: Answer) {
        self.dialog = None;
        match answer {
            Answer::Cancel => (self.postponed, self.moved_to) = (None, None),
            Answer::Discard => self.execute_postponed(context),
            Answer::Save => self.save_edits(context),
            Answer::SaveAs { file, path, overwrite } => {
                match self.save_as(&file, &path, overwrite) {
                    Ok(()) => self.save_edits(context),
                    Err(error) => self.dialog = Some(Dialog::save_as(file, error.to_string())),
                }
            }
            Answer::CopyExamples(folder) => {
                let status = format!("Saved the examples in {}", folder.display());
                match self.origin.copy_examples(&self.session.documents.files(), &folder) {
                    Ok(copy) => self.finish_saving(context, Some(copy), status),
                    Err(error) => self.fail(error),
                }
            }
            Answer::Export { kind, path, overwrite } => {
                self.panels.export(&mut self.session, kind, path, overwrite);
            }
            Answer::SetFile(key, path) => self.session.set(key.name, path.into()),
        }
    }

    fn update_title(&mut self, context: &Context) {
        let mark = if self.session.documents.has_edits() { "• " } else { "" };
        let title = format!("{mark}{} - vblank", self.origin.title());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// What must go on even while the window is hidden.
    pub(crate) fn poll(&mut self, context: &Context) {
        self.session.poll();
        if context.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.session.look_for_changes();
        }
        if context.input(|input| input.viewport().close_requested())
            && self.session.documents.has_edits()
            && !self.may_close
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.request(context, Request::Quit);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        let dropped =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let asked = self.panels.show(ui, &mut self.session, &self.recent, self.dialog.is_none());
        if let Some(answer) = self.dialog.as_mut().and_then(|it| it.show(context, &self.session)) {
            self.handle_answer(context, answer);
        }
        if let Some(request) = asked.or(dropped.map(|path| Request::Open(Origin::Disk(path)))) {
            self.request(context, request);
            context.request_repaint();
        }
        self.update_title(context);
    }
}

fn open(context: &Context, origin: &Origin, name: Option<String>, setup: Setup) -> Session {
    let context = context.clone();
    Session::open(
        origin.files(),
        origin.path(),
        name,
        setup,
        Arc::new(move || context.request_repaint()),
    )
}

/// Where the source now is, given that its `file` was saved as `new_file`. `None` if it has not moved.
fn moved_source(source: &Path, file: &Path, new_file: &Path) -> Option<PathBuf> {
    let (source, file) = (normalize(source), normalize(file));
    if file == source {
        return Some(new_file.to_owned());
    }
    let shared = file.ancestors().find(|folder| source.starts_with(folder))?;
    let depth = file.strip_prefix(shared).ok()?.iter().count();
    let moved =
        normalize(&new_file.ancestors().nth(depth)?.join(source.strip_prefix(shared).ok()?));
    (!source.exists() && moved.exists()).then_some(moved)
}
