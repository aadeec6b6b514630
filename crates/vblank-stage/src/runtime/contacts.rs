//! Who overlaps whom, and whom each attack has already hit.

use alloc::vec::Vec;
use core::ops::Range;

use serde::{Deserialize, Serialize};
use vblank_core::Point;

use super::{actors::ActorId, thread::Serial};

/// Two actors whose boxes overlap. Each layer attacks by itself, so one pair can have several hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collision {
    /// The attacker of a hit, or the older actor of a touch.
    pub actor: ActorId,
    /// The other actor.
    pub other: ActorId,
    /// Which boxes overlap.
    pub kind: CollisionKind,
    /// The touch is new, or this attack had not yet hit the other. Handlers run only then.
    pub began: bool,
    /// The middle of the overlap, in the world.
    pub point: Point,
    /// The value of the attack box's name, or 0. [`Program::name_of`](crate::Program::name_of) gives the name.
    pub attack_box: i32,
    /// The same for the hurt box.
    pub hurt_box: i32,
}

/// Which boxes of a [`Collision`] overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CollisionKind {
    /// An attack box and a hurt box.
    Hit,
    /// The main bounds of both.
    Touch,
}

/// A collision whose handlers have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Contact {
    pub actor: ActorId,
    /// The layer that attacks, or `None` for a touch.
    pub attack: Option<Serial>,
    pub other: ActorId,
}

/// The contacts that do not begin again in the next tick.
#[derive(Default)]
pub(crate) struct Contacts {
    /// In order, and each once.
    pub sorted: Vec<Contact>,
}

/// Hands out sorted contacts, actor by actor.
pub(super) struct ByActor<'a>(pub &'a [Contact]);

impl<'a> ByActor<'a> {
    /// Those of `actor`, who is younger than any that was asked for before.
    #[inline]
    pub(super) fn take(&mut self, actor: ActorId) -> &'a [Contact] {
        let older = self.0.iter().take_while(|contact| contact.actor < actor).count();
        let count = self.0[older..].iter().take_while(|contact| contact.actor == actor).count();
        let own;
        (own, self.0) = self.0[older..].split_at(count);
        own
    }
}

impl Contacts {
    pub(crate) fn sort(&mut self) {
        if self.sorted.is_sorted_by_key(|contact| contact.actor) {
            self.sorted.chunk_by_mut(|a, b| a.actor == b.actor).for_each(<[_]>::sort_unstable);
        } else {
            self.sorted.sort_unstable();
        }
        self.sorted.dedup();
    }

    fn of(&self, actor: ActorId, layer: Serial) -> Range<usize> {
        let key = |contact: &Contact| (contact.actor, contact.attack);
        let start = self.sorted.partition_point(|contact| key(contact) < (actor, Some(layer)));
        let own =
            self.sorted[start..].iter().take_while(|contact| key(contact) == (actor, Some(layer)));
        start..start + own.count()
    }

    /// Those whom a layer's attack does not hit again.
    pub(crate) fn victims(&self, actor: ActorId, layer: Serial) -> impl Iterator<Item = ActorId> {
        let others = self.sorted[self.of(actor, layer)].iter().map(|contact| contact.other);
        others.filter(|&other| other != ActorId::SCENE)
    }

    /// Lets a layer hit everybody anew. Its contacts become nobody's, which moves no other.
    pub(super) fn forget(&mut self, actor: ActorId, layer: Serial) {
        let own = self.of(actor, layer);
        self.sorted[own].iter_mut().for_each(|contact| contact.other = ActorId::SCENE);
    }
}
