//! Notices when another program changes one of the source's files.
//!
//! The operating system's events are instant, but WSL and network drives send none, and no test
//! tells such a folder from an idle one. So the files are always polled as well.

mod list;
mod native;
mod poller;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::Event;
use vblank_files::{Files, Version};

use self::list::WatchList;
use self::native::NativeWatcher;
use self::poller::Poller;

/// Editors save in several steps, so a change is reported once the files have been still this long.
const DEBOUNCE: Duration = Duration::from_millis(15);
/// How often the files at hand are polled, and a missing folder is looked for.
const FILE_INTERVAL: Duration = Duration::from_millis(400);
/// How often the folders of all other files are polled.
const FOLDER_INTERVAL: Duration = Duration::from_secs(2);

/// What to watch, besides all that earlier requests named.
pub(crate) struct WatchRequest {
    pub source: PathBuf,
    /// Every file that was read through these is watched.
    pub files: Files,
    /// The files that the user is most likely to change next.
    pub at_hand: Vec<PathBuf>,
    /// When reading began. A file that is newer may have changed before its watch was set.
    pub read_since: SystemTime,
}

enum Message {
    Watch(WatchRequest),
    Native(Event),
    Polled(Event),
    PollNow,
    Restart,
    Stop,
}

/// Its threads end when it is dropped.
pub(crate) struct Watcher(Sender<Message>);

impl Watcher {
    /// Takes its events from a `Native`, and calls `on_change` once for each save.
    pub(crate) fn new<Native: notify::Watcher>(on_change: impl Fn() + Send + 'static) -> Self {
        let (sender, messages) = channel();
        let events = sender.clone();
        std::thread::spawn(move || WatchLoop::<Native>::new(events).run(&messages, on_change));
        Self(sender)
    }

    pub(crate) fn watch(&self, request: WatchRequest) {
        self.0.send(Message::Watch(request)).ok();
    }

    /// Polls everything without waiting for the next turn.
    pub(crate) fn poll_now(&self) {
        self.0.send(Message::PollNow).ok();
    }

    /// Sets the operating system's watches anew.
    pub(crate) fn restart(&self) {
        self.0.send(Message::Restart).ok();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.send(Message::Stop).ok();
    }
}

struct WatchLoop<Native> {
    list: WatchList,
    native: NativeWatcher<Native>,
    file_poller: Poller,
    folder_poller: Poller,
    /// Each changed file's version when it was last reported, so that polling repeats no report.
    reported: HashMap<PathBuf, Option<Version>>,
}

impl<Native: notify::Watcher> WatchLoop<Native> {
    fn new(events: Sender<Message>) -> Self {
        let forward = |wrap: fn(Event) -> Message| {
            let events = events.clone();
            move |event: notify::Result<Event>| _ = event.map(|it| events.send(wrap(it)).ok())
        };
        let by_content = notify::Config::default().with_compare_contents(true);
        let by_time = notify::Config::default();
        Self {
            list: WatchList::default(),
            native: NativeWatcher::new(forward(Message::Native)),
            file_poller: Poller::new(by_content, FILE_INTERVAL, forward(Message::Polled)),
            folder_poller: Poller::new(by_time, FOLDER_INTERVAL, forward(Message::Polled)),
            reported: HashMap::new(),
        }
    }

    fn run(mut self, messages: &Receiver<Message>, on_change: impl Fn()) {
        let mut due: Option<Instant> = None;
        loop {
            let wait = due.map_or(FILE_INTERVAL, |due| due.duration_since(Instant::now()));
            let has_changed = match messages.recv_timeout(wait) {
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(message) => self.handle(message),
                Err(RecvTimeoutError::Timeout) => self.native.restore_lost_watches(),
            };
            if has_changed {
                due = Some(Instant::now() + DEBOUNCE);
            } else if due.take_if(|due| *due <= Instant::now()).is_some() {
                on_change();
            }
        }
    }

    /// True if a file has changed.
    fn handle(&mut self, message: Message) -> bool {
        match message {
            Message::Watch(request) => self.add(&request),
            Message::Native(event) => {
                let is_lost = self.native.note_lost_watches(&event);
                let matters = self.list.matters(&event);
                if matters {
                    self.note_versions(&event);
                }
                return matters || is_lost;
            }
            Message::Polled(event) => {
                return self.list.matters(&event) && self.note_versions(&event);
            }
            Message::PollNow => {
                self.file_poller.poll_now();
                self.folder_poller.poll_now();
            }
            Message::Restart => self.native.restart(),
            Message::Stop => {}
        }
        false
    }

    fn add(&mut self, request: &WatchRequest) {
        let at_hand = request.at_hand.iter().chain(self.reported.keys());
        let added = self.list.add(&request.source, request.files.consulted(), at_hand);
        self.native.add(added.tree, &added.folders);
        self.file_poller.add(added.files_at_hand, request.read_since);
        self.folder_poller.add(added.folders, request.read_since);
    }

    /// True if one of the event's files has a version that has not been reported yet.
    fn note_versions(&mut self, event: &Event) -> bool {
        let mut is_new = false;
        for path in &event.paths {
            let version = Files::default().version(path);
            is_new |= self.reported.insert(path.clone(), version) != Some(version);
        }
        is_new
    }
}
