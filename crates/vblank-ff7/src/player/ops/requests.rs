//! Starting and ending scripts.

use super::{Flow, OpContext};
use crate::player::actor::{Hold, MAIN_PRIORITY};
use crate::player::{Event, Fault, FaultKind, Hazard, Task};

/// How long a request keeps its sender waiting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RequestWait {
    None,
    UntilAccepted,
    UntilEnded,
}

impl OpContext<'_> {
    pub(super) fn ret(&mut self) -> Result<Flow, Fault> {
        if self.actor().priority == MAIN_PRIORITY {
            return Ok(Flow::Yield);
        }
        let (entity, slot) = (self.entity, self.actor().task.slot);
        self.events.push(Event::Ended { entity, slot });
        let resumed = self.actor().resume().ok_or(self.fault(FaultKind::NothingToResume))?;
        if resumed.fresh {
            let priority = self.actor().priority;
            self.events.push(Event::Started { entity, slot: resumed.slot, priority });
        }
        Ok(Flow::Continue)
    }

    pub(super) fn retto(&mut self) -> Flow {
        let [slot, priority] = self.operands().map(|n| n as u8);
        let (entity, offset) =
            (self.entity, self.field.script.slot_offset(self.entity, slot).unwrap_or_default());
        let actor = self.actor();
        let abandoned = actor.task.slot;
        while actor.priority + 1 < priority {
            actor.step_down();
        }
        (actor.task, actor.priority) = (Task { slot, offset, fresh: false }, priority);
        self.events.extend([
            Event::Ended { entity, slot: abandoned },
            Event::Started { entity, slot, priority },
        ]);
        Flow::Continue
    }

    pub(super) fn request_entity(&mut self, wait: RequestWait) -> Flow {
        let target = self.get(0) as u8;
        self.request(target, wait)
    }

    pub(super) fn request_member(&mut self, wait: RequestWait) -> Flow {
        let place = self.get(0);
        match self.player.party_entity(place) {
            Some(target) => self.request(target, wait),
            None => self.next(),
        }
    }

    fn request(&mut self, entity: u8, wait: RequestWait) -> Flow {
        let [_, slot, priority] = self.operands().map(|n| n as u8);
        let Some(offset) = self.field.script.slot_offset(entity, slot) else {
            // 255 is the game's own "nobody".
            if entity != u8::MAX {
                self.hazard(Hazard::NoSuchEntity(entity));
            }
            return self.next();
        };
        let (by, level) = (self.entity, usize::from(priority));
        let target = &mut self.player.actors[usize::from(entity)];
        if let Some(hold) =
            target.holds[level].filter(|hold| wait == RequestWait::UntilEnded && hold.by == by)
        {
            if !hold.done {
                return Flow::Yield;
            }
            target.holds[level] = None;
            return self.next();
        }

        if target.yields_to(priority) {
            self.player.preempt(entity, slot, offset, priority);
            self.events.push(Event::Started { entity, slot, priority });
        } else if target.priority < priority && target.parked[level].is_none() {
            target.parked[level] = Some(Task { slot, offset, fresh: true });
        } else if target.priority <= priority && wait == RequestWait::None {
            self.events.push(Event::RequestDropped { by, entity, slot, priority });
        } else {
            // In `FieldEventRequest`, even a plain REQ tries again while a REQEW holds the priority.
            return Flow::Yield;
        }

        if wait != RequestWait::UntilEnded {
            return self.next();
        }
        self.player.actors[usize::from(entity)].holds[level] = Some(Hold { by, done: false });
        Flow::Yield
    }
}
