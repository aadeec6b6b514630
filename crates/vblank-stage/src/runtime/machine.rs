//! The interpreter: runs one thread until it waits, ends or faults.

use alloc::format;

use vblank_core::Point;

use super::{
    Engine, Run, Scratch, Started,
    actors::{Actor, ActorIndex},
    events::RawEvent,
    externs::Caller,
    thread::{Call, Job, NEVER, Serial, Shown, Thread, Tick},
};
use crate::{
    error::{Error, ErrorKind, Outcome},
    limits,
    program::{
        op::{Action, Op, Place},
        table::Id,
        types::{Optional, Role},
    },
};

/// What starting a script costs, so that many tiny ones cannot outlast the fuel.
const STEPS_PER_RUN: i64 = 16;
/// What a `spawn` gives back, so that one loop can fill the stage.
const STEPS_PER_SPAWN: u32 = 100;

enum Halt {
    Until(Tick),
    End,
    /// It has stopped or replaced itself.
    Gone,
}

fn division_by_zero() -> Error {
    ErrorKind::DivisionByZero.because("this divides by zero")
}

impl Engine<'_> {
    /// Runs the scripts that were just started, and those that they start.
    pub(super) fn run_started(&mut self) {
        while let Some(Started { row, serial, generation }) = self.scratch.started.pop_front() {
            self.run(row, serial, generation);
        }
    }

    pub(super) fn run(&mut self, row: ActorIndex, serial: Serial, generation: u32) {
        let allowance =
            self.scratch.fuel.clamp(limits::STEPS_PER_ACTOR.into(), limits::STEPS.into()) as u32;
        let mut run = Run { row, serial, routine: 0, at: 0, next: 0, base: 0, steps: 0, allowance };
        if !self.resume(&mut run) {
            return;
        }
        self.scratch.generation = generation;
        if self.code.optional(Optional::Parent).is_some() {
            self.follow_parent(row);
        }
        let is_overdrawn = generation > 0 && self.scratch.fuel < -(limits::TICK_STEPS as i64);
        let halt = if generation > limits::START_DEPTH || is_overdrawn {
            Err(ErrorKind::Runaway
                .because("scripts keep starting one another without letting a tick pass"))
        } else {
            self.interpret(&mut run)
        };
        let settled = halt.and_then(|halt| match halt {
            Halt::Until(wake) => self.suspend(&run, wake),
            Halt::End => self.finish(&mut run),
            Halt::Gone => Ok(()),
        });
        if let Err(error) = settled {
            self.fault(row, self.code.span_at(run.at), error);
            // `on tick` begins again in the next tick, as after any run.
            let job = self.state.actors.thread_mut(row, serial).map(|thread| thread.job);
            if job != Some(Job::EveryTick) || self.finish(&mut run).is_err() {
                self.state.actors.stop_threads(row, |thread| thread.serial == serial);
            }
        }
        self.scratch.generation = 0;
        self.scratch.fuel -= i64::from(run.steps) + STEPS_PER_RUN;
        self.report.steps += u64::from(run.steps);
    }

    /// Loads the thread into the machine, unless it is gone.
    fn resume(&mut self, run: &mut Run) -> bool {
        let actors = &self.state.actors;
        let Some(thread) =
            actors.threads_of(run.row).iter().find(|thread| thread.serial == run.serial)
        else {
            return false;
        };
        self.scratch.stack.clear();
        self.scratch.calls.clear();
        // Most threads have no local variable and are in no call.
        if thread.stack.len() > 0 {
            let (locals, calls) = thread.unpack(&actors.words[thread.stack]);
            self.scratch.stack.extend_from_slice(locals);
            self.scratch.calls.extend(calls);
        }
        (run.routine, run.at, run.next, run.base) =
            (thread.routine, thread.pc, thread.pc, self.base());
        true
    }

    fn suspend(&mut self, run: &Run, wake: Tick) -> Outcome {
        let (actors, scratch) = (&mut self.state.actors, &mut *self.scratch);
        let threads = &mut actors.threads[actors.rows[run.row].threads];
        let Some(thread) = threads.iter_mut().find(|thread| thread.serial == run.serial) else {
            return Ok(());
        };
        if scratch.stack.len() + scratch.calls.len() + thread.stack.len() > 0 {
            scratch.stack.extend(scratch.calls.iter().flat_map(|call| call.to_words()));
            if scratch.stack.len() > thread.stack.len() && actors.words.in_use() > limits::WORDS {
                return Err(Error::too_many(limits::WORDS, "variables in all"));
            }
            actors.words.assign(&mut thread.stack, &scratch.stack);
        }
        (thread.pc, thread.waited_at, thread.wake, thread.depth) =
            (run.next, run.at, wake, scratch.calls.len() as u8);
        Ok(())
    }

    fn finish(&mut self, run: &mut Run) -> Outcome {
        match self.state.actors.thread_mut(run.row, run.serial).map(|thread| thread.job) {
            Some(Job::EveryTick) => {
                let routine = &self.code.routines[run.routine];
                self.scratch.calls.clear();
                self.scratch.stack.clear();
                self.scratch.stack.resize(routine.locals.len(), 0);
                run.next = routine.code.start;
                return self.suspend(run, self.state.tick + 1);
            }
            Some(Job::Animation) => self.record(run.row, RawEvent::Ended(run.routine)),
            _ => {}
        }
        self.state.actors.stop_threads(run.row, |thread| thread.serial == run.serial);
        Ok(())
    }

    fn interpret(&mut self, run: &mut Run) -> Outcome<Halt> {
        let (code, now, watched) = (self.code, self.state.tick, self.report.ran.is_some());
        let Actor { kind, words: own_words, .. } = self.state.actors[run.row];
        let (own_type, ops) = (&code.types[kind], &code.ops[..]);
        loop {
            run.at = run.next;
            run.next += 1;
            run.steps += 1;
            if run.steps > run.allowance {
                return Err(ErrorKind::Runaway.because(format!(
                    "the script has run for {} steps without waiting",
                    run.allowance
                )));
            }
            if watched {
                self.note_step(run.row, run.serial, run.routine, run.at);
            }
            match ops[run.at as usize] {
                Op::Push(value) => self.push(value),
                Op::Pop => _ = self.pop(),
                Op::Duplicate => {
                    let value = self.pop();
                    self.scratch.stack.extend([value, value]);
                }
                Op::DuplicatePair => {
                    let [a, b] = self.pop_array();
                    self.scratch.stack.extend([a, b, a, b]);
                }
                // Most steps of most scripts read their own actor.
                Op::Load(Place::Own(field)) if let Some(offset) = own_type.offset(field) => {
                    self.push(self.state.actors.words[own_words][offset])
                }
                Op::Load(place) => self.load(run, place).map(|value| self.push(value))?,
                Op::Store(place) => self.store(run, place)?,
                Op::Negate => self.change(i32::wrapping_neg),
                Op::Not => self.change(|value| (value == 0).into()),
                Op::Truth => self.change(|value| (value != 0).into()),
                Op::Binary(operator) => {
                    let b = self.pop();
                    if let Some(a) = self.scratch.stack.last_mut() {
                        *a = operator.apply(*a, b).ok_or_else(division_by_zero)?;
                    }
                }
                Op::Formula(formula) => {
                    let first = self.scratch.stack.len() - formula.arity();
                    let value =
                        formula.apply(&self.scratch.stack[first..]).ok_or_else(division_by_zero)?;
                    self.scratch.stack.truncate(first);
                    self.push(value);
                }

                Op::Jump(to) => run.next = to,
                Op::JumpIf(to) => run.next = if self.pop() != 0 { to } else { run.next },
                Op::JumpUnless(to) => run.next = if self.pop() == 0 { to } else { run.next },
                Op::CountDown(local, to) => {
                    let left = &mut self.scratch.stack[run.base + usize::from(local)];
                    if *left > 0 {
                        (*left, run.next) = (*left - 1, to);
                    }
                }
                Op::Call { function, keep } => self.call(run, function, keep)?,
                Op::Return if !self.scratch.calls.is_empty() => self.leave(run),
                Op::Return | Op::End => return Ok(Halt::End),

                Op::Wait => {
                    if let ticks @ 1.. = self.pop() {
                        return Ok(Halt::Until(now + ticks as Tick));
                    }
                }
                Op::WaitFor(0) => {}
                Op::WaitFor(ticks) => return Ok(Halt::Until(now + Tick::from(ticks))),
                Op::WaitUntil(again) => {
                    if self.pop() == 0 {
                        run.next = again;
                        return Ok(Halt::Until(now + 1));
                    }
                }
                Op::Hold => {
                    run.next = run.at;
                    return Ok(Halt::Until(NEVER));
                }
                Op::Show(sprite) => self.show(run, sprite)?,
                Op::ShowFor(sprite, ticks) => {
                    self.show(run, sprite)?;
                    return Ok(Halt::Until(now + Tick::from(ticks)));
                }
                Op::ShowFrame(art) => {
                    let number = self.pop();
                    self.show(run, code.cell(art, number)?.sprite)?;
                }
                Op::ShowValue => {
                    let [art, number] = self.pop_array();
                    self.show(run, code.cell(code.art_of(art)?, number)?.sprite)?;
                }
                Op::Shift => {
                    let [x, y] = self.pop_array();
                    self.shown(run)?.shift = Point::new(x, y);
                }
                Op::Hide => *self.shown(run)? = Shown::default(),

                Op::Ask(query) => self.ask(run, query).map(|value| self.push(value))?,
                Op::Do(action) => {
                    if !self.perform(run, action)? {
                        return Ok(Halt::Gone);
                    }
                }
            }
        }
    }

    /// Tells whether the thread is still there afterwards.
    fn perform(&mut self, run: &mut Run, action: Action) -> Outcome<bool> {
        if let Action::Switch(_) | Action::Char = action {
            // These can move the running thread to another animation, so it is put away like any other.
            let operands = match action {
                Action::Switch(index) => {
                    1 + self.code.switches[index as usize]
                        .changes
                        .iter()
                        .filter(|change| change.to.is_none())
                        .count()
                }
                _ => 1,
            };
            let Scratch { stack, operands: kept, .. } = &mut *self.scratch;
            kept.clear();
            kept.extend(stack.drain(stack.len() - operands..));
            self.suspend(run, self.state.tick)?;
            self.scratch.stack.append(&mut self.scratch.operands);
            self.act(run, action)?;
            return Ok(self.resume(run));
        }
        self.act(run, action)?;
        if let Action::Spawn(_) = action {
            run.allowance += STEPS_PER_SPAWN;
            self.scratch.fuel += i64::from(STEPS_PER_SPAWN);
        }
        Ok(self.state.actors.thread_mut(run.row, run.serial).is_some())
    }

    fn call(&mut self, run: &mut Run, function: Id, keep: bool) -> Outcome {
        if let Some(answer) = self.externs.get(function) {
            let stack = &mut self.scratch.stack;
            let first = stack.len() - usize::from(self.code.routines[function].parameters);
            let caller = Caller { code: self.code, state: self.state, owner: run.row };
            let result = answer(&stack[first..], caller);
            stack.truncate(first);
            stack.extend(keep.then_some(result));
            return Ok(());
        }
        if self.scratch.calls.len() == usize::from(limits::CALL_DEPTH) {
            return Err(ErrorKind::Recursion.because(format!(
                "functions call one another past the limit of {} deep",
                limits::CALL_DEPTH
            )));
        }
        let function = &self.code.routines[function];
        run.base = self.scratch.stack.len() - usize::from(function.parameters);
        self.scratch.stack.resize(run.base + function.locals.len(), 0);
        self.scratch.calls.push(Call { back: run.next, base: run.base as u32 });
        run.next = function.code.start;
        Ok(())
    }

    fn leave(&mut self, run: &mut Run) {
        let result = self.pop();
        self.scratch.stack.truncate(run.base);
        run.next = self.scratch.calls.pop().map_or(run.next, |call| call.back);
        run.base = self.base();
        if let Op::Call { keep: true, .. } = self.code.ops[run.next as usize - 1] {
            self.push(result);
        }
    }

    fn base(&self) -> usize {
        self.scratch.calls.last().map_or(0, |call| call.base as usize)
    }

    fn show(&mut self, run: &Run, sprite: u32) -> Outcome {
        *self.shown(run)? = Shown::of(sprite);
        if self.code.has_frame_events {
            for &name in &self.code.sprites[sprite as usize].events {
                self.record(run.row, RawEvent::Emit(name, 0));
            }
        }
        Ok(())
    }

    /// The sprite that the running script's `show` sets.
    fn shown(&mut self, run: &Run) -> Outcome<&mut Shown> {
        let actors = &mut self.state.actors;
        let actor = &mut actors.rows[run.row];
        match actors.threads[actor.threads].iter_mut().find(|thread| thread.serial == run.serial) {
            Some(Thread { job: Job::Animation, shown, .. }) => Ok(shown),
            _ if actor.role == Role::Status => Ok(&mut actor.shown),
            _ => {
                Err(ErrorKind::NotAllowed
                    .because("only an animation or a status object has a sprite"))
            }
        }
    }
}
