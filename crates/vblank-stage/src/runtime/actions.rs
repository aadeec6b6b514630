//! What a script, or the host, can do to the stage.

use super::{
    Engine, Run, Started,
    actors::{ActorId, ActorIndex},
    events::RawEvent,
    thread::{Job, Thread},
};
use crate::{
    error::{Error, ErrorKind, Outcome},
    limits,
    program::{
        op::{Action, Animation, ButtonAction, Change},
        table::Id,
        types::{CONTACT, Optional, Trigger},
    },
};

impl Engine<'_> {
    pub(super) fn act(&mut self, run: &Run, action: Action) -> Outcome {
        match action {
            Action::Spawn(kind) => {
                let row = self.spawn(kind)?;
                self.join_team(row, run.row)?;
                self.push(self.state.actors[row].id.0);
            }
            Action::Strike => self.strike(run)?,
            Action::Press(button, button_action) => {
                let (pad, pads) = (self.pad(run.row), &mut self.state.pads);
                let input = if button_action == ButtonAction::Tap {
                    &mut pads.tapped
                } else {
                    &mut pads.pressed
                };
                if let Some(pad) = input.0.get_mut(pad) {
                    *pad = if button_action == ButtonAction::Release {
                        pad.without(button)
                    } else {
                        *pad | button
                    };
                }
            }
            Action::Sound(name) => self.record(run.row, RawEvent::Sound(name)),
            Action::Emit(name) => {
                let value = self.pop();
                self.record(run.row, RawEvent::Emit(name, value));
            }
            Action::Fork { function, elsewhere } => {
                let row = if elsewhere { self.pop_actor(run)? } else { run.row };
                let stack = core::mem::take(&mut self.scratch.stack);
                let first = stack.len() - usize::from(self.code.routines[function].parameters);
                let started = self.fork(row, function, &stack[first..]);
                self.scratch.stack = stack;
                self.scratch.stack.truncate(first);
                started?;
            }
            _ => self.pop_actor(run).and_then(|row| self.act_on(run, row, action))?,
        }
        Ok(())
    }

    fn act_on(&mut self, run: &Run, row: ActorIndex, action: Action) -> Outcome {
        let code = self.code;
        if matches!(
            action,
            Action::Start(_) | Action::Stop(_) | Action::StopAll | Action::Switch(_)
        ) && row != run.row
        {
            self.state.actors[row].check_controllable()?;
        }
        match action {
            Action::Start(index) => self.start(row, code.starts[index as usize])?,
            Action::Stop(animation) => self.stop(row, animation)?,
            Action::StopAll => self.state.actors.stop_threads(row, Thread::is_layer),
            Action::Switch(index) => {
                let switch = &code.switches[index as usize];
                let mut operand = self.scratch.stack.len()
                    - switch.changes.iter().filter(|change| change.to.is_none()).count();
                for &Change { slot, from, to } in &switch.changes {
                    let to = to.map_or_else(
                        || {
                            operand += 1;
                            code.animation_of(self.scratch.stack[operand - 1])
                        },
                        Ok,
                    )?;
                    let held = self.resolve(row, Animation::Slot(slot))?;
                    if from.is_none_or(|from| from == held) {
                        self.switch(row, slot, to, switch.smooth)?;
                    }
                }
            }
            Action::Freeze => {
                let turns = self.pop();
                self.state.actors.freeze(row, turns.max(0) as u32);
            }
            Action::Destroy => self.destroy(row),
            Action::Transform(index) => {
                self.transform(run, row, code.transforms[index as usize])?
            }
            Action::Line => {
                let ends = self.pop_array();
                self.place_line(row, ends)?;
            }
            Action::LineSwitch(on) => self.switch_line(row, on)?,
            Action::Char => self.bind(row)?,
            Action::Cast { effect, targets } => self.cast(run, row, effect, targets)?,
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn spawn(&mut self, kind: Id) -> Outcome<ActorIndex> {
        let (code, actors) = (self.code, &mut self.state.actors);
        // The dead keep their rows for the rest of the tick, which bounds a loop of spawn and destroy.
        if actors.count() >= code.scene.actors
            || actors.rows.len() > 2 * code.scene.actors + limits::DEFAULT_ACTORS
        {
            return Err(Error::too_many(
                code.scene.actors,
                "actors; `actors` in the scene raises it",
            ));
        }
        if actors.words.in_use() > limits::WORDS {
            return Err(Error::too_many(limits::WORDS, "variables in all"));
        }
        let id = actors
            .newest
            .checked_add(1)
            .ok_or_else(|| Error::too_many(i32::MAX as usize, "actors in one run"))?;
        let row = actors.insert(code, kind, ActorId(id));
        self.record(row, RawEvent::Spawned(kind));
        let declared = &code.types[kind];
        declared.starts.iter().try_for_each(|&(start, _)| self.start(row, start))?;
        let handlers = [Trigger::Spawn, Trigger::Tick].map(|trigger| declared.handler(trigger));
        handlers.into_iter().flatten().try_for_each(|handler| self.fork(row, handler, &[]))?;
        Ok(row)
    }

    /// A new actor whose type gives it no team is on that of its spawner.
    fn join_team(&mut self, row: ActorIndex, spawner: ActorIndex) -> Outcome {
        let (code, actors) = (self.code, &mut self.state.actors);
        match code.optional(Optional::Team) {
            Some(team) if actors.optional(code, row, Optional::Team) == 0 => {
                actors.set(code, row, team, actors.optional(code, spawner, Optional::Team))
            }
            _ => Ok(()),
        }
    }

    fn strike(&mut self, run: &Run) -> Outcome {
        let layer =
            self.state.actors.thread_mut(run.row, run.serial).filter(|thread| thread.is_layer());
        layer
            .ok_or_else(|| ErrorKind::NotAllowed.because("only an animation can strike"))?
            .strikes = true;
        self.state.contacts.forget(self.state.actors[run.row].id, run.serial);
        Ok(())
    }

    pub(crate) fn destroy(&mut self, row: ActorIndex) {
        let actor = self.state.actors[row];
        if actor.alive {
            self.state.actors.kill(self.code, row);
            self.state.lines.remove(actor.id);
            self.record(row, RawEvent::Destroyed(actor.kind));
            // `on destroy` never waits, so it is over before the dead are cleared away.
            if let Some(handler) = self.code.types[actor.kind].handler(Trigger::Destroy) {
                let thread = self.schedule(row, Thread::new(self.code, handler), &[]);
                self.state.actors.append(row, thread);
            }
        }
    }

    /// Starts a routine that is not an animation. A handler may leave its argument unnamed.
    pub(crate) fn fork(&mut self, row: ActorIndex, routine: Id, arguments: &[i32]) -> Outcome {
        let threads = self.state.actors.threads_of(row);
        if threads.iter().filter(|thread| !thread.is_layer()).count() >= limits::SCRIPTS {
            return Err(Error::too_many(limits::SCRIPTS, "scripts on one owner"));
        }
        self.launch(
            row,
            Thread::new(self.code, routine),
            &arguments[..self.code.routines[routine].parameters.into()],
        )
    }

    /// After an edit, `on tick` may be new.
    pub(crate) fn revive_tick_handlers(&mut self) {
        for row in 0..self.state.actors.rows.len() {
            if self.state.actors.threads_of(row).iter().all(|thread| thread.job != Job::EveryTick) {
                self.trigger(row, Trigger::Tick, ActorId::SCENE);
            }
        }
    }

    /// Starts an actor's handler for another actor, if it has one.
    pub(super) fn trigger(&mut self, row: ActorIndex, trigger: Trigger, other: ActorId) {
        self.trigger_with_contact(row, trigger, other, [0; CONTACT.len()]);
    }

    pub(super) fn trigger_with_contact(
        &mut self,
        row: ActorIndex,
        trigger: Trigger,
        other: ActorId,
        contact: [i32; CONTACT.len()],
    ) {
        let Some(handler) = self.code.types[self.state.actors[row].kind].handler(trigger) else {
            return;
        };
        let routine = &self.code.routines[handler];
        if let Err(error) = self.fork(row, handler, &[other.0]) {
            return self.fault(row, routine.span, error);
        }
        if let (Some(first), Some(&Thread { stack, .. })) =
            (routine.contact, self.state.actors.threads_of(row).last())
        {
            self.state.actors.words[stack][usize::from(first)..][..contact.len()]
                .copy_from_slice(&contact);
        }
    }

    /// Puts a new thread after the owner's others.
    pub(super) fn launch(&mut self, row: ActorIndex, thread: Thread, arguments: &[i32]) -> Outcome {
        if self.state.actors.threads.in_use() >= limits::THREADS {
            return Err(Error::too_many(limits::THREADS, "animations and scripts in all"));
        }
        if self.state.actors[row].alive {
            let thread = self.schedule(row, thread, arguments);
            self.state.actors.append(row, thread);
        }
        Ok(())
    }

    /// Makes a new thread ready, to run when the running script waits.
    pub(super) fn schedule(
        &mut self,
        row: ActorIndex,
        thread: Thread,
        arguments: &[i32],
    ) -> Thread {
        let locals = (0..self.code.routines[thread.routine].locals.len())
            .map(|slot| arguments.get(slot).copied().unwrap_or(0));
        let thread = self.state.actors.prepare(row, thread, locals);
        self.scratch.started.push_back(Started {
            row,
            serial: thread.serial,
            generation: self.scratch.generation + 1,
        });
        thread
    }
}
