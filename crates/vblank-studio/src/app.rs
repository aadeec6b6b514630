//! The window as a whole: what is open, and what happens when the user leaves it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, Context, Ui, ViewportCommand};
use vblank_system::{Error, Setup};

use crate::origin::Origin;
use crate::session::Session;
use crate::views::{self, Answer, Dialog, Request, Workbench};

const RECENT_KEY: &str = "recent";
const MOST_RECENT: usize = 10;

pub(crate) struct Studio {
    pub session: Session,
    origin: Origin,
    workbench: Workbench,
    recent: Vec<PathBuf>,
    dialog: Option<Dialog>,
    /// What the user asked for when there were unsaved edits in the way.
    postponed: Option<Request>,
    may_close: bool,
    title: String,
}

impl Studio {
    pub(crate) fn new(
        creation: &eframe::CreationContext,
        origin: Origin,
        name: Option<String>,
        setup: Setup,
    ) -> Self {
        views::dress(&creation.egui_ctx);
        let recent = creation.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY));
        let mut studio = Self {
            session: open(&creation.egui_ctx, &origin, name, setup),
            origin,
            workbench: Workbench::default(),
            recent: recent.unwrap_or_default(),
            dialog: None,
            postponed: None,
            may_close: false,
            title: String::new(),
        };
        studio.remember();
        studio
    }

    fn consider(&mut self, context: &Context, request: Request) {
        if matches!(request, Request::Open(_) | Request::Quit) && self.session.desk.has_edits() {
            self.dialog = Some(Dialog::Unsaved);
            self.postponed = Some(request);
        } else {
            self.carry_out(context, request);
        }
    }

    fn carry_out(&mut self, context: &Context, request: Request) {
        match request {
            Request::Open(origin) => {
                self.workbench = Workbench::default();
                self.switch_to(context, origin, None, Setup::default());
            }
            Request::Save => self.save_edits(context),
            Request::Export(product) => self.dialog = Some(Dialog::export(product, &self.session)),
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
        self.remember();
    }

    fn remember(&mut self) {
        if let Origin::Disk(path) = &self.origin
            && let Ok(path) = path.canonicalize()
        {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }

    fn save_edits(&mut self, context: &Context) {
        if let Origin::Example(_) = self.origin {
            self.dialog = Some(Dialog::copy_examples());
        } else if self.session.save() {
            self.resume(context);
        } else {
            self.postponed = None;
        }
    }

    fn copy_examples(&mut self, context: &Context, folder: &Path) {
        match self.origin.copy_examples(&self.session.desk.files(), folder) {
            Ok(copy) => {
                let (name, setup) =
                    (self.session.name().map(str::to_owned), self.session.setup().clone());
                self.switch_to(context, copy, name, setup);
                self.session.notice =
                    Some(Ok(format!("Saved the examples in {}", folder.display())));
                self.resume(context);
            }
            Err(error) => {
                self.session.notice = Some(Err(Error::from(error)));
                self.postponed = None;
            }
        }
    }

    fn resume(&mut self, context: &Context) {
        if let Some(request) = self.postponed.take() {
            self.carry_out(context, request);
        }
    }

    fn heed(&mut self, context: &Context, answer: Answer) {
        self.dialog = None;
        match answer {
            Answer::Cancel => self.postponed = None,
            Answer::Discard => self.resume(context),
            Answer::Save => self.save_edits(context),
            Answer::CopyExamples(folder) => self.copy_examples(context, &folder),
            Answer::Export(product, path) => {
                self.workbench.export(&mut self.session, product, path)
            }
        }
    }

    fn retitle(&mut self, context: &Context) {
        let mark = if self.session.desk.has_edits() { "• " } else { "" };
        let title = format!("{mark}{} - vblank", self.origin.title());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Studio {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.session.poll();
        if context.input(|input| input.viewport().close_requested())
            && self.session.desk.has_edits()
            && !self.may_close
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.consider(context, Request::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        let dropped =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let asked = self.workbench.show(ui, &mut self.session, &self.recent, self.dialog.is_none());
        if let Some(answer) = self.dialog.as_mut().and_then(|it| it.show(context, &self.session)) {
            self.heed(context, answer);
        }
        if let Some(request) = asked.or(dropped.map(|path| Request::Open(Origin::Disk(path)))) {
            self.consider(context, request);
            context.request_repaint();
        }
        self.retitle(context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECENT_KEY, &self.recent);
    }

    /// That memory holds the editor's undo history, which is the user's text and not ours to keep.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}

fn open(context: &egui::Context, origin: &Origin, name: Option<String>, setup: Setup) -> Session {
    let context = context.clone();
    Session::open(
        origin.files(),
        origin.path(),
        name,
        setup,
        Arc::new(move || context.request_repaint()),
    )
}
