//! One run of a battle animation.

use std::sync::Arc;

use serde_json::Value;
use vblank_core::{Diagnostic, Location, Rect, Scene};
use vblank_cvm::{Invocation, Memory};
use vblank_system::{CodeLink, CommandId, Event, Input, Lane, Playback};

use super::data::ClipData;
use super::{fields, trace};
use crate::battle::{Actor, ActorKind, Battle, Output};

const SCRIPT_LANE: &str = "script";
/// The variables that are shown as the script's own fields.
const SCRIPT_VARIABLES: [&str; 6] = [
    "gBattleAnimArgs",
    "gAnimVisualTaskCount",
    "gAnimSoundTaskCount",
    "gBattleAnimAttacker",
    "gBattleAnimTarget",
    "gAnimMoveTurn",
];

/// The members of a sprite or a task that are shown before the others.
const MAIN_MEMBERS: [&str; 5] = ["x", "y", "x2", "y2", "data"];

#[derive(Clone)]
pub(super) struct AnimationPlayback {
    data: Arc<ClipData>,
    battle: Battle,
}

impl AnimationPlayback {
    pub(super) fn new(data: Arc<ClipData>) -> Self {
        Self { data, battle: Battle::default() }
    }

    fn actor(&self, lane: &str) -> Option<&Actor> {
        self.battle.actors().iter().find(|actor| *actor.name == *lane)
    }

    /// The call of `function` for an actor, which is given a sprite's address or a task's slot.
    fn invocation(&self, actor: &Actor, function: u32) -> Invocation {
        let argument = match (actor.kind, self.data.game.slots()) {
            (ActorKind::Sprite, [Some(sprites), _]) => sprites.address_of(actor.slot),
            _ => actor.slot,
        };
        Invocation { function, argument }
    }

    fn inspect<T>(&self, read: impl FnOnce(&mut Memory) -> T) -> T {
        read(&mut self.battle.machine.clone().memory(&mut self.data.game.program()))
    }
}

fn id(offset: u32) -> CommandId {
    CommandId(offset.into())
}

impl Playback for AnimationPlayback {
    fn tick(&mut self, _input: Option<&Input>) -> Result<(), Diagnostic> {
        self.data.tick(&mut self.battle)
    }

    fn has_ended(&self) -> bool {
        self.battle.has_ended()
    }

    fn faults(&self) -> Vec<Diagnostic> {
        self.battle
            .faults
            .iter()
            .map(|failed| failed.clone().about(&self.data.animation.name))
            .collect()
    }

    fn scene(&self) -> Scene<'_> {
        self.battle.screen.scene(self.data.shown)
    }

    fn trace(&self) -> Value {
        let mut line = trace::state(&self.battle);
        line["picture"] = trace::picture(&self.battle.screen, self.data.shown);
        line
    }

    fn behavior(&self) -> Value {
        trace::state(&self.battle)
    }

    fn lanes(&self) -> Vec<Lane> {
        let script = Lane {
            name: SCRIPT_LANE.to_owned(),
            running: self.battle.command().map(id),
            ran: self.battle.commands_begun().iter().copied().map(id).collect(),
            ..Lane::default()
        };
        let actor = |actor: &Actor| Lane {
            name: actor.name.to_string(),
            running: actor.command.map(id),
            ..Lane::default()
        };
        [script].into_iter().chain(self.battle.actors().iter().map(actor)).collect()
    }

    fn fields(&self, lane: &str) -> Vec<(String, String)> {
        self.inspect(|memory| match self.actor(lane) {
            Some(actor) => {
                let Some(slots) = &self.data.game.slots()[actor.kind as usize] else {
                    return Vec::new();
                };
                let mut rows = vec![(format!("{} id", actor.kind.name()), actor.slot.to_string())];
                let (address, callbacks) =
                    (slots.address_of(actor.slot), [actor.current_callback, actor.first_callback]);
                rows.extend(fields::aliases(memory, address, &slots.element, &callbacks));
                let mut members = fields::members(memory, address, &slots.element);
                members.sort_by_key(|(name, _)| {
                    (!MAIN_MEMBERS.contains(&name.as_str()), name.contains('.'))
                });
                rows.extend(members);
                rows
            }
            None if lane == SCRIPT_LANE && self.battle.frames > 0 => {
                let row = |name: &str| {
                    let variable = crate::battle::variable(memory.program(), name)?;
                    Some((name.to_owned(), fields::value(memory, 0, &variable)?))
                };
                SCRIPT_VARIABLES.into_iter().filter_map(row).collect()
            }
            None => Vec::new(),
        })
    }

    fn code_links(&self, lane: &str) -> Vec<CodeLink> {
        let Some(actor) = self.actor(lane) else { return Vec::new() };
        let program = self.data.game.program();
        let link = |(role, address): (&'static str, Option<u32>)| {
            let symbol = program.symbol_at(address?)?;
            Some(CodeLink { role, name: symbol.name, location: symbol.location? })
        };
        let callback = actor.current_callback;
        let running = self
            .battle
            .trace()
            .and_then(|trace| trace.last_line(&program, self.invocation(actor, callback)));
        let current = link(("callback", Some(callback)))
            .map(|link| CodeLink { location: running.unwrap_or(link.location), ..link });
        let first = Some(actor.first_callback).filter(|&first| first != callback);
        let others = [("first callback", first), ("template", actor.template)];
        current.into_iter().chain(others.into_iter().filter_map(link)).collect()
    }

    fn record_lines(&mut self) {
        self.battle.is_traced = true;
    }

    fn lines_run(&self, lane: Option<&str>) -> Vec<Location> {
        let (Some(trace), program) = (self.battle.trace(), self.data.game.program()) else {
            return Vec::new();
        };
        match lane.map(|lane| self.actor(lane)) {
            None => trace.lines(&program),
            Some(None) => Vec::new(),
            // A new sprite runs the callback that its first one sets in the same frame.
            Some(Some(actor)) => {
                let callbacks = [actor.current_callback, actor.callback];
                trace.lines_in(&program, &callbacks.map(|it| self.invocation(actor, it)))
            }
        }
    }

    fn lane_boxes(&self) -> Vec<(String, Rect)> {
        let Some(slots) = &self.data.game.slots()[ActorKind::Sprite as usize] else {
            return Vec::new();
        };
        let sprites = self
            .battle
            .actors()
            .iter()
            .filter(|actor| actor.kind == ActorKind::Sprite && actor.is_alive);
        let mut boxes: Vec<_> = self.inspect(|memory| {
            let boxed = |actor: &Actor| {
                let (depth, rect) =
                    fields::sprite_box(memory, slots.address_of(actor.slot), &slots.element)?;
                Some((depth, actor.name.to_string(), rect))
            };
            sprites.filter_map(boxed).collect()
        });
        boxes.sort_by_key(|&(depth, ..)| depth);
        boxes.into_iter().map(|(_, name, rect)| (name, rect)).collect()
    }

    fn events(&self) -> Vec<Event> {
        let event = |output: &Output| {
            let (kind, text) = match output {
                Output::Sound(number) => ("sound", self.data.sound_name(*number)),
                Output::Print(text) => ("print", text.clone()),
                Output::Assertion(text) => {
                    ("fault", format!("the game's assertion failed: {text}"))
                }
            };
            Event { lane: Some(SCRIPT_LANE.to_owned()), kind, text }
        };
        self.battle.outputs().iter().map(event).collect()
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
