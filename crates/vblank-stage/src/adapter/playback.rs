//! One run of a stage.

use alloc::{
    borrow::ToOwned,
    boxed::Box,
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};

use serde_json::Value;
use vblank_core::{Diagnostic, Point, Rect, Scene};
use vblank_system::{Edit, Error, Event, Handle, Input, Lane, Playback, Result};

use super::{
    handles::draggables,
    script::{StageScript, Subject},
    setup::{StageSetup, buttons},
    trace,
};
use crate::{ActorId, CollisionKind, EventKind, Stage};

/// The variables of more actors than this are of no use in a panel.
const MAX_EDITED: usize = 64;

pub(super) struct Context {
    pub script: Arc<StageScript>,
    pub subject: Subject,
    pub setup: StageSetup,
}

#[derive(Clone)]
pub(super) struct StagePlayback {
    context: Arc<Context>,
    stage: Stage,
    /// First values of actors that have yet to be spawned.
    pending: Vec<(String, i32)>,
}

impl StagePlayback {
    pub(super) fn new(context: Context) -> Result<Self> {
        let mut stage = context
            .script
            .stage(&context.subject)
            .map_err(|error| Error::new(error.to_string()))?;
        context.setup.prepare(&mut stage);
        let mut pending = context.setup.first_values.clone();
        pending.retain(|(name, value)| !stage.edit(name, *value));
        Ok(Self { context: Arc::new(context), stage, pending })
    }

    pub(super) fn watched(mut self) -> Self {
        self.stage.watch();
        self
    }

    pub(super) fn context(&self) -> &Context {
        &self.context
    }

    pub(super) fn stage(&self) -> &Stage {
        &self.stage
    }

    pub(super) fn advance(&mut self, input: Option<&Input>) {
        let setup = &self.context.setup;
        let stored = setup.input.at(self.stage.ticks() as u32).map(|item| (item.pad(), &item.set));
        let given = input.map(|input| (buttons(&input.buttons).into(), &input.set)).or(stored);
        self.pending.retain(|(name, value)| !self.stage.edit(name, *value));
        for (name, &value) in given.iter().flat_map(|(_, set)| *set) {
            self.stage.edit(name, value);
        }
        let pad = given.map(|(pad, _)| pad).unwrap_or_default();
        self.stage.tick(pad.with_buttons(0, setup.hold));
    }
}

impl Playback for StagePlayback {
    fn tick(&mut self, input: Option<&Input>) -> Result<(), Diagnostic> {
        self.advance(input);
        Ok(())
    }

    fn faults(&self) -> Vec<Diagnostic> {
        let Context { script, subject, .. } = &*self.context;
        self.stage
            .faults()
            .iter()
            .map(|fault| script.diagnose(fault).about(&subject.name))
            .collect()
    }

    fn scene(&self) -> Scene<'_> {
        self.stage.scene()
    }

    fn trace(&self) -> Value {
        let mut line = self.behavior();
        line["faults"] = self.stage.faults().iter().map(trace::fault).collect();
        line["hash"] = format!("{:016x}", self.stage.hash()).into();
        line
    }

    fn behavior(&self) -> Value {
        trace::line(&self.stage, self.context.subject.is_animation())
    }

    fn lanes(&self) -> Vec<Lane> {
        let mut lanes: Vec<Lane> = self.stage.lanes().into_iter().map(|(_, lane)| lane).collect();
        let name_of = self.stage.namer();
        for effect in self.stage.effects() {
            let name = format!("{}: cast {}", name_of(effect.caster()), effect.name());
            let state = [("frame", effect.frame() as usize), ("motes", effect.motes().count())];
            if lanes.iter().all(|lane| lane.name != name) {
                lanes.push(Lane {
                    name,
                    state: state.map(|(name, value)| (name.to_owned(), value.to_string())).into(),
                    ..Lane::default()
                });
            }
        }
        lanes
    }

    fn lane_boxes(&self) -> Vec<(String, Rect)> {
        let lanes = self.stage.lanes();
        let sprites = self.stage.sprites().filter_map(|sprite| {
            let (owner, lane) =
                lanes.get(lanes.partition_point(|(actor, _)| Some(*actor) < sprite.actor))?;
            (Some(*owner) == sprite.actor)
                .then(|| (lane.name.clone(), Rect::at(sprite.position, sprite.region.size())))
        });
        let mut boxes: Vec<_> = sprites.collect();
        boxes.reverse();
        boxes
    }

    fn events(&self) -> Vec<Event> {
        let (lanes, name) = (self.stage.lanes(), self.stage.namer());
        let event = |actor: Option<ActorId>, kind, text| {
            let owner = actor.unwrap_or(ActorId::SCENE);
            let first = lanes.get(lanes.partition_point(|(actor, _)| *actor < owner));
            let lane =
                first.filter(|(actor, _)| *actor == owner).map(|(_, lane)| lane.name.clone());
            Event { lane, kind, text }
        };
        let scripted = self.stage.events().map(|scripted| {
            let who = scripted.actor.map_or("the scene".to_owned(), &name);
            let text = match scripted.kind {
                EventKind::Spawned(_) => format!("{who} is spawned"),
                EventKind::Destroyed(_) => format!("{who} is destroyed"),
                kind => format!("{who}: {kind}"),
            };
            event(scripted.actor, scripted.kind.word(), text)
        });
        let collisions =
            self.stage.collisions().iter().filter(|collision| collision.began).map(|collision| {
                let (kind, verb) = if collision.kind == CollisionKind::Hit {
                    ("hit", "hits")
                } else {
                    ("touch", "touches")
                };
                let place = self
                    .stage
                    .program()
                    .name_of(collision.hurt_box)
                    .map_or(String::new(), |own| format!(" in the {own}"));
                event(
                    Some(collision.actor),
                    kind,
                    format!("{} {verb} {}{place}", name(collision.actor), name(collision.other)),
                )
            });
        let faults = self
            .stage
            .faults()
            .iter()
            .map(|fault| event(fault.actor(), "fault", fault.to_string()));
        scripted.chain(collisions).chain(faults).collect()
    }

    fn variables(&self) -> Vec<(String, i32)> {
        let globals = self.stage.globals().map(|(name, value)| (name.to_owned(), value));
        let actors = self.stage.actors().take(MAX_EDITED);
        globals
            .chain(actors.flat_map(|actor| {
                actor.variables().map(move |(name, value)| (format!("{actor}.{name}"), value))
            }))
            .collect()
    }

    fn handles(&self) -> Vec<Handle> {
        draggables(&self.stage)
            .into_iter()
            .map(|own| Handle { at: own.on_screen(), label: own.label })
            .collect()
    }

    fn drag(&self, handle: usize, to: Point) -> Option<Edit> {
        let own = draggables(&self.stage).into_iter().nth(handle)?;
        Some(Edit::Text {
            location: self.context.script.locate(own.written),
            replacement: own.numbers(to),
        })
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
