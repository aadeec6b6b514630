//! The order of things within a tick.

use core::ops::Range;

use vblank_core::Point;

use super::{
    Engine,
    actors::{ActorId, ActorIndex, ActorTable, Needs, SCENE},
    thread::{NEVER, Shown, Thread, Tick},
};
use crate::{
    input::AnalogInput,
    limits,
    program::{
        AUTOPLAY,
        op::Op,
        types::{BuiltIn, Role},
    },
};

impl Engine<'_> {
    pub(crate) fn tick(&mut self, input: AnalogInput) {
        self.begin(input);
        // Whoever is spawned from here on runs its scripts at once, and first moves in the next tick.
        let (newest, count) = (ActorId(self.state.actors.newest), self.state.actors.order.len());
        self.turn(SCENE);
        self.offer_lines();
        self.players_turns(newest);
        self.objects_turns(count);
        self.settle_parts();
        self.test_lines();
        self.collide();
        self.settle_parts();
        self.advance_transforms();
        self.advance_casts();
        self.state.actors.compact();
    }

    fn begin(&mut self, AnalogInput { buttons, axes }: AnalogInput) {
        let state = &mut *self.state;
        state.tick += 1;
        let scripted = state.pads.pressed.with(core::mem::take(&mut state.pads.tapped));
        state.pads.before = state.pads.held;
        state.pads.held =
            if state.globals[AUTOPLAY] == 0 { buttons } else { buttons.with(scripted) };
        state.axes = axes;
        state.actors.compact();
        self.report.clear();
        self.report.events.append(&mut state.pending_events);
        self.report.faults.append(&mut state.pending_faults);
        self.refuel();
    }

    /// Scripts that were started and have not run are due, and run in their owners' turns.
    pub(crate) fn refuel(&mut self) {
        self.scratch.started.clear();
        self.scratch.fuel = limits::TICK_STEPS as i64
            + self.state.actors.count() as i64 * i64::from(limits::STEPS_PER_ACTOR);
    }

    /// Runs what the host has just started, for whom `runs_now` holds. The host may have read this
    /// tick's events already, so the next tick reports what these scripts do.
    pub(crate) fn run_for_host(&mut self, runs_now: fn(&Thread) -> bool) {
        let (events, faults) = (self.report.events.len(), self.report.faults.len());
        let actors = &mut self.state.actors;
        self.scratch.started.retain(|started| {
            actors.thread_mut(started.row, started.serial).is_some_and(|thread| runs_now(thread))
        });
        self.run_started();
        self.state.pending_events.extend(self.report.events.drain(events..));
        self.state.pending_faults.extend(self.report.faults.drain(faults..));
    }

    fn players_turns(&mut self, newest: ActorId) {
        let mut latest = ActorId::SCENE;
        loop {
            let actors = &self.state.actors;
            let next = actors.players.get(actors.players.partition_point(|&id| id <= latest));
            let Some(row) = next.filter(|&&id| id <= newest).and_then(|&id| actors.index_of(id))
            else {
                return;
            };
            latest = actors[row].id;
            self.turn(row);
        }
    }

    fn objects_turns(&mut self, count: usize) {
        let mut next = 0;
        while let Some(place) = self.plain_turns(next..count) {
            let row = self.state.actors.order[place] as ActorIndex;
            if self.state.actors[row].role != Role::Player {
                self.turn(row);
            }
            next = place + 1;
        }
    }

    /// Passes over the idle, and those who only need their next frame. Stops at the first who needs more.
    fn plain_turns(&mut self, places: Range<usize>) -> Option<usize> {
        let (now, ops) = (self.state.tick, &self.code.ops[..]);
        let ActorTable { order, wakeups, threads, .. } = &mut self.state.actors;
        let order = &order[places.clone()];
        if wakeups[*order.first()? as ActorIndex].needs_turn(now) {
            return Some(places.start);
        }
        for (batch, rows) in order.chunks(u32::BITS as usize).enumerate() {
            // With no branch to mispredict, the threads of a whole batch are fetched side by side.
            let mut due = rows
                .iter()
                .rfold(0, |due, &row| due << 1 | u32::from(wakeups[row as ActorIndex].wake <= now));
            while due != 0 {
                let index = due.trailing_zeros() as usize;
                due &= due - 1;
                let wakeup = &mut wakeups[rows[index] as ActorIndex];
                let next_wake = match wakeup.needs {
                    Needs::Turn => None,
                    Needs::Frames(place) | Needs::Pictures(place) => {
                        next_frame(threads.item_mut(place), ops, now)
                    }
                };
                match next_wake {
                    Some(wake) => wakeup.wake = wake,
                    None => return Some(places.start + batch * u32::BITS as usize + index),
                }
            }
        }
        None
    }

    /// Movement, then animations, then the other scripts.
    fn turn(&mut self, row: ActorIndex) {
        let actor = &mut self.state.actors.rows[row];
        (actor.skipped_turn, actor.step) = (actor.frozen > 0, Point::ZERO);
        if actor.skipped_turn {
            return self.skip_turn(row);
        }
        if actor.may_move {
            self.move_by_speed(row);
        }
        let (now, watched) = (self.state.tick, self.report.ran.is_some());
        loop {
            let due =
                self.state.actors.threads_mut(row).iter_mut().filter(|thread| thread.wake <= now);
            let Some(thread) = due.min_by_key(|thread| !thread.is_layer()) else { break };
            if watched || !thread.is_layer() || next_frame(thread, &self.code.ops, now).is_none() {
                let serial = thread.serial;
                self.run(row, serial, 0);
                self.run_started();
            }
        }
        self.state.actors.set_wakeup(self.code, row, !watched);
    }

    /// A frozen actor's timers count on the stage's clock, so each is put off by a tick.
    #[cold]
    fn skip_turn(&mut self, row: ActorIndex) {
        let actors = &mut self.state.actors;
        actors.rows[row].frozen -= 1;
        actors
            .threads_mut(row)
            .iter_mut()
            .filter(|thread| thread.wake != NEVER)
            .for_each(|thread| thread.wake += 1);
    }

    fn move_by_speed(&mut self, row: ActorIndex) {
        use BuiltIn::{FractionX, FractionY, SpeedX, SpeedY, X, Y};
        let actor = &mut self.state.actors.rows[row];
        let words = &mut self.state.actors.words[actor.words];
        actor.may_move = false;
        let before = Point::new(words[X as usize], words[Y as usize]);
        for [whole, fraction, speed] in [[X, FractionX, SpeedX], [Y, FractionY, SpeedY]]
            .map(|axis| axis.map(|word| word as usize))
        {
            if words[speed] != 0 {
                let distance = words[fraction].wrapping_add(words[speed]);
                (words[whole], words[fraction]) =
                    (words[whole].wrapping_add(distance >> 8), distance & 0xFF);
                actor.may_move = true;
            }
        }
        actor.step = Point::new(words[X as usize], words[Y as usize]) - before;
    }
}

/// Takes an animation to its next frame without the interpreter, if that is all that it would do, and
/// gives the tick of the one after.
#[inline]
fn next_frame(layer: &mut Thread, ops: &[Op], now: Tick) -> Option<Tick> {
    let pc = if let Op::Jump(top) = ops[layer.pc as usize] { top } else { layer.pc };
    let Op::ShowFor(sprite, ticks) = ops[pc as usize] else { return None };
    (layer.shown, layer.waited_at, layer.pc, layer.wake) =
        (Shown::of(sprite), pc, pc + 1, now + Tick::from(ticks));
    Some(layer.wake)
}
