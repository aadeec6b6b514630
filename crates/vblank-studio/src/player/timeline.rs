//! What each lane did on each frame.

use std::collections::HashMap;
use std::ops::Range;

use vblank_system::{CommandId, Event, Lane};

#[derive(Default)]
pub(crate) struct Timeline {
    frames: u32,
    tracks: Vec<Track>,
    by_name: HashMap<String, usize>,
    events: Vec<(u32, Event)>,
    first_runs: HashMap<CommandId, u32>,
}

/// The history of one lane.
pub(crate) struct Track {
    pub name: String,
    /// Its name without numbers, which lanes of one kind share: "spark" for "spark 12".
    pub group: String,
    /// From the first frame on which it existed to the last.
    pub life: Range<u32>,
    pub spans: Vec<Span>,
    pub curves: Vec<Curve>,
}

/// The frames for which one command was running.
pub(crate) struct Span {
    pub command: CommandId,
    pub frames: Range<u32>,
}

pub(crate) struct Curve {
    pub name: &'static str,
    /// Each frame on which the value changed, with the new value.
    pub steps: Vec<(u32, f64)>,
}

impl Timeline {
    pub(crate) fn frames(&self) -> u32 {
        self.frames
    }

    pub(crate) fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub(crate) fn events(&self) -> &[(u32, Event)] {
        &self.events
    }

    pub(crate) fn first_run(&self, command: CommandId) -> Option<u32> {
        self.first_runs.get(&command).copied()
    }

    /// The index of a lane among [`Timeline::tracks`].
    pub(crate) fn index_of(&self, lane: &str) -> Option<usize> {
        self.by_name.get(lane).copied()
    }

    /// Adds the next frame.
    pub(crate) fn record(&mut self, lanes: Vec<Lane>, events: Vec<Event>) {
        let frame = self.frames;
        self.frames += 1;
        self.events.extend(events.into_iter().map(|event| (frame, event)));
        for lane in lanes {
            for &command in &lane.ran {
                self.first_runs.entry(command).or_insert(frame);
            }
            let index = self.index_of(&lane.name).unwrap_or_else(|| {
                self.by_name.insert(lane.name.clone(), self.tracks.len());
                self.tracks.push(Track::new(&lane.name, frame));
                self.tracks.len() - 1
            });
            self.tracks[index].record(frame, &lane);
        }
    }

    /// Forgets all but the first `frames` frames.
    pub(crate) fn truncate(&mut self, frames: u32) {
        if frames >= self.frames {
            return;
        }
        self.frames = frames;
        self.events.retain(|(frame, _)| *frame < frames);
        self.first_runs.retain(|_, frame| *frame < frames);
        self.tracks.retain(|track| track.life.start < frames);
        self.by_name.retain(|_, index| *index < self.tracks.len());
        for track in &mut self.tracks {
            track.life.end = track.life.end.min(frames);
            track.spans.retain(|span| span.frames.start < frames);
            if let Some(last) = track.spans.last_mut() {
                last.frames.end = last.frames.end.min(frames);
            }
            track.curves.iter_mut().for_each(|it| it.steps.retain(|(frame, _)| *frame < frames));
        }
    }
}

impl Track {
    fn new(name: &str, frame: u32) -> Self {
        let is_number = |word: &&str| word.trim_matches(['#', ':']).parse::<u32>().is_ok();
        let words: Vec<&str> = name.split(' ').filter(|word| !is_number(word)).collect();
        Self {
            name: name.to_owned(),
            group: words.join(" "),
            life: frame..frame,
            spans: Vec::new(),
            curves: Vec::new(),
        }
    }

    fn record(&mut self, frame: u32, lane: &Lane) {
        self.life.end = frame + 1;
        // A script that ran to its end within the frame still deserves a mark.
        if let Some(command) = lane.running.or(lane.ran.last().copied()) {
            let goes_on = |last: &&mut Span| last.command == command && last.frames.end == frame;
            match self.spans.last_mut().filter(goes_on) {
                Some(last) => last.frames.end += 1,
                None => self.spans.push(Span { command, frames: frame..frame + 1 }),
            }
        }
        for &(name, value) in &lane.curves {
            match self.curves.iter_mut().find(|curve| curve.name == name) {
                Some(curve) if curve.steps.last().is_some_and(|last| last.1 == value) => {}
                Some(curve) => curve.steps.push((frame, value)),
                None => self.curves.push(Curve { name, steps: vec![(frame, value)] }),
            }
        }
    }
}

impl Curve {
    pub(crate) fn at(&self, frame: u32) -> Option<f64> {
        let before = self.steps.partition_point(|(start, _)| *start <= frame);
        Some(self.steps.get(before.checked_sub(1)?)?.1)
    }
}
