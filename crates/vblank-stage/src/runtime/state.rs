//! Everything that lasts from one tick to the next.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{
    actors::{ActorId, ActorTable},
    casts::Cast,
    lines::Lines,
    thread::Tick,
};
use crate::{hash::StableHasher, input::Input, program::Compiled};

/// Two actors whose boxes overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collision {
    /// The attacker of a hit, or the older actor of a touch.
    pub actor: ActorId,
    /// The other actor.
    pub other: ActorId,
    /// Which boxes overlap.
    pub kind: CollisionKind,
    /// They did not overlap so in the tick before. Handlers run only then.
    pub began: bool,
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

impl Collision {
    pub(crate) fn key(&self) -> (ActorId, ActorId, CollisionKind) {
        (self.actor, self.other, self.kind)
    }
}

#[derive(Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Pads {
    pub held: Input,
    pub before: Input,
    /// What scripts hold down with `press`.
    pub pressed: Input,
    /// What they press for the next tick alone.
    pub tapped: Input,
}

#[derive(Default)]
pub(crate) struct State {
    pub tick: Tick,
    pub random: u64,
    pub pads: Pads,
    pub globals: Vec<i32>,
    pub actors: ActorTable,
    /// In the order of their keys.
    pub collisions: Vec<Collision>,
    pub lines: Lines,
    /// Oldest first.
    pub casts: Vec<Cast>,
}

impl State {
    pub(crate) fn new(code: &Compiled) -> Self {
        Self {
            globals: code.initial_globals.clone(),
            actors: ActorTable::new(code),
            lines: Lines::new(code),
            ..Self::default()
        }
    }

    /// Becomes equal to `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.tick, self.random, self.pads) = (other.tick, other.random, other.pads);
        self.globals.clone_from(&other.globals);
        self.actors.copy_from(&other.actors);
        self.collisions.clone_from(&other.collisions);
        self.lines.copy_from(&other.lines);
        self.casts.clone_from(&other.casts);
    }

    /// From 0 up to, but not including, `bound`.
    pub(crate) fn roll(&mut self, bound: i32) -> i32 {
        self.random = self.random.wrapping_add(1);
        let mut mixer = StableHasher::default();
        (self.random, 0, 0).hash(&mut mixer);
        (((mixer.finish() >> 32) * bound.max(0) as u64) >> 32) as i32
    }

    /// A hash of all that bears on the future but the clock, whatever the layout in memory.
    pub(crate) fn timeless_hash(&self) -> StableHasher {
        let mut hasher = StableHasher::default();
        let actors = &self.actors;
        (self.random, self.pads, actors.newest, &self.collisions, &self.lines, &self.casts)
            .hash(&mut hasher);
        hasher.write_words(&self.globals);
        for row in actors.owners() {
            let actor = &actors[row];
            (actor.id, actor.kind, actor.shown, actor.threads.len()).hash(&mut hasher);
            hasher.write_words(actors.words_of(row));
            for thread in actors.threads_of(row) {
                let offset = thread.offset.map(|[x, y]| (x, y));
                (thread.routine, thread.pc, thread.wait(self.tick), thread.depth).hash(&mut hasher);
                (thread.shown, thread.slot, offset, thread.transform).hash(&mut hasher);
                hasher.write_words(&actors.words[thread.stack]);
            }
        }
        hasher
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.copy_from(self);
        copy
    }
}
