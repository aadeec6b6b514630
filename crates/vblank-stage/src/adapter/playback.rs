//! One run of a stage.

use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::{format, vec};

use crate::inspect::{self, Script, Subject};
use crate::{ActorId, Buttons, CollisionKind, EventKind, Stage};
use serde_json::Value;
use vblank_core::{Diagnostic, Scene};

use super::setup::Plan;
use super::trace;
use vblank_system::{CommandId, Error, Event, Input, Lane, Playback, Result};

/// The variables of more actors than this are of no use in a panel.
const MOST_EDITED: usize = 64;

pub(super) struct Context {
    pub script: Arc<Script>,
    pub subject: Subject,
    pub plan: Plan,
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
        context.plan.prepare(&mut stage);
        let mut pending = context.plan.first_values.clone();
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
        let plan = &self.context.plan;
        let live = input.map(|input| {
            (input.buttons.iter().filter_map(|name| Buttons::named(name)).collect(), &input.set)
        });
        let given = live.or_else(|| {
            plan.stretch(self.stage.ticks()).map(|stretch| (stretch.buttons, &stretch.set))
        });
        self.pending.retain(|(name, value)| !self.stage.edit(name, *value));
        for (name, &value) in given.iter().flat_map(|(_, set)| *set) {
            self.stage.edit(name, value);
        }
        self.stage.tick(given.map_or(plan.hold, |(buttons, _)| plan.hold | buttons));
    }

    fn lane(&self, lane: inspect::Lane) -> Lane {
        let mut state = Vec::new();
        let mut curves = Vec::new();
        let mut tell = |name: &str, value: String| state.push((name.to_owned(), value));
        if let Some(layer) = lane.layer {
            tell(
                "sprite",
                layer.frame.map_or("none".to_owned(), |(art, frame)| format!("{art}[{frame}]")),
            );
        }
        if lane.running.is_some() {
            tell("timer", lane.wait.map_or("holds".to_owned(), |ticks| ticks.to_string()));
        }
        if let Some(pose) = lane.layer.and_then(|layer| layer.pose) {
            tell("scale", format!("{}, {}", pose.x_scale.0, pose.y_scale.0));
            tell("angle", pose.angle.0.to_string());
            curves = vec![
                ("x scale", pose.x_scale.factor()),
                ("y scale", pose.y_scale.factor()),
                ("angle", pose.angle.degrees()),
            ];
        }
        if let Some(at) =
            lane.actor.and_then(|id| self.stage.actor(id)).map(|actor| actor.position())
        {
            tell("position", format!("{}, {}", at.x, at.y));
        }
        lane.locals.iter().for_each(|(name, value)| tell(name, value.to_string()));
        Lane {
            name: lane.name,
            running: lane.running.map(CommandId),
            ran: lane.ran.into_iter().map(CommandId).collect(),
            state,
            curves,
        }
    }
}

impl Playback for StagePlayback {
    /// A fault stops one script and not the stage, so it is an event here.
    fn tick(&mut self, input: Option<&Input>) -> Result<(), Diagnostic> {
        self.advance(input);
        Ok(())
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
        let mut lanes: Vec<Lane> =
            self.stage.lanes().into_iter().map(|lane| self.lane(lane)).collect();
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

    fn events(&self) -> Vec<Event> {
        let (lanes, name) = (self.stage.lanes(), self.stage.namer());
        let event = |actor: Option<ActorId>, kind, text| {
            let lane = lanes
                .get(lanes.partition_point(|lane| lane.actor < actor))
                .filter(|lane| lane.actor == actor);
            Event { lane: lane.map(|lane| lane.name.clone()), kind, text }
        };
        let told = self.stage.events().map(|told| {
            let who = told.actor.map_or("the scene".to_owned(), &name);
            let text = match told.kind {
                EventKind::Spawned(_) => format!("{who} is spawned"),
                EventKind::Destroyed(_) => format!("{who} is destroyed"),
                kind => format!("{who}: {kind}"),
            };
            event(told.actor, told.kind.word(), text)
        });
        let collisions =
            self.stage.collisions().iter().filter(|collision| collision.began).map(|collision| {
                let (kind, verb) = if collision.kind == CollisionKind::Hit {
                    ("hit", "hits")
                } else {
                    ("touch", "touches")
                };
                event(
                    Some(collision.actor),
                    kind,
                    format!("{} {verb} {}", name(collision.actor), name(collision.other)),
                )
            });
        let faults = self
            .stage
            .faults()
            .iter()
            .map(|fault| event(fault.actor(), "fault", fault.to_string()));
        told.chain(collisions).chain(faults).collect()
    }

    fn variables(&self) -> Vec<(String, i32)> {
        let globals = self.stage.globals().map(|(name, value)| (name.to_owned(), value));
        let actors = self.stage.actors().take(MOST_EDITED);
        globals
            .chain(actors.flat_map(|actor| {
                actor.variables().map(move |(name, value)| (format!("{actor}.{name}"), value))
            }))
            .collect()
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
