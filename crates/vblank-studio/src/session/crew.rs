//! The threads that read and play, so that the window never waits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use vblank_core::Diagnostic;
use vblank_files::Files;
use vblank_project::{Project, Silencer};
use vblank_system::{Entry, Input, Result, Setup, WithNotes};

use super::take::Take;
use super::watcher::Watcher;

/// Going through a whole source waits this long after an edit, to leave the cores to the picture.
const SURVEY_DELAY: Duration = Duration::from_millis(120);

/// Wakes the window.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Counts requests, so that the answer to an old one can be told from the latest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ticket(pub u64);

pub(super) struct Load {
    pub ticket: Ticket,
    pub path: PathBuf,
    /// The files to read anew; `None` if none has changed.
    pub files: Option<Files>,
    pub name: Option<String>,
    pub setup: Setup,
    pub inputs: Option<Vec<Input>>,
}

pub(super) enum News {
    Loaded {
        ticket: Ticket,
        project: Option<Arc<Project>>,
        take: Result<Box<Take>>,
    },
    Listed(Result<WithNotes<Vec<Entry>>>),
    Checked(Ticket, Vec<Diagnostic>),
    FilesChanged,
    /// How a side job went, in words.
    Finished(Result<String>),
}

#[derive(Clone)]
struct Mailbox {
    sender: Sender<News>,
    wake: Waker,
}

impl Mailbox {
    fn post(&self, news: News) {
        self.sender.send(news).ok();
        (self.wake)();
    }
}

/// Works for one source. Its threads end when it is dropped.
pub(super) struct Crew {
    loads: Sender<Load>,
    surveys: Sender<(Ticket, Arc<Project>)>,
    watcher: Watcher,
    mailbox: Mailbox,
    news: Receiver<News>,
}

impl Crew {
    pub(super) fn new(wake: Waker) -> Self {
        let (sender, news) = channel();
        let mailbox = Mailbox { sender, wake };
        let [loader, surveyor, watcher] = [(); 3].map(|()| mailbox.clone());
        let (loads, jobs) = channel();
        std::thread::spawn(move || load(&jobs, &loader));
        let (surveys, jobs) = channel();
        std::thread::spawn(move || survey(&jobs, &surveyor));
        let watcher = Watcher::new(move |outcome| {
            watcher.post(outcome.map_or_else(
                |cause| {
                    News::Finished(Err(vblank_project::Error::new(format!(
                        "saves will not be noticed, so press F5 after each: {cause}"
                    ))))
                },
                |()| News::FilesChanged,
            ));
        });
        Self { loads, surveys, watcher, mailbox, news }
    }

    pub(super) fn load(&self, job: Load) {
        self.loads.send(job).ok();
    }

    /// Lists and checks all of a project.
    pub(super) fn survey(&self, ticket: Ticket, project: Arc<Project>) {
        self.surveys.send((ticket, project)).ok();
    }

    pub(super) fn watch(&self, source: &Path, files: &Files) {
        self.watcher.watch(source, files.clone());
    }

    pub(super) fn start(&self, job: impl FnOnce() -> Result<String> + Send + 'static) {
        let mailbox = self.mailbox.clone();
        std::thread::spawn(move || mailbox.post(News::Finished(job())));
    }

    pub(super) fn next_news(&self, patience: Duration) -> Option<News> {
        self.news.recv_timeout(patience).ok()
    }
}

fn load(jobs: &Receiver<Load>, mailbox: &Mailbox) {
    let mut last: Option<Arc<Project>> = None;
    // Stays set until the source has been opened from them.
    let mut unread = None;
    while let Ok(first) = jobs.recv() {
        let job =
            jobs.try_iter().fold(first, |old, new| Load { files: new.files.or(old.files), ..new });
        unread = job.files.or(unread);
        let opened = match (&last, unread.clone()) {
            (Some(last), None) => Ok(last.clone()),
            (Some(last), Some(files)) => last.reopen(files, &job.setup).map(Arc::new),
            (None, files) => {
                Project::open(&job.path, files.unwrap_or_default(), &job.setup).map(Arc::new)
            }
        };
        let project = opened.as_ref().ok().cloned();
        let clip = opened.and_then(|project| project.clip(job.name.as_deref(), &job.setup));
        let take = clip.and_then(|clip| Take::new(clip, job.inputs)).map(Box::new);
        mailbox.post(News::Loaded { ticket: job.ticket, project: project.clone(), take });
        if project.is_some() {
            (last, unread) = (project, None);
        }
    }
}

fn survey(jobs: &Receiver<(Ticket, Arc<Project>)>, mailbox: &Mailbox) {
    // A pool of its own, or the loader's parallel work would queue behind this.
    let pool = rayon::ThreadPoolBuilder::new().build();
    let mut delay = Duration::ZERO;
    while let Ok(mut job) = jobs.recv() {
        while let Ok(newer) = jobs.recv_timeout(delay) {
            job = newer;
        }
        delay = SURVEY_DELAY;
        let (ticket, project) = job;
        let work = || {
            mailbox.post(News::Listed(project.entries()));
            mailbox.post(News::Checked(
                ticket,
                Silencer::by_comments(project.files().clone()).sift(project.check()),
            ));
        };
        pool.as_ref().map_or_else(|_| work(), |pool| pool.install(work));
    }
}
