//! `notify`'s polling watcher, paced so that it costs little however slow the drive is.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::CreateKind;
use notify::{Config, Event, EventHandler, EventKind, PollWatcher, RecursiveMode, Watcher};

/// After each scan the poller rests at least this many times as long as the scan took.
const REST_FACTOR: u32 = 40;

enum Command {
    Add { paths: Vec<PathBuf>, read_since: SystemTime },
    PollNow,
}

/// Polls files, or folders with the files directly in them. Its threads end when it is dropped.
pub(super) struct Poller(Sender<Command>);

impl Poller {
    pub(super) fn new(
        config: Config,
        interval: Duration,
        handler: impl EventHandler + Clone,
    ) -> Self {
        let (sender, commands) = channel();
        std::thread::spawn(move || poll(config, interval, &commands, handler));
        Self(sender)
    }

    pub(super) fn add(&self, paths: Vec<PathBuf>, read_since: SystemTime) {
        self.0.send(Command::Add { paths, read_since }).ok();
    }

    pub(super) fn poll_now(&self) {
        self.0.send(Command::PollNow).ok();
    }
}

fn poll(
    config: Config,
    interval: Duration,
    commands: &Receiver<Command>,
    mut handler: impl EventHandler + Clone,
) -> notify::Result<()> {
    let mut watcher = PollWatcher::new(handler.clone(), config.with_manual_polling())?;
    let mut report = |kind, path| handler.handle_event(Ok(Event::new(kind).add_path(path)));
    // `PollWatcher` keeps watching a path that goes, but refuses one that is not there yet.
    let mut missing = Vec::new();
    let mut due = Instant::now() + interval;
    loop {
        match commands.recv_timeout(due.duration_since(Instant::now())) {
            Ok(Command::Add { paths, read_since }) => {
                for path in paths {
                    let watch = watcher.watch(&path, RecursiveMode::NonRecursive);
                    match watch.ok().and_then(|()| path.metadata().ok()?.modified().ok()) {
                        Some(time) if time > read_since => report(EventKind::Any, path),
                        Some(_) => {}
                        None => missing.push(path),
                    }
                }
            }
            Ok(Command::PollNow) | Err(RecvTimeoutError::Timeout) => {
                let start = Instant::now();
                watcher.poll_blocking()?;
                missing
                    .extract_if(.., |path| watcher.watch(path, RecursiveMode::NonRecursive).is_ok())
                    .for_each(|path| report(EventKind::Create(CreateKind::Any), path));
                due = Instant::now() + interval.max(start.elapsed() * REST_FACTOR);
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
