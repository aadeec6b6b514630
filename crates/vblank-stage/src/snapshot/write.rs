//! A state to its stored form.

use alloc::{string::String, vec::Vec};
use core::iter;

use super::format::{
    Actor, Additions, Collision, Effect, Event, Frame, Layer, Saved, Script, Sprite, Version,
};
use crate::{
    input::Axes,
    program::{Compiled, table::Id},
    runtime::{
        actors::{ActorId, ActorIndex, SCENE},
        events::RawEvent,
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
            version: Version::LATEST,
            additions: Some(writer.additions()),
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
            collisions: state
                .collisions
                .iter()
                .map(|own| Collision {
                    actor: own.actor,
                    other: own.other,
                    kind: own.kind,
                    began: own.began,
                })
                .collect(),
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

    fn additions(&self) -> Additions {
        let (state, actors) = (self.state, &self.state.actors);
        let frozen = actors.owners().map(|row| (actors[row].id, actors[row].frozen));
        let layers = actors.owners().flat_map(|row| {
            let threads = (0..).zip(actors.threads_of(row));
            threads.map(move |(place, thread)| {
                (actors[row].id, place, self.layer(actors[row].id, thread))
            })
        });
        let events = state
            .pending_events
            .iter()
            .filter_map(|&(actor, event)| Some((actor, self.event(event)?)));
        Additions {
            axes: Some(state.axes).filter(|&axes| axes != Axes::default()),
            frozen: frozen.filter(|&(_, turns)| turns > 0).collect(),
            layers: layers.filter(|(.., layer)| *layer != Layer::default()).collect(),
            contacts: state
                .collisions
                .iter()
                .map(|own| (own.point, own.attack_box, own.hurt_box))
                .collect(),
            events: events.collect(),
        }
    }

    fn layer(&self, actor: ActorId, thread: &Thread) -> Layer {
        Layer {
            hotspot: thread.mount.hotspot.map(|name| self.code.hotspots.name(name).into()),
            angle: thread.mount.angle.map(|field| self.field(field)),
            behind: thread.mount.behind,
            transforms_boxes: thread.transform.is_some_and(|transform| transform.with_boxes),
            strikes: thread.strikes,
            victims: self.state.contacts.victims(actor, thread.serial).collect(),
        }
    }

    fn event(&self, event: RawEvent) -> Option<Event> {
        let code = self.code;
        Some(match event {
            RawEvent::Sound(name) => Event::Sound(code.texts.name(name).into()),
            RawEvent::Emit(name, value) => Event::Emit(code.texts.name(name).into(), value),
            RawEvent::Spawned(kind) => Event::Spawn(code.types.name(kind).into()),
            RawEvent::Destroyed(kind) => Event::Destroy(code.types.name(kind).into()),
            RawEvent::Ended(routine) => Event::End(code.routines.name(routine).into()),
            RawEvent::Bound(character) => Event::Char(code.characters.name(character).into()),
            RawEvent::Cast(effect) => Event::Cast(code.effects.name(effect).into()),
            // These happen only within a tick.
            RawEvent::Line(_) | RawEvent::EffectSound(..) => return None,
        })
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
            offset: thread.mount.offset.map(|fields| fields.map(|field| self.field(field))),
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
