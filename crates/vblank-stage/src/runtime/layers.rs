//! Starting, stopping and switching an actor's animations.

use super::{
    Engine,
    actors::{ActorIndex, Wakeup},
    thread::{NEVER, Shown, Thread},
};
use crate::{
    error::{Error, Outcome},
    limits,
    program::{
        Compiled,
        op::{Animation, Op, Pc, Start},
        table::Id,
    },
};

impl Engine<'_> {
    /// Takes the operand of [`Animation::Value`] from the stack.
    pub(super) fn resolve(&mut self, row: ActorIndex, animation: Animation) -> Outcome<Id> {
        match animation {
            Animation::Named(routine) => Ok(routine),
            Animation::Value => self.code.animation_of(self.pop()),
            Animation::Slot(slot) => {
                self.state.actors.get(self.code, row, slot).map(|routine| routine as Id)
            }
        }
    }

    pub(crate) fn start(&mut self, row: ActorIndex, start: Start) -> Outcome {
        let (routine, actors) = (self.resolve(row, start.animation)?, &mut self.state.actors);
        let mount = start.mount;
        let mut fields = mount.offset.into_iter().flatten().chain(mount.angle);
        fields.try_for_each(|field| actors.offset(self.code, row, field).map(drop))?;
        let slot = if let Animation::Slot(slot) = start.animation { Some(slot) } else { None };
        let namesakes = || actors.layers(row).filter(|layer| layer.routine == routine);
        let in_place = namesakes().find(|layer| layer.mount.is_same_place(mount));
        // `play` leaves one layer, so it moves the animation if that runs elsewhere.
        let running =
            in_place.or(namesakes().next().filter(|_| start.alone)).map(|layer| layer.serial);
        actors.stop_threads(row, |thread| {
            thread.is_layer()
                && if Some(thread.serial) == running { start.restart } else { start.alone }
        });
        if let Some(running) = running.and_then(|serial| actors.thread_mut(row, serial)) {
            (running.slot, running.mount) = (slot, mount);
            return Ok(());
        }
        if actors.layers(row).count() >= limits::LAYERS {
            return Err(Error::too_many(limits::LAYERS, "animations on one actor"));
        }
        self.launch(row, Thread { slot, mount, ..Thread::new(self.code, routine) }, &[])
    }

    pub(crate) fn stop(&mut self, row: ActorIndex, animation: Animation) -> Outcome {
        let routine = self.resolve(row, animation)?;
        self.state.actors.stop_threads(row, |thread| thread.routine == routine);
        Ok(())
    }

    pub(crate) fn switch(
        &mut self,
        row: ActorIndex,
        slot: Id,
        animation: Id,
        smooth: bool,
    ) -> Outcome {
        let code = self.code;
        self.state.actors.set(code, row, slot, animation.into())?;
        for index in 0..self.state.actors[row].threads.len() {
            let old = self.state.actors.threads_of(row)[index];
            if old.slot != Some(slot) || old.routine == animation {
                continue;
            }
            let (from, to) = (&code.routines[old.routine], &code.routines[animation]);
            let new = if smooth && from.lines_up_with(to) {
                self.carry_over(old, animation)
            } else if smooth && from.is_plain_loop && to.is_plain_loop {
                wrap_into(code, old, animation)
            } else {
                self.state.actors.words.release(old.stack);
                let new = Thread {
                    slot: old.slot,
                    mount: old.mount,
                    transform: old.transform,
                    ..Thread::new(code, animation)
                };
                self.schedule(row, new, &[])
            };
            self.state.actors.threads_mut(row)[index] = new;
            self.state.actors.wakeups[row] = Wakeup::NOW;
        }
        Ok(())
    }

    /// The thread at the same command of another animation, with its timer and its local variables.
    fn carry_over(&mut self, old: Thread, animation: Id) -> Thread {
        let code = self.code;
        let twin = |pc: Pc| match code.position(pc) {
            (routine, command) if routine == old.routine => code.commands_of(animation)[command].pc,
            _ => pc,
        };
        if old.depth > 0 {
            let stack = &mut self.state.actors.words[old.stack];
            let back = &mut stack[stack.len() - 2 * usize::from(old.depth)];
            *back = twin(back.cast_unsigned()).cast_signed();
        }
        let mut new =
            Thread { routine: animation, pc: twin(old.pc), waited_at: twin(old.waited_at), ..old };
        if (new.wake, new.depth) == (NEVER, 0)
            && let Some(sprite) = frame_before(code, &new)
        {
            // A held animation has no next frame to bring the new picture.
            new.shown = Shown { sprite: old.shown.sprite.and(Some(sprite)), ..old.shown };
        }
        new
    }
}

/// The thread in a plain loop of another length, where the number of its next frame wraps round.
fn wrap_into(code: &Compiled, old: Thread, animation: Id) -> Thread {
    // The frames are followed by the loop's jump and by an end that is never reached.
    let frames = |routine| code.commands_of(routine).len() - 2;
    let (count, commands) = (frames(animation), code.commands_of(animation));
    let next = code.position(old.pc).1 % frames(old.routine) % count;
    Thread {
        routine: animation,
        pc: commands[next].pc,
        waited_at: commands[(next + count - 1) % count].pc,
        ..old
    }
}

fn frame_before(code: &Compiled, thread: &Thread) -> Option<u32> {
    let earlier = &code.ops[code.routines[thread.routine].code.start as usize..thread.pc as usize];
    match *earlier.iter().rfind(|op| op.shows())? {
        Op::Show(sprite) | Op::ShowFor(sprite, _) => Some(sprite),
        _ => None,
    }
}
