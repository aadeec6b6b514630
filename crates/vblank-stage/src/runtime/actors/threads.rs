//! An actor's threads, and when it next has to run one.

use vblank_core::Point;

use super::{ActorIndex, ActorTable, Needs, Wakeup};
use crate::{
    program::Compiled,
    runtime::thread::{NEVER, Serial, Thread},
};

impl ActorTable {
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
