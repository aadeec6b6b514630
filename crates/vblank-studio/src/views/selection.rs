//! The lane that the user is looking at, which the views share.

use std::collections::HashSet;

use vblank_core::Location;
use vblank_system::{CodeLink, CommandId, Lane};

use crate::player::{LoadedClip, SourceLine};

#[derive(Default)]
pub(super) struct Selection {
    /// The name of the lane that the user chose.
    pub lane: Option<String>,
    /// Set when a lane is chosen, until the source view has scrolled to its command and code.
    pub is_new: bool,
    /// A place for the source view to show.
    pub reveal: Option<Location>,
}

impl Selection {
    pub(super) fn choose(&mut self, lane: String) {
        (self.lane, self.is_new) = (Some(lane), true);
    }
}

/// The lanes at the playhead, asked for once a repaint.
#[derive(Default)]
pub(super) struct CurrentLanes {
    lanes: Vec<CurrentLane>,
    chosen: Option<usize>,
    /// The lines of code that the lane which the user chose has run in this frame.
    lines_run: HashSet<SourceLine>,
}

pub(super) struct CurrentLane {
    /// Its index in the timeline, which gives its colour.
    pub track: usize,
    pub lane: Lane,
    pub code: Vec<CodeLink>,
}

impl CurrentLanes {
    pub(super) fn of(loaded: &LoadedClip, selection: &Selection) -> Self {
        let (playback, timeline) = (loaded.run.now(), loaded.run.timeline());
        let complete = |lane: Lane| {
            let (track, code) = (timeline.index_of(&lane.name)?, playback.code_links(&lane.name));
            Some(CurrentLane { track, lane, code })
        };
        let lanes: Vec<_> = playback.lanes().into_iter().filter_map(complete).collect();
        let chosen = match &selection.lane {
            Some(name) => lanes.iter().position(|it| it.lane.name == *name),
            None => lanes.iter().position(|it| it.lane.running.is_some()).or(Some(0)),
        };
        let lines = selection.lane.iter().flat_map(|lane| playback.lines_run(Some(lane)));
        Self { lanes, chosen, lines_run: lines.map(|line| SourceLine::of(&line)).collect() }
    }

    /// The chosen lane, if it has run this line of code in this frame.
    pub(super) fn runner_of(&self, line: &SourceLine) -> Option<&CurrentLane> {
        self.chosen().filter(|_| self.lines_run.contains(line))
    }

    /// The lane that the user chose, or until then the first busy one.
    pub(super) fn chosen(&self) -> Option<&CurrentLane> {
        self.lanes.get(self.chosen?)
    }

    /// The chosen lane comes first, so that a line which several are running has its colour.
    pub(super) fn iter(&self) -> impl Iterator<Item = &CurrentLane> {
        let others = self.lanes.iter().enumerate().filter(|&(index, _)| Some(index) != self.chosen);
        self.chosen().into_iter().chain(others.map(|(_, lane)| lane))
    }
}

impl CurrentLane {
    /// The command that is running, or else the last that ran in this frame.
    pub(super) fn command(&self) -> Option<CommandId> {
        self.lane.running.or(self.lane.ran.last().copied())
    }
}
