//! The actors, their variables and their threads, in a few flat arrays.

use alloc::{collections::VecDeque, format, vec::Vec};
use core::{fmt, ops::Index};

use serde::{Deserialize, Serialize};
use vblank_core::{Flip, Point};

use super::{
    pool::{List, Pool},
    thread::{Look, NEVER, Serial, Thread, Tick},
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

/// Where an actor is in the roster. It holds until the next [`Roster::tidy`].
pub(crate) type Seat = usize;
/// The seat of the owner of `main`.
pub(crate) const SCENE: Seat = 0;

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
    pub words: List,
    /// In the order in which they were started.
    pub threads: List,
    /// A status object's own sprite.
    pub look: Look,
}

impl Actor {
    /// Whether another owner, or the host, may start and stop its animations.
    pub(crate) fn accepts_orders(&self) -> Outcome {
        match self.role {
            Role::Status => Err(ErrorKind::NotAllowed
                .because("only a status object's own scripts can start and stop its animations")),
            _ => Ok(()),
        }
    }
}

/// All that a tick reads of an actor that is idle.
#[derive(Clone, Copy)]
pub(crate) struct Alarm {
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

impl Alarm {
    pub(super) const NOW: Self = Self { wake: 0, needs: Needs::Turn };

    #[inline]
    pub(crate) fn needs_turn(self, now: Tick) -> bool {
        self.wake <= now && self.needs == Needs::Turn
    }
}

#[derive(Default)]
pub(crate) struct Roster {
    /// Oldest first, which is the order of their numbers.
    pub actors: Vec<Actor>,
    /// One for each actor.
    pub alarms: Vec<Alarm>,
    /// Seats from back to front.
    pub order: Vec<u32>,
    pub words: Pool<i32>,
    pub threads: Pool<Thread>,
    /// The living of each type, oldest first.
    pub members: Vec<VecDeque<ActorId>>,
    pub players: VecDeque<ActorId>,
    pub newest: i32,
    serial: Serial,
    dead: usize,
    unsorted: bool,
    /// Scratch: where each actor sits after a tidy.
    moves: Vec<u32>,
}

impl Index<Seat> for Roster {
    type Output = Actor;

    #[inline]
    fn index(&self, seat: Seat) -> &Actor {
        &self.actors[seat]
    }
}

impl Roster {
    pub(crate) fn new(code: &Compiled) -> Self {
        let mut roster =
            Self { members: alloc::vec![VecDeque::new(); code.types.len()], ..Self::default() };
        roster.admit(code, SCENE_TYPE, ActorId::SCENE);
        roster
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.actors.clone_from(&other.actors);
        self.alarms.clone_from(&other.alarms);
        self.order.clone_from(&other.order);
        self.words.copy_from(&other.words);
        self.threads.copy_from(&other.threads);
        self.members.clone_from(&other.members);
        self.players.clone_from(&other.players);
        (self.newest, self.serial) = (other.newest, other.serial);
        (self.dead, self.unsorted) = (other.dead, other.unsorted);
    }

    /// Seats an actor whose number is above all others, with no thread.
    pub(crate) fn admit(&mut self, code: &Compiled, kind: Id, id: ActorId) -> Seat {
        let (declared, seat) = (&code.types[kind], self.actors.len());
        self.actors.push(Actor {
            id,
            kind,
            role: declared.role,
            alive: true,
            may_move: seat != SCENE,
            may_transform: false,
            words: self.words.add(declared.words.iter().map(|&(_, value)| value)),
            threads: List::default(),
            look: Look { sprite: declared.sprite, nudge: Point::ZERO },
        });
        self.alarms.push(Alarm::NOW);
        self.members[usize::from(kind)].push_back(id);
        self.players.extend((declared.role == Role::Player).then_some(id));
        self.order.extend((seat != SCENE).then_some(seat as u32));
        (self.newest, self.unsorted) = (id.0, true);
        seat
    }

    pub(crate) fn dismiss(&mut self, seat: Seat) {
        self.stop_threads(seat, |_| true);
        let actor = &mut self.actors[seat];
        (actor.alive, actor.may_move, actor.look) = (false, false, Look::default());
        for list in [&mut self.members[usize::from(actor.kind)], &mut self.players] {
            if let Ok(index) = list.binary_search(&actor.id) {
                list.remove(index);
            }
        }
        self.dead += 1;
    }

    /// Clears the dead away, and puts the order right.
    pub(crate) fn tidy(&mut self) {
        if core::mem::take(&mut self.dead) > 0 {
            self.sweep();
        }
        if core::mem::take(&mut self.unsorted) {
            let Self { order, actors, words, .. } = self;
            order.sort_unstable_by_key(|&seat| {
                let actor = &actors[seat as usize];
                (actor.role == Role::Status, words[actor.words][BuiltIn::Priority as usize], seat)
            });
        }
    }

    fn sweep(&mut self) {
        self.order.retain(|&seat| self.actors[seat as usize].alive);
        self.moves.clear();
        let mut kept = 0;
        for seat in 0..self.actors.len() {
            let actor = self.actors[seat];
            self.moves.push(kept as u32);
            if actor.alive {
                (self.actors[kept], self.alarms[kept]) = (actor, self.alarms[seat]);
                kept += 1;
            } else {
                self.words.release(actor.words);
                self.threads.release(actor.threads);
            }
        }
        self.actors.truncate(kept);
        self.alarms.truncate(kept);
        self.order.iter_mut().for_each(|seat| *seat = self.moves[*seat as usize]);
    }

    /// The living, without the scene.
    pub(crate) fn count(&self) -> usize {
        self.actors.len() - 1 - self.dead
    }

    /// The scene, and then the living.
    pub(crate) fn owners(&self) -> impl Iterator<Item = Seat> {
        (0..self.actors.len()).filter(|&seat| self.actors[seat].alive)
    }

    /// Finds an actor, even one that was destroyed since the last tidy.
    #[inline]
    pub(crate) fn seat(&self, id: ActorId) -> Option<Seat> {
        // Numbers rise by at least one a seat, which leaves few seats to search when few have died.
        let last = self.actors.len() - 1;
        let from =
            last.saturating_sub(usize::try_from(self.newest.checked_sub(id.0)?).ok()?).max(1);
        let seats = self.actors.get(from..=last.min(usize::try_from(id.0).ok()?))?;
        seats.binary_search_by_key(&id, |actor| actor.id).ok().map(|found| from + found)
    }

    #[inline]
    pub(crate) fn living(&self, id: ActorId) -> Option<Seat> {
        self.seat(id).filter(|&seat| self.actors[seat].alive)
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
    pub(crate) fn words_of(&self, seat: Seat) -> &[i32] {
        &self.words[self.actors[seat].words]
    }

    #[inline]
    pub(crate) fn built_in(&self, seat: Seat, variable: BuiltIn) -> i32 {
        self.words_of(seat)[variable as usize]
    }

    #[inline]
    pub(crate) fn position(&self, seat: Seat) -> Point {
        Point::new(self.built_in(seat, BuiltIn::X), self.built_in(seat, BuiltIn::Y))
    }

    #[inline]
    pub(crate) fn flip(&self, seat: Seat) -> Flip {
        Flip::new(
            self.built_in(seat, BuiltIn::Mirrored) != 0,
            self.built_in(seat, BuiltIn::Flipped) != 0,
        )
    }

    /// Which of an actor's words holds a variable or slot.
    #[inline]
    pub(crate) fn offset(&self, code: &Compiled, seat: Seat, field: Id) -> Outcome<usize> {
        let kind = self.actors[seat].kind;
        code.types[kind].offset(field).ok_or_else(|| {
            ErrorKind::UnknownName.because(format!(
                "`{}` has no `{}`",
                code.types.name(kind),
                code.fields.name(field)
            ))
        })
    }

    #[inline]
    pub(crate) fn get(&self, code: &Compiled, seat: Seat, field: Id) -> Outcome<i32> {
        Ok(self.words_of(seat)[self.offset(code, seat, field)?])
    }

    #[inline]
    pub(crate) fn set(&mut self, code: &Compiled, seat: Seat, field: Id, value: i32) -> Outcome {
        let offset = self.offset(code, seat, field)?;
        let actor = &mut self.actors[seat];
        if core::mem::replace(&mut self.words[actor.words][offset], value) != value {
            self.unsorted |= field == BuiltIn::Priority as Id;
            if field == BuiltIn::SpeedX as Id || field == BuiltIn::SpeedY as Id {
                (actor.may_move, self.alarms[seat]) = (actor.alive, Alarm::NOW);
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn threads_of(&self, seat: Seat) -> &[Thread] {
        &self.threads[self.actors[seat].threads]
    }

    #[inline]
    pub(crate) fn threads_mut(&mut self, seat: Seat) -> &mut [Thread] {
        &mut self.threads[self.actors[seat].threads]
    }

    /// Back to front; the first is the primary.
    #[inline]
    pub(crate) fn layers(&self, seat: Seat) -> impl Iterator<Item = &Thread> + Clone {
        self.threads_of(seat).iter().filter(|thread| thread.is_layer())
    }

    #[inline]
    pub(crate) fn thread_mut(&mut self, seat: Seat, serial: Serial) -> Option<&mut Thread> {
        self.threads_mut(seat).iter_mut().find(|thread| thread.serial == serial)
    }

    /// After its turn. Without `may_hurry`, each of its frames will go through the interpreter.
    #[inline]
    pub(crate) fn set_alarm(&mut self, code: &Compiled, seat: Seat, may_hurry: bool) {
        let (actor, threads) = (&self.actors[seat], self.threads_of(seat));
        let wake = threads.iter().map(|thread| thread.wake).min().unwrap_or(NEVER);
        let has_boxes = |layer: &Thread| {
            code.routines[layer.routine].may_show_boxes
                || layer.look.sprite.is_some_and(|sprite| code.sprites[sprite as usize].has_boxes())
        };
        let needs = match actor.threads.only().filter(|_| may_hurry && threads[0].is_layer()) {
            None => Needs::Turn,
            Some(place) if has_boxes(&threads[0]) => Needs::Frames(place),
            Some(place) => Needs::Pictures(place),
        };
        self.alarms[seat] = if actor.may_move { Alarm::NOW } else { Alarm { wake, needs } };
    }

    #[cfg(feature = "std")]
    pub(crate) fn wake_all(&mut self) {
        self.alarms.fill(Alarm::NOW);
    }

    /// Gives a new thread its number and its stack.
    pub(crate) fn prepare(
        &mut self,
        seat: Seat,
        thread: Thread,
        stack: impl ExactSizeIterator<Item = i32>,
    ) -> Thread {
        self.serial = self.serial.wrapping_add(1);
        self.alarms[seat] = Alarm::NOW;
        self.actors[seat].may_transform |= thread.transform.is_some();
        Thread { serial: self.serial, stack: self.words.add(stack), ..thread }
    }

    pub(crate) fn append(&mut self, seat: Seat, thread: Thread) {
        self.threads.push(&mut self.actors[seat].threads, thread);
    }

    pub(crate) fn stop_threads(&mut self, seat: Seat, stops: impl Fn(&Thread) -> bool) {
        while let Some(index) = self.threads_of(seat).iter().rposition(&stops) {
            let thread = self.threads.remove(&mut self.actors[seat].threads, index);
            self.words.release(thread.stack);
            self.alarms[seat] = Alarm::NOW;
        }
    }
}
