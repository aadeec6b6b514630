//! The order of things within a tick.

use core::ops::Range;

use super::{
    Engine,
    roster::{ActorId, Needs, Roster, SCENE, Seat},
    thread::{Look, Thread, Tick},
};
use crate::{
    input::Input,
    limits,
    program::{
        AUTOPLAY,
        op::Op,
        types::{BuiltIn, Role},
    },
};

impl Engine<'_> {
    pub(crate) fn tick(&mut self, input: Input) {
        self.begin(input);
        // Whoever is spawned from here on runs its scripts at once, and first moves in the next tick.
        let (newest, count) = (ActorId(self.state.roster.newest), self.state.roster.order.len());
        self.turn(SCENE);
        self.offer_lines();
        self.players_turns(newest);
        self.objects_turns(count);
        self.test_lines();
        self.collide();
        self.advance_transforms();
        self.advance_casts();
        self.state.roster.tidy();
    }

    fn begin(&mut self, input: Input) {
        let state = &mut *self.state;
        state.tick += 1;
        let scripted = state.pads.pressed.with(core::mem::take(&mut state.pads.tapped));
        state.pads.before = state.pads.held;
        state.pads.held = if state.globals[AUTOPLAY] == 0 { input } else { input.with(scripted) };
        state.roster.tidy();
        self.report.clear();
        // What the host started is due, and runs in its owner's turn.
        self.scratch.started.clear();
        self.scratch.fuel = limits::TICK_STEPS as i64
            + state.roster.count() as i64 * i64::from(limits::STEPS_PER_ACTOR);
    }

    fn players_turns(&mut self, newest: ActorId) {
        let mut latest = ActorId::SCENE;
        loop {
            let roster = &self.state.roster;
            let next = roster.players.get(roster.players.partition_point(|&id| id <= latest));
            let Some(seat) = next.filter(|&&id| id <= newest).and_then(|&id| roster.seat(id))
            else {
                return;
            };
            latest = roster[seat].id;
            self.turn(seat);
        }
    }

    fn objects_turns(&mut self, count: usize) {
        let mut next = 0;
        while let Some(place) = self.plain_turns(next..count) {
            let seat = self.state.roster.order[place] as Seat;
            if self.state.roster[seat].role != Role::Player {
                self.turn(seat);
            }
            next = place + 1;
        }
    }

    /// Passes over the idle, and those who only need their next frame. Stops at the first who needs more.
    fn plain_turns(&mut self, places: Range<usize>) -> Option<usize> {
        let (now, ops) = (self.state.tick, &self.code.ops[..]);
        let Roster { order, alarms, threads, .. } = &mut self.state.roster;
        let order = &order[places.clone()];
        if alarms[*order.first()? as Seat].needs_turn(now) {
            return Some(places.start);
        }
        for (batch, seats) in order.chunks(u32::BITS as usize).enumerate() {
            // With no branch to mispredict, the threads of a whole batch are fetched side by side.
            let mut due = seats
                .iter()
                .rfold(0, |due, &seat| due << 1 | u32::from(alarms[seat as Seat].wake <= now));
            while due != 0 {
                let index = due.trailing_zeros() as usize;
                due &= due - 1;
                let alarm = &mut alarms[seats[index] as Seat];
                let hurried = match alarm.needs {
                    Needs::Turn => None,
                    Needs::Frames(place) | Needs::Pictures(place) => {
                        next_frame(threads.item_mut(place), ops, now)
                    }
                };
                match hurried {
                    Some(wake) => alarm.wake = wake,
                    None => return Some(places.start + batch * u32::BITS as usize + index),
                }
            }
        }
        None
    }

    /// Movement, then animations, then the other scripts.
    fn turn(&mut self, seat: Seat) {
        if self.state.roster[seat].may_move {
            self.travel(seat);
        }
        let (now, watched) = (self.state.tick, self.report.ran.is_some());
        loop {
            let due =
                self.state.roster.threads_mut(seat).iter_mut().filter(|thread| thread.wake <= now);
            let Some(thread) = due.min_by_key(|thread| !thread.is_layer()) else { break };
            if watched || !thread.is_layer() || next_frame(thread, &self.code.ops, now).is_none() {
                let serial = thread.serial;
                self.run(seat, serial, 0);
                self.run_started();
            }
        }
        self.state.roster.set_alarm(self.code, seat, !watched);
    }

    fn travel(&mut self, seat: Seat) {
        use BuiltIn::{FractionX, FractionY, SpeedX, SpeedY, X, Y};
        let actor = &mut self.state.roster.actors[seat];
        let words = &mut self.state.roster.words[actor.words];
        actor.may_move = false;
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
    }
}

/// Takes an animation to its next frame without the interpreter, if that is all that it would do, and
/// gives the tick of the one after.
#[inline]
fn next_frame(layer: &mut Thread, ops: &[Op], now: Tick) -> Option<Tick> {
    let pc = if let Op::Jump(top) = ops[layer.pc as usize] { top } else { layer.pc };
    let Op::ShowFor(sprite, ticks) = ops[pc as usize] else { return None };
    (layer.look, layer.waited_at, layer.pc, layer.wake) =
        (Look::of(sprite), pc, pc + 1, now + Tick::from(ticks));
    Some(layer.wake)
}
