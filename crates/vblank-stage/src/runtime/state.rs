//! Everything that lasts from one tick to the next.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{
    actors::{ActorId, ActorTable},
    casts::Cast,
    contacts::{ByActor, Collision, Contacts},
    events::{Fault, RawEvent},
    lines::Lines,
    thread::Tick,
};
use crate::{
    hash::StableHasher,
    input::{Axes, Input},
    program::{Compiled, op::Mount},
};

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
    pub axes: Axes,
    pub globals: Vec<i32>,
    pub actors: ActorTable,

    pub collisions: Vec<Collision>,
    pub contacts: Contacts,
    pub lines: Lines,
    /// Oldest first.
    pub casts: Vec<Cast>,
    /// What scripts that the host started have done since the latest tick. The next tick reports it.
    pub pending_events: Vec<(ActorId, RawEvent)>,
    pub pending_faults: Vec<Fault>,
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
        self.axes = other.axes;
        self.globals.clone_from(&other.globals);
        self.actors.copy_from(&other.actors);
        self.collisions.clone_from(&other.collisions);
        self.contacts.sorted.clone_from(&other.contacts.sorted);
        self.pending_events.clone_from(&other.pending_events);
        self.pending_faults.clone_from(&other.pending_faults);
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
        self.pending_events.hash(&mut hasher);
        if self.axes != Axes::default() {
            self.axes.0.as_flattened().iter().for_each(|&axis| hasher.write_i16(axis));
        }
        hasher.write_words(&self.globals);
        let mut contacts = ByActor(&self.contacts.sorted);
        for row in actors.owners() {
            let actor = &actors[row];
            let contacts = contacts.take(actor.id);
            (actor.id, actor.kind, actor.shown, actor.frozen, actor.threads.len())
                .hash(&mut hasher);
            hasher.write_words(actors.words_of(row));
            for thread in actors.threads_of(row) {
                let Mount { offset, hotspot, angle, behind } = thread.mount;
                let offset = offset.map(|[x, y]| (x, y));
                (thread.routine, thread.pc, thread.wait(self.tick), thread.depth).hash(&mut hasher);
                (thread.shown, thread.slot, offset, thread.transform).hash(&mut hasher);
                hasher.write_words(&actors.words[thread.stack]);
                if hotspot.is_some() || angle.is_some() || behind || thread.strikes {
                    (hotspot, angle, behind, thread.strikes).hash(&mut hasher);
                }
                let own = contacts.iter().filter(|contact| {
                    contact.attack == Some(thread.serial) && contact.other != ActorId::SCENE
                });
                own.for_each(|contact| contact.other.hash(&mut hasher));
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
