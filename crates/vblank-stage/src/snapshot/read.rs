//! A stored snapshot to a state. Nothing in it is trusted, and the script may have changed since.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};

use vblank_core::Point;

use super::format::{Actor, Additions, Effect, Event, Frame, Layer, Saved, Script, Sprite};
use crate::{
    error::{Error, ErrorKind, Outcome},
    limits,
    program::{
        Compiled, RoutineKind,
        op::{Mount, Op, Pc},
        table::{Id, Table},
        types::{SCENE_TYPE, Trigger},
    },
    runtime::{
        actors::{ActorId, ActorIndex, SCENE},
        casts::Cast,
        contacts::{Collision, CollisionKind, Contact},
        events::RawEvent,
        state::State,
        thread::{Call, NEVER, Shown, Thread, Tick, Transforming},
    },
};

const LAST_TICK: Tick = 1 << 62;

fn damaged(what: &str) -> Error {
    ErrorKind::Snapshot.because(format!("the snapshot is damaged: {what}"))
}

fn at_most(count: usize, limit: usize, what: &str) -> Outcome {
    if count <= limit { Ok(()) } else { Err(Error::too_many(limit, what)) }
}

impl Saved {
    /// Also gives a sentence for each thing that has no place in `code`.
    pub(crate) fn to_state(&self, code: &Compiled) -> Outcome<(State, Vec<String>)> {
        if self.ticks > LAST_TICK {
            return Err(damaged("its clock is impossibly late"));
        }
        let ids = self.actors.iter().map(|actor| actor.id);
        if !ids.clone().is_sorted_by(|a, b| a < b)
            || self.newest < ActorId::SCENE
            || ids.clone().any(|id| id <= ActorId::SCENE || id > self.newest)
        {
            return Err(damaged("its actors are not numbered in order"));
        }
        at_most(self.actors.len(), limits::ACTORS, "actors")?;
        at_most(self.effects.len(), limits::CASTS, "effects")?;
        at_most(
            self.actors.iter().filter(|actor| actor.line.is_some()).count(),
            limits::LINES,
            "lines",
        )?;

        let state =
            State { tick: self.ticks, random: self.random, pads: self.pads, ..State::new(code) };
        let layers = self.additions.iter().flat_map(|additions| &additions.layers);
        let layers = layers.map(|(actor, place, layer)| ((*actor, *place), layer)).collect();
        let mut reader = Reader { code, state, layers, losses: BTreeSet::new() };
        self.globals.iter().for_each(|(name, values)| reader.global(name, values));
        reader.scripts(SCENE, &self.scripts)?;
        self.actors.iter().try_for_each(|actor| reader.actor(actor))?;
        self.effects.iter().for_each(|effect| reader.effect(effect));

        reader.state.actors.newest = self.newest.0;
        reader.collisions(self);
        self.additions.iter().for_each(|additions| reader.additions(additions));

        let Reader { mut state, losses, .. } = reader;
        state.contacts.sort();
        (state.lines.walker, state.lines.cast) = (self.walker, self.cast.clone());
        state.actors.compact();
        Ok((state, losses.into_iter().collect()))
    }
}

struct Reader<'a> {
    code: &'a Compiled,
    state: State,
    losses: BTreeSet<String>,
    layers: BTreeMap<(ActorId, u32), &'a Layer>,
}

impl Reader<'_> {
    /// Notes the loss if nothing was found.
    fn found<T>(&mut self, found: Option<T>, what: &str, name: &str) -> Option<T> {
        self.losses.extend(found.is_none().then(|| format!("the {what} `{name}` is gone")));
        found
    }

    fn find<T>(&mut self, table: &Table<T>, what: &str, name: &str) -> Option<Id> {
        self.found(table.id(name), what, name)
    }

    fn global(&mut self, name: &str, values: &[i32]) {
        let global = self.code.globals.get(name).filter(|global| !global.constant);
        let Some(global) = self.found(global, "global variable", name) else { return };
        let words = &mut self.state.globals[global.words()];
        self.losses.extend(
            (values.len() > words.len()).then(|| format!("the array `{name}` has become shorter")),
        );
        words.iter_mut().zip(values).for_each(|(word, value)| *word = *value);
    }

    fn field(&mut self, row: ActorIndex, name: &str, is_slot: bool) -> Option<Id> {
        let (code, kind) = (self.code, self.state.actors[row].kind);
        let field = code.fields.id(name).filter(|&field| {
            code.is_slot(field) == is_slot && code.types[kind].offset(field).is_some()
        });
        self.found(field, if is_slot { "slot" } else { "variable" }, name)
    }

    fn actor(&mut self, actor: &Actor) -> Outcome {
        let code = self.code;
        let Some(kind) = self.found(
            code.types.id(&actor.kind).filter(|&kind| kind != SCENE_TYPE),
            "type",
            &actor.kind,
        ) else {
            return Ok(());
        };
        let row = self.state.actors.insert(code, kind, actor.id);
        for (name, &value) in &actor.variables {
            self.field(row, name, false)
                .map_or(Ok(()), |field| self.state.actors.set(code, row, field, value))?;
        }
        for (name, animation) in &actor.slots {
            if let (Some(slot), Some(routine)) = (
                self.field(row, name, true),
                self.found(code.animation(animation), "animation", animation),
            ) {
                self.state.actors.set(code, row, slot, routine.into())?;
            }
        }
        self.state.actors.rows[row].shown = self.shown(actor.sprite.as_ref());
        self.state.lines.owned.extend(actor.line.map(|line| (actor.id, line)));
        self.scripts(row, &actor.scripts)
    }

    fn collisions(&mut self, saved: &Saved) {
        let State { actors, collisions, contacts, .. } = &mut self.state;
        for (index, stored) in saved.collisions.iter().enumerate() {
            let (actor, other, kind, began) =
                (stored.actor, stored.other, stored.kind, stored.began);
            let details =
                saved.additions.as_ref().and_then(|additions| additions.contacts.get(index));
            let (point, attack_box, hurt_box) = details.copied().unwrap_or((Point::ZERO, 0, 0));
            collisions.push(Collision { actor, other, kind, began, point, attack_box, hurt_box });
            if kind == CollisionKind::Touch {
                contacts.sorted.push(Contact { actor, attack: None, other });
            } else if let (None, Some(row)) = (&saved.additions, actors.living(actor)) {
                // Version 1 does not tell which layer has hit, so none of them hits again.
                contacts.sorted.extend(actors.layers(row).map(|layer| Contact {
                    actor,
                    attack: Some(layer.serial),
                    other,
                }));
            }
        }
    }

    fn additions(&mut self, additions: &Additions) {
        self.state.axes = additions.axes.unwrap_or_default();
        let (code, actors) = (self.code, &mut self.state.actors);
        for &(actor, turns) in &additions.frozen {
            actors.living(actor).into_iter().for_each(|row| actors.freeze(row, turns));
        }
        for (actor, event) in &additions.events {
            let event = match event {
                Event::Sound(name) => self.find(&code.texts, "sound", name).map(RawEvent::Sound),
                Event::Emit(name, value) => {
                    self.find(&code.texts, "event", name).map(|name| RawEvent::Emit(name, *value))
                }
                Event::Spawn(name) => self.find(&code.types, "type", name).map(RawEvent::Spawned),
                Event::Destroy(name) => {
                    self.find(&code.types, "type", name).map(RawEvent::Destroyed)
                }
                Event::End(name) => self.find(&code.routines, "script", name).map(RawEvent::Ended),
                Event::Char(name) => {
                    self.find(&code.characters, "character", name).map(RawEvent::Bound)
                }
                Event::Cast(name) => self.find(&code.effects, "effect", name).map(RawEvent::Cast),
            };
            self.state.pending_events.extend(event.map(|event| (*actor, event)));
        }
    }

    fn layer(&mut self, row: ActorIndex, thread: &mut Thread, layer: &Layer) {
        thread.mount.hotspot =
            layer.hotspot.as_ref().and_then(|name| self.find(&self.code.hotspots, "hotspot", name));
        thread.mount.angle = layer.angle.as_ref().and_then(|name| self.field(row, name, false));
        (thread.mount.behind, thread.strikes) =
            (layer.behind, layer.strikes && self.code.has_strikes);
        thread
            .transform
            .iter_mut()
            .for_each(|transform| transform.with_boxes = layer.transforms_boxes);
        let (actor, attack) = (self.state.actors[row].id, Some(thread.serial));
        self.state.contacts.sorted.extend(layer.victims.iter().map(|&other| Contact {
            actor,
            attack,
            other,
        }));
    }

    fn effect(&mut self, Effect { name, aim, age }: &Effect) {
        let Some(effect) = self.find(&self.code.effects, "effect", name) else { return };
        let mut cast = Cast::new(self.code, effect, *aim);
        let reaches_age =
            (0..*age).all(|_| !cast.player.has_ended() && cast.advance(self.code).is_ok());
        self.state.casts.extend(reaches_age.then_some(cast));
        self.losses
            .extend((!reaches_age).then(|| format!("the effect `{name}` is now over sooner")));
    }

    fn shown(&mut self, sprite: Option<&Sprite>) -> Shown {
        let Some(Sprite { art, frame, at }) = sprite else { return Shown::default() };
        let cell = self.code.art.get(art).and_then(|cells| cells.get(*frame as usize));
        self.found(cell, "frame of", art)
            .map_or(Shown::default(), |cell| Shown { sprite: Some(cell.sprite), shift: *at })
    }

    fn scripts(&mut self, row: ActorIndex, scripts: &[Script]) -> Outcome {
        at_most(
            scripts.len(),
            limits::LAYERS + limits::SCRIPTS,
            "animations and scripts on one owner",
        )?;
        at_most(self.state.actors.words.in_use(), 2 * limits::WORDS, "variables in all")?;
        for (place, script) in (0..).zip(scripts) {
            at_most(script.calls.len(), usize::from(limits::CALL_DEPTH) + 1, "calls")?;
            let first = script.calls.first().ok_or_else(|| damaged("a script runs nothing"))?;
            if let Some((thread, stack)) = self.script(row, script, first) {
                let mut thread = self.state.actors.prepare(row, thread, stack.into_iter());
                if let Some(&layer) = self
                    .layers
                    .get(&(self.state.actors[row].id, place))
                    .filter(|_| thread.is_layer())
                {
                    self.layer(row, &mut thread, layer);
                }
                self.state.actors.append(row, thread);
            }
        }
        Ok(())
    }

    fn script(
        &mut self,
        row: ActorIndex,
        script: &Script,
        first: &Frame,
    ) -> Option<(Thread, Vec<i32>)> {
        let code = self.code;
        let slot = script.slot.as_ref().and_then(|slot| self.field(row, slot, true));
        let named = code.routines.id(&first.routine).filter(|&routine| self.can_run(row, routine));
        let listed = slot
            .and_then(|slot| self.state.actors.get(code, row, slot).ok())
            .map(|routine| routine as Id);
        let routine = self.found(listed.or(named), "script", &first.routine)?;
        let mut thread = Thread {
            slot,
            shown: self.shown(script.sprite.as_ref()),
            mount: Mount {
                offset: script.offset.as_ref().and_then(|[x, y]| {
                    Some([self.field(row, x, false)?, self.field(row, y, false)?])
                }),
                ..Mount::default()
            },
            transform: script.transform.as_ref().and_then(|(name, channel)| {
                Some(Transforming {
                    affine: self.find(&code.affines, "affine animation", name)?,
                    channel: *channel,
                    with_boxes: false,
                })
            }),
            ..Thread::new(code, routine)
        };
        // Only an animation has a sprite, whatever a damaged snapshot says.
        thread.shown = if thread.is_layer() { thread.shown } else { Shown::default() };
        if let Some((pc, stack)) = self.place(&script.calls).filter(|_| named == Some(routine)) {
            (thread.pc, thread.waited_at, thread.depth) = (pc, pc, script.calls.len() as u8 - 1);
            thread.wake = script.wait.map_or(NEVER, |wait| self.state.tick + Tick::from(wait));
            return Some((thread, stack));
        }
        // A second `main` would spawn everything twice.
        let is_main = code.routines[routine].kind == RoutineKind::Main;
        self.losses.insert(format!(
            "`{}` has changed, and {}",
            first.routine,
            if is_main { "is stopped" } else { "starts again" }
        ));
        (!is_main).then(|| (thread, self.locals(routine, first).collect()))
    }

    fn can_run(&self, row: ActorIndex, routine: Id) -> bool {
        match self.code.routines[routine].kind {
            RoutineKind::Animation => row != SCENE,
            RoutineKind::Function => true,
            RoutineKind::Main => row == SCENE,
            RoutineKind::Handler(_, Trigger::Destroy) => false,
            RoutineKind::Handler(kind, _) => kind == self.state.actors[row].kind,
        }
    }

    /// The next step and the stack, if each frame's place is still there.
    fn place(&self, frames: &[Frame]) -> Option<(Pc, Vec<i32>)> {
        let code = self.code;
        let (mut stack, mut calls, mut latest) = (Vec::new(), Vec::new(), None::<Pc>);
        for frame in frames {
            let routine = code
                .routines
                .id(&frame.routine)
                .filter(|&routine| code.routines[routine].shape == frame.shape)?;
            if let Some(back) = latest {
                let follows_call =
                    matches!(code.ops[back.checked_sub(1)? as usize], Op::Call { keep: false, .. });
                (follows_call && code.routines[routine].kind == RoutineKind::Function)
                    .then_some(())?;
                calls.extend(Call { back, base: stack.len() as u32 }.to_words());
            }
            latest = Some(code.commands_of(routine).get(frame.command? as usize)?.pc);
            stack.extend(self.locals(routine, frame));
        }
        stack.append(&mut calls);
        Some((latest?, stack))
    }

    fn locals(&self, routine: Id, frame: &Frame) -> impl Iterator<Item = i32> {
        self.code.routines[routine]
            .locals
            .iter()
            .map(|name| frame.locals.get(name).copied().unwrap_or(0))
    }
}
