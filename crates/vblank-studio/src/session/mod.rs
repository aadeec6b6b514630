//! One open source, and all that the user has done with it. Nothing here knows of a window.

mod export;
mod playing;
mod progress;
mod source_keys;
mod workers;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;
use vblank_core::{Diagnostic, Place};
use vblank_files::Files;
use vblank_project::Project;
use vblank_system::{Edit, Entry, Error, Input, Result, Setup, SetupKey, WithNotes};

use self::export::ExportJob;
pub(crate) use self::export::{ExportKind, ExportRequest};
pub(crate) use self::progress::Progress;
use self::source_keys::{is_source_key, is_sticky};
use self::workers::{LoadRequest, RequestId, Reread, Waker, WorkerEvent, Workers};
use crate::documents::OpenDocuments;
use crate::player::{LoadedClip, PlayState, Transport};
use crate::watch::WatchRequest;

pub(crate) struct Session {
    pub documents: OpenDocuments,
    pub transport: Transport,
    /// The last entry that could be played. It stays while `errors` are being mended.
    pub loaded: Option<LoadedClip>,
    /// Goes up whenever `loaded` is replaced.
    pub revision: u64,
    /// `None` until the source has been listed.
    pub entries: Option<Arc<[Entry]>>,
    /// The names of the source's systems, once it has been listed.
    pub systems: String,
    /// The setup keys that name a file which the source is read with.
    pub file_keys: Vec<&'static SetupKey>,
    /// Why the chosen entry cannot be played.
    pub errors: Vec<Diagnostic>,
    /// How the last thing that the user asked for went.
    pub status: Option<Result<String>>,
    /// From noticing the last save to drawing its picture.
    pub reload_time: Option<Duration>,
    path: PathBuf,
    /// Where relative paths start.
    working_folder: Option<PathBuf>,
    project: Option<Arc<Project>>,
    name: Option<String>,
    setup: Setup,
    findings: Vec<Diagnostic>,
    workers: Workers,
    loading: Option<RequestId>,
    /// Whether the load under way starts afresh, without the playhead and input of `loaded`.
    is_restarting: bool,
    checking: Option<RequestId>,
    /// When the files were last asked to be read.
    read_since: SystemTime,
    /// When the save that is being loaded was noticed.
    change_noticed: Option<Instant>,
}

impl Session {
    pub(crate) fn open(
        disk: Files,
        path: PathBuf,
        name: Option<String>,
        setup: Setup,
        wake: Waker,
    ) -> Self {
        let mut session = Self {
            file_keys: source_keys::file_keys(&disk, &path),
            documents: OpenDocuments::new(disk),
            transport: Transport::default(),
            loaded: None,
            revision: 0,
            entries: None,
            systems: String::new(),
            errors: Vec::new(),
            status: None,
            reload_time: None,
            path,
            working_folder: std::env::current_dir().ok(),
            project: None,
            name,
            setup,
            findings: Vec::new(),
            workers: Workers::new(wake),
            loading: None,
            is_restarting: false,
            checking: None,
            read_since: SystemTime::now(),
            change_noticed: None,
        };
        session.reload();
        session
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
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

    /// What is being worked on in the background.
    pub(crate) fn progress(&self) -> Option<Progress> {
        let is_playing_ahead = self.loaded.as_ref().is_some_and(|it| !it.run.is_complete());
        match (self.loading, self.checking, &self.entries) {
            (Some(_), ..) => Some(Progress::Loading),
            _ if is_playing_ahead => Some(Progress::PlayingAhead),
            (_, Some(_), None) => Some(Progress::Listing),
            (_, Some(_), Some(_)) => Some(Progress::Checking),
            _ => None,
        }
    }

    /// Whether what is on show comes from the text as it now stands.
    pub(crate) fn is_current(&self) -> bool {
        self.loading.is_none() && self.errors.is_empty()
    }

    /// Everything wrong, what stops the picture first.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let own = self.loaded.iter().flat_map(|it| it.run.fault().into_iter().chain(&it.notes));
        let urgent = self.errors.iter().chain(own);
        let is_new = {
            let urgent = urgent.clone();
            move |it: &&Diagnostic| {
                !urgent.clone().any(|old| (old.code, &old.location) == (it.code, &it.location))
            }
        };
        urgent.chain(self.findings.iter().filter(is_new))
    }

    /// False if `problem` belongs to an entry other than the chosen one.
    pub(crate) fn is_about_entry(&self, problem: &Diagnostic) -> bool {
        problem.entry.is_none() || problem.entry == self.name
    }

    /// Shows another entry, with its own defaults but for the sticky keys.
    pub(crate) fn select(&mut self, name: &str) {
        if let Some(old) = self.name.replace(name.to_owned()) {
            let entries = self.entries.as_deref().unwrap_or_default();
            let kind = |name: &str| entries.iter().find(|it| it.name == name).map(|it| it.kind);
            let is_same_kind = kind(&old) == kind(name);
            self.setup =
                self.setup.filtered(|key| is_source_key(key) || is_same_kind && is_sticky(key));
        }
        self.restart();
        if self.transport.state() == PlayState::Recording {
            self.transport.set_state(PlayState::Playing);
        }
    }

    /// Sets a setup key. Null puts it back to its default.
    pub(crate) fn set(&mut self, key: &str, value: Value) {
        match value {
            Value::Null => self.setup.remove(key),
            value => self.setup.set(key, value),
        }
        self.load(if is_source_key(key) { Reread::ChangedFiles } else { Reread::Nothing });
    }

    /// Whether a control was changed or input was recorded.
    pub(crate) fn is_customized(&self) -> bool {
        !self.setup.keys().all(is_source_key) || self.inputs().is_some()
    }

    /// Goes back to the entry's defaults, and drops what was recorded.
    pub(crate) fn reset(&mut self) {
        self.setup = self.setup.filtered(is_source_key);
        self.name.clone().inspect(|name| self.select(name));
    }

    /// Loads the source anew, with the unsaved edits.
    pub(crate) fn reload(&mut self) {
        self.load(Reread::ChangedFiles);
    }

    /// Reads every file again and sets the watches anew, trusting nothing that was kept.
    pub(crate) fn reload_everything(&mut self) {
        self.workers.watcher.restart();
        self.take_in_changes(Reread::Everything);
    }

    /// Looks for saves at once, on a drive that sends no events.
    pub(crate) fn look_for_changes(&self) {
        self.workers.watcher.poll_now();
    }

    /// Notes that all is drawn. True if that ended a reload.
    pub(crate) fn note_drawn(&mut self) -> bool {
        let noticed = self.change_noticed.take_if(|_| self.loading.is_none());
        let Some(noticed) = noticed else { return false };
        self.reload_time = self.errors.is_empty().then(|| noticed.elapsed());
        true
    }

    /// Carries out the edit that a drag in the picture asks for.
    pub(crate) fn apply(&mut self, edit: Edit) {
        let (location, replacement) = match edit {
            Edit::Setup { key, value } => return self.set(key, value),
            Edit::Text { location, replacement } => (location, replacement),
        };
        match (self.documents.document(&location.file), &location.place) {
            (Ok(document), Place::Text { line, columns }) if document.is_editable() => {
                document.replace(*line, columns, &replacement);
                self.reload();
            }
            _ => self.status = Some(Err(Error::new(format!("{location} cannot be edited here")))),
        }
    }

    /// Writes a file in the background.
    pub(crate) fn export(&mut self, request: ExportRequest) {
        let (Some(project), Some(loaded)) = (self.project.clone(), &self.loaded) else { return };
        let path = request.path.display().to_string();
        let job = ExportJob::new(request, project, loaded, self.setup.clone());
        self.status = Some(Ok(format!("Writing {path}…")));
        self.workers.spawn(move || job.run().map(|()| format!("Wrote {path}")));
    }

    /// Takes in what the background threads have finished.
    pub(crate) fn poll(&mut self) {
        while let Some(event) = self.workers.next_event(Duration::ZERO) {
            self.handle(event);
        }
        self.loaded.iter_mut().for_each(|loaded| loaded.run.receive());
    }

    /// Waits a moment for a save that is being loaded, which spares a repaint of the old picture.
    pub(crate) fn await_reload(&mut self) {
        const MAX_WAIT: Duration = Duration::from_millis(60);
        while let Some(noticed) = self.change_noticed.filter(|_| self.loading.is_some())
            && let Some(event) = self.workers.next_event(MAX_WAIT.saturating_sub(noticed.elapsed()))
        {
            self.handle(event);
        }
    }

    fn handle(&mut self, event: WorkerEvent) {
        match event {
            WorkerEvent::Loaded { id, project, clip } => self.on_loaded(id, project, clip),
            WorkerEvent::Listed { entries, systems } => {
                self.systems = systems;
                self.on_listed(entries);
            }
            WorkerEvent::Checked(id, findings) => {
                self.findings = findings;
                self.findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
                self.checking.take_if(|awaited| *awaited == id);
                self.watch();
            }
            WorkerEvent::FilesChanged => self.take_in_changes(Reread::ChangedFiles),
            WorkerEvent::Finished(outcome) => self.status = Some(outcome),
        }
    }

    fn on_loaded(
        &mut self,
        id: RequestId,
        project: Option<Arc<Project>>,
        clip: Result<Box<LoadedClip>>,
    ) {
        if self.loading.take_if(|awaited| *awaited == id).is_none() {
            return;
        }
        let is_new =
            |new: &Arc<Project>| self.project.as_ref().is_none_or(|old| !Arc::ptr_eq(old, new));
        let mut old_project = None;
        if let Some(project) = project.filter(is_new) {
            self.workers.check(id, project.clone());
            self.checking = Some(id);
            old_project = self.project.replace(project);
        }
        if std::mem::take(&mut self.is_restarting) {
            self.loaded = None;
        }
        self.revision += 1;
        match clip {
            Ok(mut loaded) => {
                self.loaded.as_ref().inspect(|older| loaded.run.catch_up_with(&older.run));
                self.name = Some(loaded.clip.name().to_owned());
                // These may be the last to hold a whole checkout, which is slow to free.
                let older = (self.loaded.replace(*loaded), old_project);
                rayon::spawn(move || drop(older));
                self.errors.clear();
            }
            // No name was given, and the list will supply one.
            Err(_) if self.name.is_none() && self.checking == Some(id) => {}
            Err(error) => self.errors = error.diagnostics().to_vec(),
        }
        self.watch();
    }

    /// While a text is broken it may have no entries, and the old list stays.
    fn on_listed(&mut self, listed: Result<WithNotes<Vec<Entry>>>) {
        let (entries, errors) = match listed {
            Ok(WithNotes { value, omitted, .. }) => (value, omitted),
            Err(error) => (Vec::new(), error.diagnostics().to_vec()),
        };
        if self.name.is_none() {
            match entries.iter().find(|entry| entry.length.is_some()).or(entries.first()) {
                Some(first) => self.select(&first.name),
                None => self.errors = errors,
            }
        }
        if !entries.is_empty() || self.entries.is_none() {
            self.entries = Some(entries.into());
        }
    }

    fn take_in_changes(&mut self, reread: Reread) {
        self.change_noticed = Some(Instant::now());
        // If the working folder was deleted and put back, the process is still in the deleted one.
        self.working_folder.as_ref().map(std::env::set_current_dir);
        self.documents.refresh();
        self.load(reread);
    }

    fn watch(&self) {
        let scripts = self.loaded.iter().flat_map(|loaded| &loaded.files);
        let at_hand = [&self.path].into_iter().chain(scripts).chain(self.documents.paths());
        self.workers.watcher.watch(WatchRequest {
            source: self.path.clone(),
            files: self.documents.disk().clone(),
            at_hand: at_hand.cloned().collect(),
            read_since: self.read_since,
        });
    }

    fn restart(&mut self) {
        self.is_restarting = true;
        self.errors.clear();
        self.load(Reread::Nothing);
    }

    fn load(&mut self, reread: Reread) {
        if reread != Reread::Nothing {
            self.read_since = SystemTime::now();
        }
        let kept = self.loaded.as_ref().filter(|_| !self.is_restarting);
        self.loading = Some(self.workers.load(LoadRequest {
            path: self.path.clone(),
            files: self.documents.files(),
            reread,
            name: self.name.clone(),
            setup: self.setup.clone(),
            inputs: self.inputs().map(<[Input]>::to_vec),
            frame: kept.map_or(0, |loaded| loaded.run.target()),
        }));
    }

    fn inputs(&self) -> Option<&[Input]> {
        self.loaded.as_ref().filter(|_| !self.is_restarting)?.run.inputs()
    }
}
