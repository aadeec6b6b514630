//! The order of things within a tick.

use super::{
    Engine,
    roster::{ActorId, SCENE, Seat},
    thread::{Look, NEVER, Thread, Tick},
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
        self.state.roster.tidy();
    }

    fn begin(&mut self, input: Input) {
        let state = &mut *self.state;
        state.tick += 1;
        state.pads.before = state.pads.held;
        state.pads.held =
            if state.globals[AUTOPLAY] == 0 { input } else { input.with(state.pads.scripted) };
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
        let now = self.state.tick;
        let mut next = 0;
        loop {
            let roster = &self.state.roster;
            let is_due = |&seat: &u32| roster.wakes[seat as usize] <= now;
            let Some(idle) = roster.order[next..count].iter().position(is_due) else { return };
            let seat = roster.order[next + idle] as Seat;
            next += idle + 1;
            if roster[seat].role != Role::Player {
                self.turn(seat);
            }
        }
    }

    /// Movement, then animations, then the other scripts.
    #[inline(always)]
    fn turn(&mut self, seat: Seat) {
        if self.state.roster[seat].may_move {
            self.travel(seat);
        }
        let wake = self.plain_frames(seat).unwrap_or_else(|| self.run_due(seat));
        let roster = &mut self.state.roster;
        roster.wakes[seat] = if roster[seat].may_move { 0 } else { wake };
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

    /// Goes to the next frame of each due animation without the interpreter, as far as they are plain.
    /// If that was all there was to do, gives the tick of the next thing.
    #[inline(always)]
    fn plain_frames(&mut self, seat: Seat) -> Option<Tick> {
        let (now, ops, watched) = (self.state.tick, &self.code.ops[..], self.report.ran.is_some());
        let mut wake = NEVER;
        for thread in self.state.roster.threads_mut(seat) {
            if thread.wake <= now {
                let pc = if let Op::Jump(top) = ops[thread.pc as usize] { top } else { thread.pc };
                let (Op::ShowFor(sprite, ticks), true) =
                    (ops[pc as usize], thread.is_layer() && !watched)
                else {
                    return None;
                };
                (thread.look, thread.waited_at, thread.pc) = (Look::of(sprite), pc, pc + 1);
                thread.wake = now + Tick::from(ticks);
            }
            wake = wake.min(thread.wake);
        }
        Some(wake)
    }

    #[inline(never)]
    fn run_due(&mut self, seat: Seat) -> Tick {
        let now = self.state.tick;
        loop {
            let threads = self.state.roster.threads_of(seat);
            let due = threads.iter().filter(|thread| thread.wake <= now);
            let Some(&Thread { serial, .. }) = due.min_by_key(|thread| !thread.is_layer()) else {
                return threads.iter().map(|thread| thread.wake).min().unwrap_or(NEVER);
            };
            self.run(seat, serial, 0);
            self.run_started();
        }
    }
}
