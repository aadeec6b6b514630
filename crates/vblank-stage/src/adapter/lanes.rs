//! What each script of a running stage is doing.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use vblank_system::{CommandId, Lane};

use super::listing::affine_command;
use crate::{
    program::RoutineKind,
    runtime::{
        actors::{ActorId, ActorIndex, SCENE},
        events::RawEvent,
        report::owner_name,
        thread::{Serial, Thread},
    },
    stage::Stage,
};

impl Stage {
    /// From now on, ticks note the commands that they run, for [`Stage::lanes`]. That makes them slower.
    pub(super) fn watch(&mut self) {
        self.report.ran.get_or_insert_default();
        self.state.actors.wake_all();
    }

    /// Every script that is running, or that ran in the latest tick, in the order of their owners.
    pub(super) fn lanes(&self) -> Vec<(ActorId, Lane)> {
        let (code, actors) = (self.code(), &self.state.actors);
        let (mut lanes, mut places) = (Vec::new(), BTreeMap::<(ActorId, Serial), usize>::new());
        for row in actors.owners() {
            let actor = &actors[row];
            for thread in actors.threads_of(row) {
                places.insert((actor.id, thread.serial), lanes.len());
                lanes.push((actor.id, actor.kind, thread.routine, self.lane(row, thread)));
            }
        }
        for ran in self.report.ran.iter().flatten() {
            let place = *places.entry((ran.actor, ran.serial)).or_insert_with(|| {
                let state = Vec::from_iter(actors.living(ran.actor).map(|row| self.position(row)));
                lanes.push((ran.actor, ran.kind, ran.routine, Lane { state, ..Lane::default() }));
                lanes.len() - 1
            });
            let command = ran.affine.map(|affine| affine_command(affine, ran.command));
            lanes[place].3.ran.push(command.unwrap_or(CommandId(ran.command as u64)));
        }
        // The sort is stable, so of namesakes the one that is still running keeps the plain name.
        lanes.sort_by_key(|&(actor, ..)| actor);
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        let named = lanes.into_iter().map(|(actor, kind, routine, lane)| {
            let (owner, name) = (owner_name(code, kind, actor), code.routines.name(routine));
            let name = match code.routines[routine].kind {
                RoutineKind::Main => name.into(),
                RoutineKind::Handler(..) => format!(
                    "{owner}: {}",
                    name.split_once(' ').map_or(name, |(_, handler)| handler)
                ),
                _ => format!("{owner}: {name}"),
            };
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name = if count == 1 { name } else { format!("{name} ({count})") };
            (actor, Lane { name, ..lane })
        });
        named.collect()
    }

    /// Gives an actor's type and number, as in `Slime 3`, even if it was destroyed in the latest tick.
    pub(super) fn namer(&self) -> impl Fn(ActorId) -> String {
        let destroyed = self.report.events.iter().filter_map(|&(actor, event)| match event {
            RawEvent::Destroyed(kind) => Some((actor, kind)),
            _ => None,
        });
        let (destroyed, actors) = (BTreeMap::from_iter(destroyed), &self.state.actors);
        move |actor| match actors
            .index_of(actor)
            .map(|row| actors[row].kind)
            .or(destroyed.get(&actor).copied())
        {
            Some(kind) => owner_name(self.code(), kind, actor),
            None => format!("actor {actor}"),
        }
    }

    /// A measure of the work of the latest tick, by which to bound a long look ahead.
    pub(super) fn effort(&self) -> u64 {
        self.report.steps + self.state.actors.rows.len() as u64
    }

    fn position(&self, row: ActorIndex) -> (String, String) {
        let at = self.state.actors.position(row);
        ("position".into(), format!("{}, {}", at.x, at.y))
    }

    fn lane(&self, row: ActorIndex, thread: &Thread) -> Lane {
        let code = self.code();
        let running = Some(CommandId(code.command_at(thread.waited_at) as u64));
        let mut lane = Lane { running, ..Lane::default() };
        let layer = thread.is_layer().then(|| self.layer(row, thread));
        if let Some(layer) = layer {
            let sprite =
                layer.frame.map_or("none".into(), |(art, frame)| format!("{art}[{frame}]"));
            lane.state.push(("sprite".into(), sprite));
        }
        let timer = thread.wait(self.state.tick).map_or("holds".into(), |ticks| ticks.to_string());
        lane.state.push(("timer".into(), timer));
        if let Some(pose) = layer.and_then(|layer| layer.pose) {
            lane.state.push(("scale".into(), format!("{}, {}", pose.x_scale.0, pose.y_scale.0)));
            lane.state.push(("angle".into(), pose.angle.0.to_string()));
            lane.curves = vec![
                ("x scale", pose.x_scale.factor()),
                ("y scale", pose.y_scale.factor()),
                ("angle", pose.angle.degrees()),
            ];
        }
        let frozen = self.state.actors[row].frozen;
        lane.state.extend((frozen > 0).then(|| ("frozen".into(), frozen.to_string())));
        lane.state.extend((row != SCENE).then(|| self.position(row)));

        let (words, calls) = thread.unpack(&self.state.actors.words[thread.stack]);
        let words = &words[calls.last().map_or(0, |call| call.base as usize)..];
        let locals = code.routines[code.position(thread.pc).0].locals.iter().zip(words);
        // The compiler's own variables have names in brackets.
        let written = locals.filter(|(name, _)| !name.starts_with('('));
        lane.state.extend(written.map(|(name, value)| {
            (
                name.clone(),
                self.program().name_of(*value).map_or_else(|| value.to_string(), String::from),
            )
        }));
        lane
    }
}
