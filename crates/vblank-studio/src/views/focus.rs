//! What the user is looking at, which the views share.

use vblank_core::Location;
use vblank_system::{CommandId, Lane};

use crate::session::Take;

#[derive(Default)]
pub(super) struct Focus {
    /// The lane that the user chose.
    pub lane: Option<String>,
    /// A place for the source view to scroll to.
    pub reveal: Option<Location>,
}

/// The lanes at the playhead, asked for once a repaint.
#[derive(Default)]
pub(super) struct Moment {
    /// Each with its place in the timeline.
    pub lanes: Vec<(usize, Lane)>,
    chosen: Option<usize>,
}

impl Moment {
    pub(super) fn of(take: &Take, focus: &Focus) -> Self {
        let place = |lane: Lane| Some((take.run.timeline().index_of(&lane.name)?, lane));
        let lanes: Vec<_> = take.run.now().lanes().into_iter().filter_map(place).collect();
        let chosen = match &focus.lane {
            Some(name) => lanes.iter().position(|(_, lane)| lane.name == *name),
            None => lanes.iter().position(|(_, lane)| lane.running.is_some()).or(Some(0)),
        };
        Self { lanes, chosen }
    }

    /// The lane that the user chose, or until then the first busy one.
    pub(super) fn chosen(&self) -> Option<&(usize, Lane)> {
        self.lanes.get(self.chosen?)
    }

    /// The command in force in each busy lane, with the lane's place in the timeline.
    pub(super) fn running(&self) -> impl Iterator<Item = (usize, CommandId)> {
        self.lanes.iter().filter_map(|(index, lane)| Some((*index, in_force(lane)?)))
    }
}

pub(super) fn in_force(lane: &Lane) -> Option<CommandId> {
    lane.running.or(lane.ran.last().copied())
}
