//! Starting, stopping and switching an actor's animations.

use super::{
    Engine,
    roster::{Alarm, Seat},
    thread::{Look, NEVER, Thread},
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
    pub(super) fn resolve(&self, seat: Seat, animation: Animation) -> Outcome<Id> {
        match animation {
            Animation::Named(routine) => Ok(routine),
            Animation::Slot(slot) => {
                self.state.roster.get(self.code, seat, slot).map(|routine| routine as Id)
            }
        }
    }

    pub(crate) fn start(&mut self, seat: Seat, start: Start) -> Outcome {
        let (routine, roster) = (self.resolve(seat, start.animation)?, &mut self.state.roster);
        start
            .offset
            .iter()
            .flatten()
            .try_for_each(|&field| roster.offset(self.code, seat, field).map(drop))?;
        let slot = if let Animation::Slot(slot) = start.animation { Some(slot) } else { None };
        roster.stop_threads(seat, |thread| {
            thread.is_layer() && if thread.routine == routine { start.restart } else { start.alone }
        });
        if let Some(running) =
            roster.threads_mut(seat).iter_mut().find(|thread| thread.routine == routine)
        {
            (running.slot, running.offset) = (slot, start.offset);
            return Ok(());
        }
        if roster.layers(seat).count() >= limits::LAYERS {
            return Err(Error::too_many(limits::LAYERS, "animations on one actor"));
        }
        self.launch(
            seat,
            Thread { slot, offset: start.offset, ..Thread::new(self.code, routine) },
            &[],
        )
    }

    pub(crate) fn stop(&mut self, seat: Seat, animation: Animation) -> Outcome {
        let routine = self.resolve(seat, animation)?;
        self.state.roster.stop_threads(seat, |thread| thread.routine == routine);
        Ok(())
    }

    pub(crate) fn switch(&mut self, seat: Seat, slot: Id, animation: Id, smooth: bool) -> Outcome {
        let code = self.code;
        self.state.roster.set(code, seat, slot, animation.into())?;
        for index in 0..self.state.roster[seat].threads.len() {
            let old = self.state.roster.threads_of(seat)[index];
            if old.slot != Some(slot) || old.routine == animation {
                continue;
            }
            let new =
                if smooth && code.routines[old.routine].lines_up_with(&code.routines[animation]) {
                    self.carry_over(old, animation)
                } else {
                    self.state.roster.words.release(old.stack);
                    let new = Thread {
                        slot: old.slot,
                        offset: old.offset,
                        transform: old.transform,
                        ..Thread::new(code, animation)
                    };
                    self.schedule(seat, new, &[])
                };
            self.state.roster.threads_mut(seat)[index] = new;
            self.state.roster.alarms[seat] = Alarm::NOW;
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
            let stack = &mut self.state.roster.words[old.stack];
            let back = &mut stack[stack.len() - 2 * usize::from(old.depth)];
            *back = twin(back.cast_unsigned()).cast_signed();
        }
        let mut new =
            Thread { routine: animation, pc: twin(old.pc), waited_at: twin(old.waited_at), ..old };
        if (new.wake, new.depth) == (NEVER, 0)
            && let Some(sprite) = frame_before(code, &new)
        {
            // A held animation has no next frame to bring the new picture.
            new.look = Look { sprite: old.look.sprite.and(Some(sprite)), ..old.look };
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
