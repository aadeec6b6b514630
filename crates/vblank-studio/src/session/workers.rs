//! The threads that read, play and check, so that the window never waits.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use vblank_core::Diagnostic;
use vblank_files::Files;
use vblank_project::{Project, Silencer};
use vblank_system::{Entry, Input, Result, Setup, WithNotes};

use crate::player::LoadedClip;
use crate::watch::Watcher;

/// Listing and checking wait this long after an edit, to leave the cores to the picture.
const CHECK_DELAY: Duration = Duration::from_millis(120);

/// Wakes the window.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Tells the answer to an old request from the answer to the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RequestId(u64);

/// How much of the source a load reads again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reread {
    Nothing,
    ChangedFiles,
    Everything,
}

pub(super) struct LoadRequest {
    pub path: PathBuf,
    pub files: Files,
    pub reread: Reread,
    pub name: Option<String>,
    pub setup: Setup,
    pub inputs: Option<Vec<Input>>,
    /// The frame to show first.
    pub frame: u32,
}

pub(super) enum WorkerEvent {
    Loaded {
        id: RequestId,
        project: Option<Arc<Project>>,
        clip: Result<Box<LoadedClip>>,
    },
    Listed {
        entries: Result<WithNotes<Vec<Entry>>>,
        systems: String,
    },
    Checked(RequestId, Vec<Diagnostic>),
    FilesChanged,
    /// How an export went, in words.
    Finished(Result<String>),
}

#[derive(Clone)]
struct EventSender {
    sender: Sender<WorkerEvent>,
    wake: Waker,
}

impl EventSender {
    fn send(&self, event: WorkerEvent) {
        self.sender.send(event).ok();
        (self.wake)();
    }
}

/// They work for one source, and end when this is dropped.
pub(super) struct Workers {
    pub watcher: Watcher,
    loads: Sender<(RequestId, LoadRequest)>,
    /// The number of the latest load, which cancels every earlier one.
    latest: Arc<AtomicU64>,
    checks: Sender<(RequestId, Arc<Project>)>,
    sender: EventSender,
    events: Receiver<WorkerEvent>,
}

impl Workers {
    pub(super) fn new(wake: Waker) -> Self {
        let (sender, events) = channel();
        let sender = EventSender { sender, wake };
        let [from_loader, from_checker, from_watcher] = [(); 3].map(|()| sender.clone());
        let latest = Arc::new(AtomicU64::new(0));
        let ((loads, requests), seen_by_loader) = (channel(), latest.clone());
        std::thread::spawn(move || run_loader(&requests, &seen_by_loader, &from_loader));
        let (checks, requests) = channel();
        std::thread::spawn(move || run_checker(&requests, &from_checker));
        let watcher = Watcher::new::<notify::RecommendedWatcher>(move || {
            from_watcher.send(WorkerEvent::FilesChanged);
        });
        Self { watcher, loads, latest, checks, sender, events }
    }

    pub(super) fn load(&self, request: LoadRequest) -> RequestId {
        let id = RequestId(self.latest.fetch_add(1, Ordering::Relaxed) + 1);
        self.loads.send((id, request)).ok();
        id
    }

    /// Lists and checks all of a project.
    pub(super) fn check(&self, id: RequestId, project: Arc<Project>) {
        self.checks.send((id, project)).ok();
    }

    pub(super) fn spawn(&self, job: impl FnOnce() -> Result<String> + Send + 'static) {
        let sender = self.sender.clone();
        std::thread::spawn(move || sender.send(WorkerEvent::Finished(job())));
    }

    pub(super) fn next_event(&self, timeout: Duration) -> Option<WorkerEvent> {
        self.events.recv_timeout(timeout).ok()
    }
}

fn run_loader(
    requests: &Receiver<(RequestId, LoadRequest)>,
    latest: &AtomicU64,
    events: &EventSender,
) {
    let mut last: Option<Arc<Project>> = None;
    // What the requests since the last successful opening have asked for, skipped ones included.
    let mut reread = Reread::Nothing;
    while let Ok((id, request)) = requests.recv() {
        let is_cancelled = || latest.load(Ordering::Relaxed) != id.0;
        reread = reread.max(request.reread);
        if is_cancelled() {
            continue;
        }
        let LoadRequest { path, files, name, setup, inputs, frame, .. } = request;
        let opened = match (&last, reread) {
            (Some(last), Reread::Nothing) => Ok(last.clone()),
            (Some(last), Reread::ChangedFiles) => last.reopen(files, &setup).map(Arc::new),
            _ => Project::open(&path, files, &setup).map(Arc::new),
        };
        let project = opened.as_ref().ok().cloned();
        let clip = opened
            .and_then(|project| project.clip(name.as_deref(), &setup))
            .and_then(|clip| LoadedClip::new(clip, inputs, frame, is_cancelled));
        events.send(WorkerEvent::Loaded { id, project: project.clone(), clip: clip.map(Box::new) });
        if project.is_some() {
            (last, reread) = (project, Reread::Nothing);
        }
    }
}

fn run_checker(requests: &Receiver<(RequestId, Arc<Project>)>, events: &EventSender) {
    // A check cannot be cancelled. In a pool of its own, with a core to spare, it delays no load.
    let threads = rayon::current_num_threads().saturating_sub(1).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let mut delay = Duration::ZERO;
    while let Ok(mut request) = requests.recv() {
        while let Ok(newer) = requests.recv_timeout(delay) {
            request = newer;
        }
        delay = CHECK_DELAY;
        let (id, project) = request;
        let work = || {
            let (entries, systems) = (project.entries(), project.system_names());
            events.send(WorkerEvent::Listed { entries, systems });
            events.send(WorkerEvent::Checked(id, Silencer::default().check(&project)));
        };
        pool.as_ref().map_or_else(|_| work(), |pool| pool.install(work));
    }
}
