//! Finds who hits and touches whom, and runs their handlers.

use core::ops::ControlFlow;

use super::{
    Engine,
    actors::{ActorIndex, Needs},
    state::{Collision, CollisionKind},
};
use crate::{
    error::Error,
    limits,
    program::{
        op::BoxKind,
        types::{Role, Trigger},
    },
};

/// A near miss costs this much less of the tick's allowance than an overlap.
const MISSES_PER_OVERLAP: usize = 32;

impl Engine<'_> {
    pub(super) fn collide(&mut self) {
        core::mem::swap(&mut self.state.collisions, &mut self.scratch.earlier_collisions);
        self.state.collisions.clear();
        if self.code.has_boxes {
            self.find_collisions();
            self.mark_beginnings();
            (0..self.state.collisions.len())
                .for_each(|index| self.handle(self.state.collisions[index]));
        }
    }

    fn find_collisions(&mut self) {
        let (actors, grid, found) =
            (&self.state.actors, &mut self.scratch.grid, &mut self.state.collisions);
        grid.clear();
        let can_collide = |&row: &ActorIndex| {
            !matches!(actors.wakeups[row].needs, Needs::Pictures(_))
                && actors[row].role != Role::Status
        };
        for row in (0..actors.rows.len()).filter(can_collide) {
            actors.boxes(self.code, row).for_each(|(kind, rect)| grid.add(row, kind, rect));
        }
        let limit = limits::OVERLAPS + 16 * actors.count();
        let mut spent = 0;
        let search = grid.search(|one, other, overlaps| {
            spent += if overlaps { MISSES_PER_OVERLAP } else { 1 };
            if overlaps {
                let (a, b) = (actors[one.row as ActorIndex].id, actors[other.row as ActorIndex].id);
                let (actor, other, kind) = match one.kind {
                    BoxKind::Attack => (a, b, CollisionKind::Hit),
                    BoxKind::Hurt => (b, a, CollisionKind::Hit),
                    BoxKind::Bounds => (a.min(b), a.max(b), CollisionKind::Touch),
                };
                found.push(Collision { actor, other, kind, began: true });
            }
            if spent > limit * MISSES_PER_OVERLAP {
                ControlFlow::Break(one.row as ActorIndex)
            } else {
                ControlFlow::Continue(())
            }
        });
        found.sort_unstable_by_key(Collision::key);
        found.dedup();
        self.report.steps += spent as u64;
        if let ControlFlow::Break(row) = search {
            let span = self.code.types[actors[row].kind].span;
            self.fault(
                row,
                span,
                Error::too_many(limit, "overlapping boxes, so some collisions are missed"),
            );
        }
    }

    fn mark_beginnings(&mut self) {
        let mut earlier = self.scratch.earlier_collisions.iter().map(Collision::key).peekable();
        for collision in &mut self.state.collisions {
            while earlier.next_if(|&key| key < collision.key()).is_some() {}
            collision.began = earlier.peek() != Some(&collision.key());
        }
    }

    /// Both sides hear of a collision, unless an earlier one has destroyed either.
    fn handle(&mut self, collision: Collision) {
        let living =
            |id| Some(id).filter(|_| collision.began).and_then(|id| self.state.actors.living(id));
        let (Some(row), Some(other)) = (living(collision.actor), living(collision.other)) else {
            return;
        };
        let (mine, theirs) = match collision.kind {
            CollisionKind::Hit => (Trigger::Hit, Trigger::Hurt),
            CollisionKind::Touch => (Trigger::Touch, Trigger::Touch),
        };
        self.trigger(row, mine, collision.other);
        self.trigger(other, theirs, collision.actor);
        self.run_started();
    }
}
