//! Actors that have a `parent`: they stay at their offset from it, and freeze and die with it.

use vblank_core::Point;

use super::{
    Engine,
    actors::{ActorId, ActorIndex, Wakeup},
};
use crate::{
    error::Error,
    limits,
    program::types::{BuiltIn, Optional},
};

impl Engine<'_> {
    pub(super) fn settle_parts(&mut self) {
        if self.code.optional(Optional::Parent).is_none() {
            return;
        }
        for row in 1..self.state.actors.rows.len() {
            if self.state.actors[row].alive && !self.follow_parent(row) {
                self.destroy(row);
                self.run_started();
            }
        }
    }

    /// Puts an actor and its ancestors in their places. Tells whether all of those are alive.
    pub(super) fn follow_parent(&mut self, row: ActorIndex) -> bool {
        let mut chain = [row; limits::ANCESTORS + 1];
        for depth in 0..chain.len() {
            let actors = &self.state.actors;
            let parent = ActorId(actors.optional(self.code, chain[depth], Optional::Parent));
            if parent == ActorId::SCENE {
                chain[..=depth]
                    .array_windows()
                    .rev()
                    .for_each(|&[part, parent]| self.place_part(part, parent));
                return true;
            }
            let Some(parent) = actors.living(parent) else { return false };
            chain.get_mut(depth + 1).into_iter().for_each(|next| *next = parent);
        }
        self.detach(row);
        true
    }

    fn place_part(&mut self, part: ActorIndex, parent: ActorIndex) {
        let (code, actors) = (self.code, &mut self.state.actors);
        let [x, y] =
            [Optional::OffsetX, Optional::OffsetY].map(|axis| actors.optional(code, part, axis));
        let flip = actors.flip(parent);
        let signed = |offset: i32, reversed| if reversed { offset.wrapping_neg() } else { offset };
        let at = actors.position(parent)
            + Point::new(signed(x, flip.horizontal), signed(y, flip.vertical));
        let words = &mut actors.words[actors.rows[part].words];
        (words[BuiltIn::X as usize], words[BuiltIn::Y as usize]) = (at.x, at.y);
        (words[BuiltIn::Mirrored as usize], words[BuiltIn::Flipped as usize]) =
            (flip.horizontal.into(), flip.vertical.into());
        actors.rows[part].step = actors[parent].step;
        if actors[part].step != Point::ZERO {
            // Its next turn clears the step, even if it has let go by then.
            actors.wakeups[part] = Wakeup::NOW;
        }
        actors.freeze(part, actors[parent].frozen);
    }

    /// Frees an actor whose parents go round in a circle, or on too long.
    #[cold]
    fn detach(&mut self, row: ActorIndex) {
        let actors = &mut self.state.actors;
        if let Some(field) = self.code.optional(Optional::Parent) {
            actors.words[actors.rows[row].words][usize::from(field)] = 0;
        }
        let span = self.code.types[actors[row].kind].span;
        self.fault(
            row,
            span,
            Error::too_many(limits::ANCESTORS, "parents, each a part of the next"),
        );
    }
}
