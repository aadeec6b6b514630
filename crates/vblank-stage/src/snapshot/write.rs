//! A state to its stored form.

use alloc::{string::String, vec::Vec};
use core::iter;

use super::format::{Actor, Effect, Frame, Saved, Script, Sprite, Version};
use crate::{
    program::{Compiled, table::Id},
    runtime::{
        actors::{ActorId, ActorIndex, SCENE},
        state::State,
        thread::{Call, Shown, Thread},
    },
};

impl Saved {
    pub(crate) fn of(code: &Compiled, state: &State) -> Self {
        let writer = Writer { code, state };
        let changed = code.globals.iter().filter(|(_, global)| {
            state.globals[global.words()] != code.initial_globals[global.words()]
        });
        Self {
            version: Version,
            ticks: state.tick,
            random: state.random,
            pads: state.pads,
            globals: changed
                .map(|(id, global)| {
                    (code.globals.name(id).into(), state.globals[global.words()].into())
                })
                .collect(),
            scripts: writer.scripts(SCENE),
            newest: ActorId(state.actors.newest),
            actors: state.actors.owners().skip(1).map(|row| writer.actor(row)).collect(),
            collisions: state.collisions.clone(),
            walker: state.lines.walker,
            cast: state.lines.cast.clone(),
            effects: state
                .casts
                .iter()
                .map(|cast| Effect {
                    name: code.effects.name(cast.effect).into(),
                    aim: cast.aim,
                    age: cast.age,
                })
                .collect(),
        }
    }
}

struct Writer<'a> {
    code: &'a Compiled,
    state: &'a State,
}

impl Writer<'_> {
    fn actor(&self, row: ActorIndex) -> Actor {
        let (code, actors) = (self.code, &self.state.actors);
        let actor = &actors[row];
        let words = code.types[actor.kind].words.iter().zip(actors.words_of(row));
        let changed = words
            .filter(|((_, first), value)| first != *value)
            .map(|(&(field, _), &value)| (field, value));
        let (slots, variables): (Vec<_>, Vec<_>) =
            changed.partition(|&(field, _)| code.is_slot(field));
        Actor {
            id: actor.id,
            kind: code.types.name(actor.kind).into(),
            variables: variables
                .into_iter()
                .map(|(field, value)| (self.field(field), value))
                .collect(),
            slots: slots
                .into_iter()
                .map(|(field, routine)| {
                    (self.field(field), code.routines.name(routine as Id).into())
                })
                .collect(),
            sprite: self.sprite(actor.shown),
            scripts: self.scripts(row),
            line: self.state.lines.of(actor.id).copied(),
        }
    }

    fn field(&self, field: Id) -> String {
        self.code.fields.name(field).into()
    }

    fn sprite(&self, shown: Shown) -> Option<Sprite> {
        let (art, frame) = self.code.sprite_name(shown.sprite?);
        Some(Sprite { art: art.into(), frame, at: shown.shift })
    }

    fn scripts(&self, row: ActorIndex) -> Vec<Script> {
        let script = |thread: &Thread| Script {
            calls: self.frames(thread),
            wait: thread.wait(self.state.tick),
            sprite: self.sprite(thread.shown),
            slot: thread.slot.map(|slot| self.field(slot)),
            offset: thread.offset.map(|fields| fields.map(|field| self.field(field))),
            transform: thread.transform.map(|transform| {
                (self.code.affines.name(transform.affine).into(), transform.channel)
            }),
        };
        self.state.actors.threads_of(row).iter().map(script).collect()
    }

    fn frames(&self, thread: &Thread) -> Vec<Frame> {
        let (locals, calls) = thread.unpack(&self.state.actors.words[thread.stack]);
        let calls: Vec<Call> = calls.collect();
        let places = calls.iter().map(|call| call.back).chain([thread.pc]);
        let bases = iter::once(0).chain(calls.iter().map(|call| call.base as usize));
        let frame = |(pc, base): (_, usize)| {
            let (id, command) = self.code.position(pc);
            let routine = &self.code.routines[id];
            Frame {
                routine: self.code.routines.name(id).into(),
                shape: routine.shape,
                command: Some(command as u32),
                locals: routine
                    .locals
                    .iter()
                    .cloned()
                    .zip(locals[base..].iter().copied())
                    .collect(),
            }
        };
        places.zip(bases).map(frame).collect()
    }
}
