//! The actors, their variables and their threads, in a few flat arrays.

use alloc::{collections::VecDeque, format, vec::Vec};
use core::{fmt, ops::Index};

use serde::{Deserialize, Serialize};
use vblank_core::{Flip, Point};

use super::{
    pool::{List, Pool},
    thread::{NEVER, Serial, Shown, Thread, Tick},
};
use crate::{
    error::{ErrorKind, Outcome},
    program::{
        Compiled,
        table::Id,
        types::{BUILT_IN, BuiltIn, OPTIONAL, Optional, Role, SCENE_TYPE},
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

    #[inline]
    pub(crate) fn words_of(&self, row: ActorIndex) -> &[i32] {
        &self.words[self.rows[row].words]
    }

    #[inline]
    pub(crate) fn built_in(&self, row: ActorIndex, variable: BuiltIn) -> i32 {
        self.words_of(row)[variable as usize]
    }

    #[inline]
    pub(crate) fn optional(&self, code: &Compiled, row: ActorIndex, variable: Optional) -> i32 {
        let word =
            code.optional(variable).and_then(|field| self.words_of(row).get(usize::from(field)));
        word.copied().unwrap_or(OPTIONAL[variable as usize].1)
    }

    #[inline]
    pub(crate) fn position(&self, row: ActorIndex) -> Point {
        Point::new(self.built_in(row, BuiltIn::X), self.built_in(row, BuiltIn::Y))
    }

    #[inline]
    pub(crate) fn flip(&self, row: ActorIndex) -> Flip {
        Flip::new(
            self.built_in(row, BuiltIn::Mirrored) != 0,
            self.built_in(row, BuiltIn::Flipped) != 0,
        )
    }

    /// Which of an actor's words holds a variable or slot.
    #[inline]
    pub(crate) fn offset(&self, code: &Compiled, row: ActorIndex, field: Id) -> Outcome<usize> {
        if usize::from(field) < BUILT_IN.len() && row != SCENE {
            return Ok(field.into());
        }
        let kind = self.rows[row].kind;
        code.types[kind].offset(field).ok_or_else(|| {
            ErrorKind::UnknownName.because(format!(
                "`{}` has no `{}`",
                code.types.name(kind),
                code.fields.name(field)
            ))
        })
    }

    #[inline]
    pub(crate) fn get(&self, code: &Compiled, row: ActorIndex, field: Id) -> Outcome<i32> {
        Ok(self.words_of(row)[self.offset(code, row, field)?])
    }

    #[inline]
    pub(crate) fn set(
        &mut self,
        code: &Compiled,
        row: ActorIndex,
        field: Id,
        value: i32,
    ) -> Outcome {
        let offset = self.offset(code, row, field)?;
        let actor = &mut self.rows[row];
        if core::mem::replace(&mut self.words[actor.words][offset], value) != value {
            const X: Id = BuiltIn::X as Id;
            const Y: Id = BuiltIn::Y as Id;
            const SPEED_X: Id = BuiltIn::SpeedX as Id;
            const SPEED_Y: Id = BuiltIn::SpeedY as Id;
            match field {
                X => actor.step.x = 0,
                Y => actor.step.y = 0,
                SPEED_X | SPEED_Y => {
                    (actor.may_move, self.wakeups[row]) = (actor.alive, Wakeup::NOW)
                }
                _ => self.unsorted |= field == BuiltIn::Priority as Id,
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn threads_of(&self, row: ActorIndex) -> &[Thread] {
        &self.threads[self.rows[row].threads]
    }

    #[inline]
    pub(crate) fn threads_mut(&mut self, row: ActorIndex) -> &mut [Thread] {
        &mut self.threads[self.rows[row].threads]
    }

    /// In the order in which they were started.
    #[inline]
    pub(crate) fn layers(&self, row: ActorIndex) -> impl Iterator<Item = &Thread> + Clone {
        self.threads_of(row).iter().filter(|thread| thread.is_layer())
    }

    /// Back to front.
    pub(crate) fn drawn_layers(&self, row: ActorIndex) -> impl Iterator<Item = &Thread> {
        let behind = self.threads_of(row).iter().rev().filter(|thread| thread.mount.behind);
        behind.chain(self.layers(row).filter(|layer| !layer.mount.behind))
    }

    /// The oldest layer that was not added `behind`, or else the oldest.
    #[inline]
    pub(crate) fn primary_layer(&self, row: ActorIndex) -> Option<&Thread> {
        self.layers(row).find(|layer| !layer.mount.behind).or_else(|| self.layers(row).next())
    }

    /// Makes an actor skip at least its next `turns`.
    pub(crate) fn freeze(&mut self, row: ActorIndex, turns: u32) {
        if turns > self.rows[row].frozen {
            (self.rows[row].frozen, self.wakeups[row]) = (turns, Wakeup::NOW);
        }
    }

    #[inline]
    pub(crate) fn thread_mut(&mut self, row: ActorIndex, serial: Serial) -> Option<&mut Thread> {
        self.threads_mut(row).iter_mut().find(|thread| thread.serial == serial)
    }

    /// After its turn. Without `may_skip_interpreter`, each of its frames will go through the interpreter.
    #[inline]
    pub(crate) fn set_wakeup(
        &mut self,
        code: &Compiled,
        row: ActorIndex,
        may_skip_interpreter: bool,
    ) {
        let (actor, threads) = (&self.rows[row], self.threads_of(row));
        let wake = threads.iter().map(|thread| thread.wake).min().unwrap_or(NEVER);
        let has_boxes = |layer: &Thread| {
            code.routines[layer.routine].may_show_boxes
                || layer
                    .shown
                    .sprite
                    .is_some_and(|sprite| code.sprites[sprite as usize].has_boxes())
        };
        let needs =
            match actor.threads.only().filter(|_| may_skip_interpreter && threads[0].is_layer()) {
                None => Needs::Turn,
                Some(place) if has_boxes(&threads[0]) => Needs::Frames(place),
                Some(place) => Needs::Pictures(place),
            };
        self.wakeups[row] = if actor.may_move || actor.frozen > 0 || actor.step != Point::ZERO {
            Wakeup::NOW
        } else {
            Wakeup { wake, needs }
        };
    }

    #[cfg(feature = "adapter")]
    pub(crate) fn wake_all(&mut self) {
        self.wakeups.fill(Wakeup::NOW);
    }

    /// Gives a new thread its number and its stack.
    pub(crate) fn prepare(
        &mut self,
        row: ActorIndex,
        thread: Thread,
        stack: impl ExactSizeIterator<Item = i32>,
    ) -> Thread {
        self.serial = self.serial.wrapping_add(1);
        self.wakeups[row] = Wakeup::NOW;
        self.rows[row].may_transform |= thread.transform.is_some();
        Thread { serial: self.serial, stack: self.words.add(stack), ..thread }
    }

    pub(crate) fn append(&mut self, row: ActorIndex, thread: Thread) {
        self.threads.push(&mut self.rows[row].threads, thread);
    }

    pub(crate) fn stop_threads(&mut self, row: ActorIndex, stops: impl Fn(&Thread) -> bool) {
        while let Some(index) = self.threads_of(row).iter().rposition(&stops) {
            let thread = self.threads.remove(&mut self.rows[row].threads, index);
            self.words.release(thread.stack);
            self.wakeups[row] = Wakeup::NOW;
        }
    }
}
