//! The walk that nobody asked for: across every line that can be reached.

use super::route::Ground;
use crate::opcode::Op;
use crate::{Script, reach};

/// The entities whose lines have yet to be crossed, each with whether it can leave the field.
#[derive(Clone, Debug, Default)]
pub(super) struct Tour(Vec<(u8, bool)>);

impl Tour {
    pub(super) fn new(script: &Script) -> Self {
        let owners = (0..=u8::MAX)
            .zip(script.entities())
            .filter(|(_, entity)| script.can_run(entity, Op::Line));
        Self(owners.map(|(index, entity)| (index, script.can_run(entity, Op::Mapjump))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The nearest line that is on and within walking distance, those that can leave the field last.
    pub(super) fn next(&mut self, ground: Ground) -> Option<u8> {
        let (hero, floor) = (ground.player.hero(), ground.connected());
        let rank = |index: usize| {
            let (entity, leaves) = self.0[index];
            let ends = ground.player.line_of(entity).filter(|line| line.is_enabled())?.ends;
            let is_in_reach = reach::touches(floor.iter().copied(), ends, hero.radius.into());
            is_in_reach.then(|| (leaves, ends.distance(hero.position()), index))
        };
        let (.., index) = (0..self.0.len()).filter_map(rank).min()?;
        Some(self.0.remove(index).0)
    }

    /// Ends the tour, and gives the entities that it leaves out.
    pub(super) fn give_up(&mut self) -> Vec<u8> {
        self.0.drain(..).map(|(entity, _)| entity).collect()
    }
}
