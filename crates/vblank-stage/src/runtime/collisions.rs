//! Finds who hits and touches whom, and runs their handlers.

use core::ops::ControlFlow;

use vblank_core::Point;

use super::{
    Engine,
    actors::{ActorIndex, ActorTable, Needs},
    contacts::{ByActor, Collision, CollisionKind, Contact},
    grid::{Entry, Grid},
    overlap::{self, END, Overlap},
    placement::Placed,
};
use crate::{
    error::Error,
    limits,
    program::{
        Compiled,
        op::BoxKind,
        types::{Optional, Role, Trigger},
    },
};

/// A near miss costs this much less of the tick's allowance than an overlap.
const MISSES_PER_OVERLAP: usize = 32;

impl Engine<'_> {
    pub(super) fn collide(&mut self) {
        self.state.collisions.clear();
        if self.code.has_boxes {
            self.file_boxes();
            self.find_overlaps();
            self.list_collisions();
            (0..self.state.collisions.len())
                .for_each(|index| self.handle(self.state.collisions[index]));
        }
    }

    fn file_boxes(&mut self) {
        let (actors, grid) = (&self.state.actors, &mut self.scratch.grid);
        grid.clear();
        let can_collide = |&row: &ActorIndex| {
            !matches!(actors.wakeups[row].needs, Needs::Pictures(_))
                && actors[row].role != Role::Status
        };
        for row in (1..actors.rows.len()).filter(can_collide) {
            let (position, flip) = (actors.position(row), actors.flip(row));
            let primary = actors.primary_layer(row).map(|layer| layer.serial);
            for (layer, thread) in (0..).zip(actors.threads_of(row)) {
                let frame = thread.shown.sprite.map(|sprite| &self.code.sprites[sprite as usize]);
                let Some(frame) = frame.filter(|frame| frame.has_boxes()) else { continue };
                let owner = BoxOwner {
                    row,
                    layer,
                    is_primary: Some(thread.serial) == primary,
                    step: actors[row].step,
                };
                if thread.is_plain() && thread.shown.shift == Point::ZERO {
                    owner.file(Placed::new(frame, position, flip), grid);
                } else if let Some(placed) = actors.place_layer(self.code, row, thread) {
                    owner.file(placed, grid);
                }
            }
        }
    }

    fn find_overlaps(&mut self) {
        let (code, actors, found) = (self.code, &self.state.actors, &mut self.scratch.overlaps);
        let limit = limits::OVERLAPS + 16 * actors.count();
        let mut spent = 0;
        found.clear();
        let search = self.scratch.grid.search(|one, other, overlaps| {
            let overlap = if overlaps { describe(code, actors, one, other) } else { None };
            spent += if overlap.is_some() { MISSES_PER_OVERLAP } else { 1 };
            found.extend(overlap);
            if spent > limit * MISSES_PER_OVERLAP {
                ControlFlow::Break(one.row as ActorIndex)
            } else {
                ControlFlow::Continue(())
            }
        });
        self.report.steps += spent as u64;
        if let ControlFlow::Break(row) = search {
            let span = code.types[actors[row].kind].span;
            self.fault(
                row,
                span,
                Error::too_many(limit, "overlapping boxes, so some collisions are missed"),
            );
        }
    }

    /// Makes one collision of each attack on each actor, and notes which of them begin.
    fn list_collisions(&mut self) {
        let (state, found) = (&mut *self.state, &mut self.scratch.overlaps);
        found.sort_unstable_by_key(|overlap| (overlap.key, overlap.precedence));
        found.dedup_by_key(|overlap| overlap.key);
        // A shot that passes through two actors meets the nearer one first.
        if found.iter().any(|overlap| overlap.moment < END) {
            found.sort_unstable_by_key(|overlap| {
                (overlap.collision.actor, overlap.moment, overlap.key)
            });
        }
        let mut earlier = ByActor(&state.contacts.sorted);
        for overlaps in found.chunk_by(|a, b| a.collision.actor == b.collision.actor) {
            let own = earlier.take(overlaps[0].collision.actor);
            let began = |overlap: &Overlap| own.binary_search(&overlap.contact).is_err();
            state.collisions.extend(
                overlaps
                    .iter()
                    .map(|overlap| Collision { began: began(overlap), ..overlap.collision }),
            );
        }

        let actors = &state.actors;
        if !self.code.has_strikes {
            state.contacts.sorted.clear();
        }
        state.contacts.sorted.retain(|contact| {
            let mut layers =
                actors.living(contact.actor).into_iter().flat_map(|row| actors.threads_of(row));
            layers.any(|layer| layer.strikes && Some(layer.serial) == contact.attack)
                && actors.living(contact.other).is_some()
        });
        state.contacts.sorted.extend(found.iter().map(|overlap| overlap.contact));
        state.contacts.sort();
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
        let contact =
            [collision.point.x, collision.point.y, collision.attack_box, collision.hurt_box];
        self.trigger_with_contact(row, mine, collision.other, contact);
        self.trigger_with_contact(other, theirs, collision.actor, contact);
        self.run_started();
    }
}

/// The layer whose boxes are being filed.
struct BoxOwner {
    row: ActorIndex,
    layer: u8,
    is_primary: bool,
    step: Point,
}

impl BoxOwner {
    /// Inlined, so that a plain layer's copy has no code for poses.
    #[inline(always)]
    fn file(&self, placed: Placed, grid: &mut Grid) {
        for (index, own) in (0..).zip(&placed.frame.boxes) {
            let rect = placed.rect(own.rect);
            if !rect.is_empty() && (own.kind != BoxKind::Bounds || self.is_primary) {
                let swept = overlap::sweep(rect, self.step);
                grid.add(
                    self.row,
                    own.kind,
                    swept.unwrap_or(rect),
                    swept.is_some(),
                    (self.layer, index),
                );
            }
        }
    }
}

/// The overlap of two entries of the grid, unless they are of one team or never met.
fn describe(code: &Compiled, actors: &ActorTable, one: &Entry, other: &Entry) -> Option<Overlap> {
    let is_hit = one.kind != BoxKind::Bounds;
    let is_in_order = if is_hit { one.kind == BoxKind::Attack } else { one.row < other.row };
    let (one, other) = if is_in_order { (one, other) } else { (other, one) };
    let team = |entry: &Entry| actors.optional(code, entry.row as ActorIndex, Optional::Team);
    if is_hit && team(one) != 0 && team(one) == team(other) {
        return None;
    }
    let actor = |entry: &Entry| &actors[entry.row as ActorIndex];
    let moving = |entry: &Entry| {
        let step = actor(entry).step;
        (if entry.swept { overlap::unsweep(entry.rect, step) } else { entry.rect }, step)
    };
    let (moment, point) = overlap::meeting(moving(one), moving(other))?;
    let layer =
        |entry: &Entry| &actors.threads_of(entry.row as ActorIndex)[usize::from(entry.source.0)];
    // A box's name is a symbol, so a script with none need not fetch the layer.
    let box_name = |entry: &Entry| {
        let has_names = is_hit && !code.symbols.by_value.is_empty();
        let sprite = if has_names { layer(entry).shown.sprite } else { None };
        sprite.map_or(0, |sprite| {
            code.sprites[sprite as usize].boxes[usize::from(entry.source.1)].name
        })
    };
    let collision = Collision {
        actor: actor(one).id,
        other: actor(other).id,
        kind: if is_hit { CollisionKind::Hit } else { CollisionKind::Touch },
        began: true,
        point,
        attack_box: box_name(one),
        hurt_box: box_name(other),
    };
    let attack = is_hit.then(|| layer(one).serial);
    let contact = Contact { actor: collision.actor, attack, other: collision.other };
    Some(Overlap::new(collision, contact, moment, [one.source, other.source]))
}
