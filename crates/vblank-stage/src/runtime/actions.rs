//! What a script, or the host, can do to the stage.

use super::{
    Engine, Started,
    machine::Run,
    report::Happening,
    roster::{ActorId, Seat},
    thread::{Job, Thread},
};
use crate::{
    error::{Error, Outcome},
    limits,
    program::{
        op::{Action, Animation, Change, Stroke},
        table::Id,
        types::Trigger,
    },
};

impl Engine<'_> {
    pub(super) fn act(&mut self, run: &Run, action: Action) -> Outcome {
        match action {
            Action::Spawn(kind) => {
                self.spawn(kind).map(|seat| self.push(self.state.roster[seat].id.0))?
            }
            Action::Press(button, stroke) => {
                let (pad, pads) = (self.pad(run.seat), &mut self.state.pads);
                let input =
                    if stroke == Stroke::Tap { &mut pads.tapped } else { &mut pads.pressed };
                if let Some(pad) = input.0.get_mut(pad) {
                    *pad =
                        if stroke == Stroke::Release { pad.without(button) } else { *pad | button };
                }
            }
            Action::Sound(name) => self.tell(run.seat, Happening::Sound(name)),
            Action::Emit(name) => {
                let value = self.pop();
                self.tell(run.seat, Happening::Emit(name, value));
            }
            Action::Fork { function, elsewhere } => {
                let seat = if elsewhere { self.pop_actor(run)? } else { run.seat };
                let stack = core::mem::take(&mut self.scratch.stack);
                let first = stack.len() - usize::from(self.code.routines[function].parameters);
                let started = self.fork(seat, function, &stack[first..]);
                self.scratch.stack = stack;
                self.scratch.stack.truncate(first);
                started?;
            }
            _ => self.pop_actor(run).and_then(|seat| self.act_on(run, seat, action))?,
        }
        Ok(())
    }

    fn act_on(&mut self, run: &Run, seat: Seat, action: Action) -> Outcome {
        let code = self.code;
        if matches!(
            action,
            Action::Start(_) | Action::Stop(_) | Action::StopAll | Action::Switch(_)
        ) && seat != run.seat
        {
            self.state.roster[seat].accepts_orders()?;
        }
        match action {
            Action::Start(index) => self.start(seat, code.starts[index as usize])?,
            Action::Stop(animation) => self.stop(seat, animation)?,
            Action::StopAll => self.state.roster.stop_threads(seat, Thread::is_layer),
            Action::Switch(index) => {
                let switch = &code.switches[index as usize];
                for &Change { slot, from, to } in &switch.changes {
                    let held = self.resolve(seat, Animation::Slot(slot))?;
                    if from.is_none_or(|from| from == held) {
                        self.switch(seat, slot, to, switch.smooth)?;
                    }
                }
            }
            Action::Destroy => self.destroy(seat),
            Action::Transform(index) => {
                self.transform(run, seat, code.transforms[index as usize])?
            }
            Action::Line => {
                let ends = self.pop_array();
                self.place_line(seat, ends)?;
            }
            Action::LineSwitch(on) => self.switch_line(seat, on)?,
            Action::Char => self.bind(seat)?,
            Action::Cast { effect, targets } => self.cast(run, seat, effect, targets)?,
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn spawn(&mut self, kind: Id) -> Outcome<Seat> {
        let (code, roster) = (self.code, &mut self.state.roster);
        // The dead keep their seats for the rest of the tick, which bounds a loop of spawn and destroy.
        if roster.count() >= code.scene.actors
            || roster.actors.len() > 2 * code.scene.actors + limits::DEFAULT_ACTORS
        {
            return Err(Error::too_many(
                code.scene.actors,
                "actors; `actors` in the scene raises it",
            ));
        }
        if roster.words.in_use() > limits::WORDS {
            return Err(Error::too_many(limits::WORDS, "variables in all"));
        }
        let id = roster
            .newest
            .checked_add(1)
            .ok_or_else(|| Error::too_many(i32::MAX as usize, "actors in one run"))?;
        let seat = roster.admit(code, kind, ActorId(id));
        self.tell(seat, Happening::Spawned(kind));
        let declared = &code.types[kind];
        declared.starts.iter().try_for_each(|&(start, _)| self.start(seat, start))?;
        let handlers = [Trigger::Spawn, Trigger::Tick].map(|trigger| declared.handler(trigger));
        handlers.into_iter().flatten().try_for_each(|handler| self.fork(seat, handler, &[]))?;
        Ok(seat)
    }

    pub(crate) fn destroy(&mut self, seat: Seat) {
        let actor = self.state.roster[seat];
        if actor.alive {
            self.state.roster.dismiss(seat);
            self.state.lines.remove(actor.id);
            self.tell(seat, Happening::Destroyed(actor.kind));
        }
    }

    /// Starts a routine that is not an animation. A handler may leave its argument unnamed.
    pub(crate) fn fork(&mut self, seat: Seat, routine: Id, arguments: &[i32]) -> Outcome {
        let threads = self.state.roster.threads_of(seat);
        if threads.iter().filter(|thread| !thread.is_layer()).count() >= limits::SCRIPTS {
            return Err(Error::too_many(limits::SCRIPTS, "scripts on one owner"));
        }
        self.launch(
            seat,
            Thread::new(self.code, routine),
            &arguments[..self.code.routines[routine].parameters.into()],
        )
    }

    /// After an edit: `on tick` may be new, or have been stopped by a fault that is now mended.
    pub(crate) fn revive_tick_handlers(&mut self) {
        for seat in 0..self.state.roster.actors.len() {
            if self.state.roster.threads_of(seat).iter().all(|thread| thread.job != Job::EveryTick)
            {
                self.trigger(seat, Trigger::Tick, ActorId::SCENE);
            }
        }
    }

    /// Starts an actor's handler for another actor, if it has one.
    pub(super) fn trigger(&mut self, seat: Seat, trigger: Trigger, other: ActorId) {
        let Some(handler) = self.code.types[self.state.roster[seat].kind].handler(trigger) else {
            return;
        };
        if let Err(error) = self.fork(seat, handler, &[other.0]) {
            self.fault(seat, self.code.routines[handler].span, error);
        }
    }

    /// Puts a new thread after the owner's others.
    pub(super) fn launch(&mut self, seat: Seat, thread: Thread, arguments: &[i32]) -> Outcome {
        if self.state.roster.threads.in_use() >= limits::THREADS {
            return Err(Error::too_many(limits::THREADS, "animations and scripts in all"));
        }
        if self.state.roster[seat].alive {
            let thread = self.schedule(seat, thread, arguments);
            self.state.roster.append(seat, thread);
        }
        Ok(())
    }

    /// Makes a new thread ready, to run when the running script waits.
    pub(super) fn schedule(&mut self, seat: Seat, thread: Thread, arguments: &[i32]) -> Thread {
        let locals = (0..self.code.routines[thread.routine].locals.len())
            .map(|slot| arguments.get(slot).copied().unwrap_or(0));
        let thread = self.state.roster.prepare(seat, thread, locals);
        self.scratch.started.push_back(Started {
            seat,
            serial: thread.serial,
            generation: self.scratch.generation + 1,
        });
        thread
    }
}
