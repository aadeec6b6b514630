//! The actors, their variables and their threads, in a few flat arrays.

mod threads;
mod variables;

use alloc::{collections::VecDeque, format, vec::Vec};
use core::{fmt, ops::Index};

use serde::{Deserialize, Serialize};
use vblank_core::Point;

use super::{
    pool::{List, Pool},
    thread::{Serial, Shown, Thread, Tick},
};
use crate::{
    error::{ErrorKind, Outcome},
    program::{
        Compiled,
        table::Id,
        types::{BuiltIn, Role, SCENE_TYPE},
    },
};

/// Stands for an actor. Actors are numbered from 1 as they are spawned, and no number is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub(crate) i32);

impl ActorId {
    /// To scripts this is `nobody`.
    pub(crate) const SCENE: Self = Self(0);

    /// The actor that a script's variable holds.
    pub const fn from_number(number: i32) -> Self {
        Self(number)
    }

    /// The value that stands for it in a script.
    pub const fn number(self) -> i32 {
        self.0
    }
}

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where an actor is in the actors. It holds until the next [`ActorTable::compact`].
pub(crate) type ActorIndex = usize;
/// The row of the owner of `main`.
pub(crate) const SCENE: ActorIndex = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub id: ActorId,
    pub kind: Id,
    pub role: Role,
    /// A destroyed actor keeps its variables until the tick is over.
    pub alive: bool,
    /// Never false while it has a speed.
    pub may_move: bool,
    /// Never false while one of its layers has an affine animation.
    pub may_transform: bool,
    /// Whether it was frozen in its latest turn.
    pub skipped_turn: bool,
    /// The turns that it has yet to skip.
    pub frozen: u32,
    /// How far its speed moved it in its latest turn, unless it has been put elsewhere since.
    pub step: Point,
    pub words: List,
    /// In the order in which they were started.
    pub threads: List,
    /// A status object's own sprite.
    pub shown: Shown,
}

impl Actor {
    /// Whether another owner, or the host, may start and stop its animations.
    pub(crate) fn check_controllable(&self) -> Outcome {
        match self.role {
            Role::Status => Err(ErrorKind::NotAllowed
                .because("only a status object's own scripts can start and stop its animations")),
            _ => Ok(()),
        }
    }
}

/// All that a tick reads of an actor that is idle.
#[derive(Clone, Copy)]
pub(crate) struct Wakeup {
    /// It has nothing to do before this tick.
    pub wake: Tick,
    pub needs: Needs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needs {
    /// A whole turn.
    Turn,
    /// It stands still and runs nothing but one animation, which is at this place among all threads.
    Frames(u32),
    /// The same, and the animation has no boxes.
    Pictures(u32),
}

impl Wakeup {
    pub(super) const NOW: Self = Self { wake: 0, needs: Needs::Turn };

    #[inline]
    pub(crate) fn needs_turn(self, now: Tick) -> bool {
        self.wake <= now && self.needs == Needs::Turn
    }
}

#[derive(Default)]
pub(crate) struct ActorTable {
    /// Oldest first, which is the order of their numbers.
    pub rows: Vec<Actor>,
    /// One for each actor.
    pub wakeups: Vec<Wakeup>,
    /// Rows from back to front.
    pub order: Vec<u32>,
    pub words: Pool<i32>,
    pub threads: Pool<Thread>,
    /// The living of each type and of those that extend it, oldest first.
    pub members: Vec<VecDeque<ActorId>>,
    pub players: VecDeque<ActorId>,
    pub newest: i32,
    serial: Serial,
    dead: usize,
    unsorted: bool,
    /// Scratch: where each actor sits after a compact.
    moves: Vec<u32>,
}

impl Index<ActorIndex> for ActorTable {
    type Output = Actor;

    #[inline]
    fn index(&self, row: ActorIndex) -> &Actor {
        &self.rows[row]
    }
}

impl ActorTable {
    pub(crate) fn new(code: &Compiled) -> Self {
        let mut actors =
            Self { members: alloc::vec![VecDeque::new(); code.types.len()], ..Self::default() };
        actors.insert(code, SCENE_TYPE, ActorId::SCENE);
        actors
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
        self.wakeups.clone_from(&other.wakeups);
        self.order.clone_from(&other.order);
        self.words.copy_from(&other.words);
        self.threads.copy_from(&other.threads);
        self.members.clone_from(&other.members);
        self.players.clone_from(&other.players);
        (self.newest, self.serial) = (other.newest, other.serial);
        (self.dead, self.unsorted) = (other.dead, other.unsorted);
    }

    /// Adds an actor whose number is above all others, with no thread.
    pub(crate) fn insert(&mut self, code: &Compiled, kind: Id, id: ActorId) -> ActorIndex {
        let (declared, row) = (&code.types[kind], self.rows.len());
        self.rows.push(Actor {
            id,
            kind,
            role: declared.role,
            alive: true,
            may_move: row != SCENE,
            may_transform: false,
            skipped_turn: false,
            frozen: 0,
            step: Point::ZERO,
            words: self.words.add(declared.words.iter().map(|&(_, value)| value)),
            threads: List::default(),
            shown: Shown { sprite: declared.sprite, shift: Point::ZERO },
        });
        self.wakeups.push(Wakeup::NOW);
        for &kind in declared.bases.iter().chain([&kind]) {
            self.members[usize::from(kind)].push_back(id);
        }
        self.players.extend((declared.role == Role::Player).then_some(id));
        self.order.extend((row != SCENE).then_some(row as u32));
        (self.newest, self.unsorted) = (id.0, true);
        row
    }

    pub(crate) fn kill(&mut self, code: &Compiled, row: ActorIndex) {
        self.stop_threads(row, |_| true);
        let actor = &mut self.rows[row];
        (actor.alive, actor.may_move, actor.shown) = (false, false, Shown::default());
        let leave = |list: &mut VecDeque<ActorId>| {
            if let Ok(index) = list.binary_search(&actor.id) {
                list.remove(index);
            }
        };
        for &kind in code.types[actor.kind].bases.iter().chain([&actor.kind]) {
            leave(&mut self.members[usize::from(kind)]);
        }
        leave(&mut self.players);
        self.dead += 1;
    }

    /// Clears the dead away, and puts the order right.
    pub(crate) fn compact(&mut self) {
        if core::mem::take(&mut self.dead) > 0 {
            self.sweep();
        }
        if core::mem::take(&mut self.unsorted) {
            let Self { order, rows, words, .. } = self;
            order.sort_unstable_by_key(|&row| {
                let actor = &rows[row as usize];
                (actor.role == Role::Status, words[actor.words][BuiltIn::Priority as usize], row)
            });
        }
    }

    fn sweep(&mut self) {
        self.order.retain(|&row| self.rows[row as usize].alive);
        self.moves.clear();
        let mut kept = 0;
        for row in 0..self.rows.len() {
            let actor = self.rows[row];
            self.moves.push(kept as u32);
            if actor.alive {
                (self.rows[kept], self.wakeups[kept]) = (actor, self.wakeups[row]);
                kept += 1;
            } else {
                self.words.release(actor.words);
                self.threads.release(actor.threads);
            }
        }
        self.rows.truncate(kept);
        self.wakeups.truncate(kept);
        self.order.iter_mut().for_each(|row| *row = self.moves[*row as usize]);
    }

    /// The living, without the scene.
    pub(crate) fn count(&self) -> usize {
        self.rows.len() - 1 - self.dead
    }

    /// The scene, and then the living.
    pub(crate) fn owners(&self) -> impl Iterator<Item = ActorIndex> {
        (0..self.rows.len()).filter(|&row| self.rows[row].alive)
    }

    /// Finds an actor, even one that was destroyed since the last compact.
    #[inline]
    pub(crate) fn index_of(&self, id: ActorId) -> Option<ActorIndex> {
        // Numbers rise by at least one a row, which leaves few rows to search when few have died.
        let last = self.rows.len() - 1;
        let from =
            last.saturating_sub(usize::try_from(self.newest.checked_sub(id.0)?).ok()?).max(1);
        let rows = self.rows.get(from..=last.min(usize::try_from(id.0).ok()?))?;
        rows.binary_search_by_key(&id, |actor| actor.id).ok().map(|found| from + found)
    }

    #[inline]
    pub(crate) fn living(&self, id: ActorId) -> Option<ActorIndex> {
        self.index_of(id).filter(|&row| self.rows[row].alive)
    }

    #[cold]
    pub(crate) fn stale<T>(&self, id: ActorId) -> Outcome<T> {
        Err(ErrorKind::StaleActor.because(match id.0 {
            0 => "an actor is needed here, and this is `nobody`".into(),
            number if (1..=self.newest).contains(&number) => {
                format!("actor {id} has been destroyed")
            }
            _ => format!("there has never been an actor {id}"),
        }))
    }
}
