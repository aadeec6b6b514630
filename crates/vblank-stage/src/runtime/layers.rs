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
    pub(super) fn resolve(&self, row: ActorIndex, animation: Animation) -> Outcome<Id> {
        match animation {
            Animation::Named(routine) => Ok(routine),
            Animation::Slot(slot) => {
                self.state.actors.get(self.code, row, slot).map(|routine| routine as Id)
            }
        }
    }

    pub(crate) fn start(&mut self, row: ActorIndex, start: Start) -> Outcome {
        let (routine, actors) = (self.resolve(row, start.animation)?, &mut self.state.actors);
        start
            .offset
            .iter()
            .flatten()
            .try_for_each(|&field| actors.offset(self.code, row, field).map(drop))?;
        let slot = if let Animation::Slot(slot) = start.animation { Some(slot) } else { None };
        actors.stop_threads(row, |thread| {
            thread.is_layer() && if thread.routine == routine { start.restart } else { start.alone }
        });
        if let Some(running) =
            actors.threads_mut(row).iter_mut().find(|thread| thread.routine == routine)
        {
            (running.slot, running.offset) = (slot, start.offset);
            return Ok(());
        }
        if actors.layers(row).count() >= limits::LAYERS {
            return Err(Error::too_many(limits::LAYERS, "animations on one actor"));
        }
        self.launch(
            row,
            Thread { slot, offset: start.offset, ..Thread::new(self.code, routine) },
            &[],
        )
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
            let new =
                if smooth && code.routines[old.routine].lines_up_with(&code.routines[animation]) {
                    self.carry_over(old, animation)
                } else {
                    self.state.actors.words.release(old.stack);
                    let new = Thread {
                        slot: old.slot,
                        offset: old.offset,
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

fn frame_before(code: &Compiled, thread: &Thread) -> Option<u32> {
    let earlier = &code.ops[code.routines[thread.routine].code.start as usize..thread.pc as usize];
    match *earlier.iter().rfind(|op| op.shows())? {
        Op::Show(sprite) | Op::ShowFor(sprite, _) => Some(sprite),
        _ => None,
    }
}
