//! What each script of a running stage is doing.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use super::listing::affine_command;
use crate::{
    program::RoutineKind,
    runtime::{
        report::{Happening, owner_name},
        roster::ActorId,
        thread::{Serial, Thread},
    },
    stage::{Layer, Stage},
};

/// One script of one owner, as it stands after a tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lane<'a> {
    /// Its owner and its routine, as in `Hero 1: walk`.
    pub name: String,
    /// Its owner, unless that is the scene.
    pub actor: Option<ActorId>,
    /// The [number](super::Command::number) of the command that it waits in; `None` if it has just ended.
    pub running: Option<u64>,
    /// The commands that began in this tick.
    pub ran: Vec<u64>,
    /// The ticks until it goes on, unless it holds or has ended.
    pub wait: Option<u32>,
    /// What it shows, if it is an animation.
    pub layer: Option<Layer<'a>>,
    /// The local variables of its innermost routine.
    pub locals: Vec<(&'a str, i32)>,
}

#[doc(hidden)]
impl Stage {
    /// From now on, ticks note the commands that they run, for [`Stage::lanes`]. That makes them slower.
    pub fn watch(&mut self) {
        self.report.ran.get_or_insert_default();
        self.state.roster.wake_all();
    }

    /// Every script that is running, or that ran in the latest tick, by owner.
    pub fn lanes(&self) -> Vec<Lane<'_>> {
        let (code, roster) = (self.code(), &self.state.roster);
        let (mut lanes, mut places) = (Vec::new(), BTreeMap::<(ActorId, Serial), usize>::new());
        for seat in roster.owners() {
            let actor = &roster[seat];
            for thread in roster.threads_of(seat) {
                places.insert((actor.id, thread.serial), lanes.len());
                lanes.push((actor.id, actor.kind, thread.routine, self.lane(thread)));
            }
        }
        for ran in self.report.ran.iter().flatten() {
            let place = *places.entry((ran.actor, ran.serial)).or_insert_with(|| {
                lanes.push((ran.actor, ran.kind, ran.routine, Lane::default()));
                lanes.len() - 1
            });
            lanes[place].3.ran.push(
                ran.affine.map_or(ran.command as u64, |affine| affine_command(affine, ran.command)),
            );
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
            Lane {
                name: if count == 1 { name } else { format!("{name} ({count})") },
                actor: (actor != ActorId::SCENE).then_some(actor),
                ..lane
            }
        });
        named.collect()
    }

    /// Gives an actor's type and number, as in `Slime 3`, even if it was destroyed in the latest tick.
    pub fn namer(&self) -> impl Fn(ActorId) -> String {
        let destroyed =
            self.report.happenings.iter().filter_map(|&(actor, happening)| match happening {
                Happening::Destroyed(kind) => Some((actor, kind)),
                _ => None,
            });
        let (destroyed, roster) = (BTreeMap::from_iter(destroyed), &self.state.roster);
        move |actor| match roster
            .seat(actor)
            .map(|seat| roster[seat].kind)
            .or(destroyed.get(&actor).copied())
        {
            Some(kind) => owner_name(self.code(), kind, actor),
            None => format!("actor {actor}"),
        }
    }

    /// A measure of the work of the latest tick, by which to bound a long look ahead.
    pub fn effort(&self) -> u64 {
        self.report.steps + self.state.roster.actors.len() as u64
    }

    fn lane(&self, thread: &Thread) -> Lane<'_> {
        let code = self.code();
        let (words, calls) = thread.unpack(&self.state.roster.words[thread.stack]);
        let words = &words[calls.last().map_or(0, |call| call.base as usize)..];
        let names = code.routines[code.position(thread.pc).0].locals.iter().map(String::as_str);
        Lane {
            running: Some(code.command_at(thread.waited_at) as u64),
            wait: thread.wait(self.state.tick),
            layer: thread.is_layer().then(|| self.layer(thread)),
            locals: names
                .zip(words.iter().copied())
                .filter(|(name, _)| !name.starts_with('('))
                .collect(),
            ..Lane::default()
        }
    }
}
