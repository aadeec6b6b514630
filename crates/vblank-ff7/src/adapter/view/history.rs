//! What the map remembers of earlier frames.

use std::collections::{BTreeMap, VecDeque};

use crate::Vec3;
use crate::adapter::run::{LogEntry, Run};
use crate::line::{Outcome, Slot};
use crate::player::{Event, Trigger};

pub(super) const LOG_ROWS: usize = 5;
const TRAIL_POINTS: usize = 900;
/// How long a line stays lit after it fires.
const GLOW_FRAMES: u32 = 12;

#[derive(Clone)]
pub(super) struct History {
    /// Where the player has been, and whether a slot started there.
    pub(super) trail: VecDeque<(Vec3, bool)>,
    /// The latest entries, each with its first and last frame.
    pub(super) log: VecDeque<(u32, u32, LogEntry)>,
    /// By line record: the frame in which it last started a slot, and that slot.
    firings: BTreeMap<u8, (u32, Slot)>,
}

impl History {
    pub(super) fn new(run: &Run) -> Self {
        Self {
            trail: [(run.player().hero().position(), false)].into(),
            log: VecDeque::new(),
            firings: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, run: &Run) {
        let frame = run.frame();
        if run.has_just_entered() && !run.is_in_first_field() {
            *self = Self { log: std::mem::take(&mut self.log), ..Self::new(run) };
        }
        for &event in run.events() {
            if let Event::Offered {
                trigger: Trigger::Line(line),
                slot,
                outcome: Outcome::Started,
                ..
            } = event
                && let Some(slot) = Slot::from_number(slot)
                && self.firings.insert(line, (frame, slot)) != Some((frame.wrapping_sub(1), slot))
                && let Some((_, fired)) = self.trail.back_mut()
            {
                *fired = true;
            }
        }
        let position = run.player().hero().position();
        if self.trail.back().is_none_or(|&(last, _)| last != position) {
            self.trail.push_back((position, false));
        }
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL_POINTS));

        let is_news = |entry: &LogEntry| {
            !matches!(entry.kind, "empty" | "dialogue" | "sound" | "request")
                && (!run.has_just_entered() || !matches!(entry.kind, "model" | "line"))
        };
        for entry in run.log_entries().into_iter().filter(is_news) {
            match self
                .log
                .iter_mut()
                .find(|(_, last, earlier)| last + 1 >= frame && *earlier == entry)
            {
                Some((_, last, _)) => *last = frame,
                None => self.log.push_back((frame, frame, entry)),
            }
            self.log.drain(..self.log.len().saturating_sub(LOG_ROWS));
        }
    }

    /// The slot that a line record has just started.
    pub(super) fn glow(&self, line: u8, frame: u32) -> Option<Slot> {
        self.firings
            .get(&line)
            .filter(|&&(fired, _)| frame - fired < GLOW_FRAMES)
            .map(|&(_, slot)| slot)
    }
}
