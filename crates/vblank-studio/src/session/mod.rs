//! One open source, and all that the user has done with it. Nothing here knows of a window.

mod crew;
mod desk;
mod document;
mod export;
mod run;
mod saved_text;
mod take;
mod timeline;
mod transport;
mod watcher;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use vblank_core::{Diagnostic, Place};
use vblank_files::Files;
use vblank_project::{Look, Project, SYSTEMS};
use vblank_render::Canvas;
use vblank_system::{Edit, Entry, Error, Input, Result, Scope, Setup};

pub(crate) use self::crew::Waker;
use self::crew::{Crew, Load, News, Ticket};
use self::desk::Desk;
pub(crate) use self::export::Product;
use self::export::Subject;
pub(crate) use self::take::{Spot, Take};
pub(crate) use self::timeline::{Curve, Track};
pub(crate) use self::transport::{Motion, Transport};

pub(crate) struct Session {
    pub desk: Desk,
    pub transport: Transport,
    /// The last entry that could be played. It stays while `errors` are being mended.
    pub take: Option<Take>,
    /// `None` until the source has been listed.
    pub entries: Option<Vec<Entry>>,
    pub findings: Vec<Diagnostic>,
    /// Why the chosen entry cannot be played.
    pub errors: Vec<Diagnostic>,
    /// How the last thing that the user asked for went.
    pub notice: Option<Result<String>>,
    /// From noticing the last save to drawing its picture.
    pub reload_time: Option<Duration>,
    /// Goes up whenever `take` or `entries` is replaced.
    pub revision: u64,
    path: PathBuf,
    project: Option<Arc<Project>>,
    name: Option<String>,
    setup: Setup,
    crew: Crew,
    asked: Ticket,
    loading: Option<Ticket>,
    /// Whether the load under way owes nothing to `take`: neither its playhead nor its recording.
    is_restarting: bool,
    checking: Option<Ticket>,
    /// When the save that is being loaded was noticed.
    noticed: Option<Instant>,
}

impl Session {
    pub(crate) fn open(
        shelf: Files,
        path: PathBuf,
        name: Option<String>,
        setup: Setup,
        wake: Waker,
    ) -> Self {
        let mut session = Self {
            desk: Desk::new(shelf),
            transport: Transport::default(),
            take: None,
            entries: None,
            findings: Vec::new(),
            errors: Vec::new(),
            notice: None,
            reload_time: None,
            revision: 0,
            path,
            project: None,
            name,
            setup,
            crew: Crew::new(wake),
            asked: Ticket::default(),
            loading: None,
            is_restarting: false,
            checking: None,
            noticed: None,
        };
        session.reread();
        session
    }

    pub(crate) fn project(&self) -> Option<&Arc<Project>> {
        self.project.as_ref()
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What is being worked on in the background, in words.
    pub(crate) fn progress(&self) -> Option<&'static str> {
        match (self.loading, self.checking, &self.entries) {
            (Some(_), ..) => Some("Loading"),
            (_, Some(_), None) => Some("Listing"),
            (_, Some(_), Some(_)) => Some("Checking"),
            _ => None,
        }
    }

    /// Whether what is on show comes from the text as it now stands.
    pub(crate) fn is_current(&self) -> bool {
        self.loading.is_none() && self.errors.is_empty()
    }

    /// Everything wrong, what stops the picture first.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let own = self.take.iter().flat_map(|take| take.run.fault().into_iter().chain(&take.notes));
        let urgent = self.errors.iter().chain(own);
        let is_new = {
            let urgent = urgent.clone();
            move |it: &&Diagnostic| {
                !urgent.clone().any(|old| (old.code, &old.location) == (it.code, &it.location))
            }
        };
        urgent.chain(self.findings.iter().filter(is_new))
    }

    /// Shows another entry, with its own defaults.
    pub(crate) fn select(&mut self, name: &str) {
        if self.name.replace(name.to_owned()).is_some() {
            self.setup = self.source_setup();
        }
        self.restart();
        if self.transport.motion() == Motion::Steering {
            self.transport.set_motion(Motion::Playing);
        }
    }

    pub(crate) fn set(&mut self, key: &str, value: Value) {
        self.setup.set(key, value);
        if opens_source(key) { self.reread() } else { self.request(None) }
    }

    /// Whether a control was changed or input was recorded.
    pub(crate) fn is_customised(&self) -> bool {
        self.setup != self.source_setup() || self.inputs().is_some()
    }

    /// Goes back to the entry's defaults, and drops what was recorded.
    pub(crate) fn reset(&mut self) {
        self.name.clone().inspect(|name| self.select(name));
    }

    /// Loads the source anew, with the unsaved edits.
    pub(crate) fn reread(&mut self) {
        self.request(Some(self.desk.files()));
    }

    /// Takes on what other programs have saved.
    pub(crate) fn refresh(&mut self) {
        self.noticed = Some(Instant::now());
        self.desk.refresh();
        self.reread();
    }

    /// Notes that all is drawn. True if that ended a reload.
    pub(crate) fn drawn(&mut self) -> bool {
        let Some(noticed) = self.noticed.take_if(|_| self.loading.is_none()) else { return false };
        self.reload_time = self.errors.is_empty().then(|| noticed.elapsed());
        true
    }

    /// Saves every edit. False if any is left unsaved.
    pub(crate) fn save(&mut self) -> bool {
        let outcome = match self.desk.save() {
            Ok(conflicts) => conflicts.first().map_or(Ok("Saved".to_owned()), |path| {
                Err(Error::new(format!(
                    "not saved: {} was changed by another program",
                    path.display()
                )))
            }),
            Err(error) => Err(error.into()),
        };
        self.notice.insert(outcome).is_ok()
    }

    pub(crate) fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Setup { key, value } => self.set(key, value),
            Edit::Text { location, replacement } => {
                if let (Ok(document), Place::Text { line, columns }) =
                    (self.desk.document(&location.file), &location.place)
                {
                    document.replace(*line, columns, &replacement);
                    self.reread();
                }
            }
            _ => {}
        }
    }

    /// Pauses on a frame.
    pub(crate) fn go_to(&mut self, frame: u32) {
        self.transport.set_motion(Motion::Paused);
        self.take.iter_mut().for_each(|take| take.run.seek(frame));
    }

    pub(crate) fn step(&mut self, by: i32) {
        self.go_to(
            self.take.as_ref().map_or(0, |take| take.run.playhead().saturating_add_signed(by)),
        );
    }

    pub(crate) fn play_or_pause(&mut self) {
        if self.transport.motion() != Motion::Paused {
            return self.transport.set_motion(Motion::Paused);
        } else if self.take.as_ref().is_some_and(|take| take.run.is_at_end()) {
            self.go_to(0);
        }
        self.transport.set_motion(Motion::Playing);
    }

    /// Hands the controls to the user: from the playhead, or from the start if the setup was steering.
    pub(crate) fn steer(&mut self) {
        let Some(take) = &self.take else { return };
        let hands_off = take.clip.hands_off(self.setup.clone());
        if hands_off != self.setup {
            self.setup = hands_off;
            self.restart();
        }
        self.transport.set_motion(Motion::Steering);
    }

    /// Sets one of the playback's variables, which takes a recorded frame.
    pub(crate) fn set_variable(&mut self, name: String, value: i32) {
        self.steer();
        self.transport.set_motion(Motion::Paused);
        let mut input = Input::default();
        input.set.insert(name, value);
        self.take.as_mut().map(|take| take.run.record(input));
    }

    /// Lets time pass, and says how long it is until the next frame.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        input: impl FnMut() -> Input,
    ) -> Option<Duration> {
        self.transport.advance(self.take.as_mut().filter(|_| !self.is_restarting)?, elapsed, input)
    }

    /// Writes a file in the background. `picture` is the scene at the playhead, as it is shown.
    pub(crate) fn export(&mut self, product: Product, look: Look, picture: Canvas, path: PathBuf) {
        let (Some(project), Some(take)) = (self.project.clone(), &self.take) else { return };
        let mut setup = self.setup.clone();
        take.run.inputs().inspect(|inputs| setup.set_input(inputs));
        let (name, frames) = (take.clip.name().to_owned(), take.run.frames());
        let subject = Subject { project, name, setup, frames, picture: (picture, take.area) };
        self.notice = Some(Ok(format!("Writing {}…", path.display())));
        self.crew.start(move || {
            subject.export(product, look, &path).map(|()| format!("Wrote {}", path.display()))
        });
    }

    /// Takes in what the background threads have finished.
    pub(crate) fn poll(&mut self) {
        while let Some(news) = self.crew.next_news(Duration::ZERO) {
            self.hear(news);
        }
    }

    /// Waits a moment for a save that is being loaded, which spares a repaint of the old picture.
    pub(crate) fn await_reload(&mut self) {
        const PATIENCE: Duration = Duration::from_millis(60);
        while let Some(noticed) = self.noticed.filter(|_| self.loading.is_some())
            && let Some(news) = self.crew.next_news(PATIENCE.saturating_sub(noticed.elapsed()))
        {
            self.hear(news);
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Loaded { ticket, project, take } => self.loaded(ticket, project, take),
            News::Listed(entries) => self.listed(entries.map(|it| it.value).ok()),
            News::Checked(ticket, findings) => {
                self.findings = findings;
                self.findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
                self.checking.take_if(|awaited| *awaited == ticket);
                self.crew.watch(&self.path, self.desk.shelf());
            }
            News::FilesChanged => self.refresh(),
            News::Finished(outcome) => self.notice = Some(outcome),
        }
    }

    fn loaded(&mut self, ticket: Ticket, project: Option<Arc<Project>>, take: Result<Box<Take>>) {
        if self.loading.take_if(|awaited| *awaited == ticket).is_none() {
            return;
        }
        self.crew.watch(&self.path, self.desk.shelf());
        let is_new =
            |new: &Arc<Project>| self.project.as_ref().is_none_or(|old| !Arc::ptr_eq(old, new));
        if let Some(project) = project.filter(is_new) {
            self.crew.survey(ticket, project.clone());
            (self.project, self.checking) = (Some(project), Some(ticket));
        }
        if std::mem::take(&mut self.is_restarting) {
            self.take = None;
        }
        self.revision += 1;
        match take {
            Ok(mut take) => {
                self.take.as_ref().inspect(|older| take.run.catch_up_with(&older.run));
                self.name = Some(take.clip.name().to_owned());
                // The old take may be the last to hold a whole project, which is slow to free.
                let older = self.take.replace(*take);
                rayon::spawn(move || drop(older));
                self.errors.clear();
            }
            // No name was given, and the list will supply one.
            Err(_) if self.name.is_none() && self.checking == Some(ticket) => {}
            Err(error) => self.errors = error.diagnostics().to_vec(),
        }
    }

    /// While a text is broken it may have no entries, and the old list stays.
    fn listed(&mut self, entries: Option<Vec<Entry>>) {
        let entries =
            entries.filter(|all| !all.is_empty()).or(self.entries.take()).unwrap_or_default();
        let first = entries.iter().find(|entry| entry.length.is_some()).or(entries.first());
        if let (None, Some(first)) = (&self.name, first) {
            self.select(&first.name);
        }
        self.entries = Some(entries);
        self.revision += 1;
    }

    fn restart(&mut self) {
        self.is_restarting = true;
        self.errors.clear();
        self.request(None);
    }

    fn request(&mut self, files: Option<Files>) {
        self.asked.0 += 1;
        self.loading = Some(self.asked);
        self.crew.load(Load {
            ticket: self.asked,
            path: self.path.clone(),
            files,
            name: self.name.clone(),
            setup: self.setup.clone(),
            inputs: self.inputs().map(<[Input]>::to_vec),
        });
    }

    fn inputs(&self) -> Option<&[Input]> {
        self.take.as_ref().filter(|_| !self.is_restarting)?.run.inputs()
    }

    fn source_setup(&self) -> Setup {
        let mut setup = Setup::default();
        for setting in SYSTEMS
            .iter()
            .flat_map(|system| system.keys())
            .filter(|setting| setting.scope == Scope::Source)
        {
            self.setup.get(setting.name).inspect(|&value| setup.set(setting.name, value.clone()));
        }
        setup
    }
}

fn opens_source(key: &str) -> bool {
    SYSTEMS
        .iter()
        .flat_map(|system| system.keys())
        .any(|setting| setting.name == key && setting.scope == Scope::Source)
}
