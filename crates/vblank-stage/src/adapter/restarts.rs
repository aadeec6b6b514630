//! Watches a run for layers that are stopped and added again, tick after tick.

use alloc::collections::{BTreeMap, BTreeSet};

use crate::{
    check::{is_spoilt_by_restarts, stuck_layer},
    problem::Problem,
    program::{
        Compiled,
        op::{Action, Animation, Op, Pc},
        table::Id,
    },
    runtime::{actors::ActorId, events::RawEvent, thread::Serial},
    stage::Stage,
};

/// A layer that starts anew in this many ticks running is stuck.
pub(super) const STUCK_TICKS: u32 = 8;

pub(super) struct Restarts {
    /// The first `add` of each animation that can be stuck.
    adds: BTreeMap<Id, Pc>,
    /// For each such layer: its latest run, and in how many ticks running it has had a new one.
    runs: BTreeMap<(ActorId, Id), (Serial, u32)>,
    stuck: BTreeSet<Id>,
}

impl Restarts {
    pub(super) fn new(code: &Compiled) -> Self {
        let (mut adds, mut deliberate) = (BTreeMap::new(), BTreeSet::new());
        for (pc, op) in code.steps(0..code.ops.len() as Pc) {
            match op {
                Op::Do(Action::Stop(Animation::Named(animation))) => {
                    _ = deliberate.insert(animation)
                }
                Op::Do(Action::Start(index))
                    if let start = code.starts[index as usize]
                        && let Animation::Named(animation) = start.animation =>
                {
                    deliberate.extend(start.restart.then_some(animation));
                    if !start.alone {
                        adds.entry(animation).or_insert(pc);
                    }
                }
                _ => {}
            }
        }
        adds.retain(|animation, _| {
            !deliberate.contains(animation) && is_spoilt_by_restarts(code, *animation)
        });
        Self { adds, runs: BTreeMap::new(), stuck: BTreeSet::new() }
    }

    pub(super) fn has_candidates(&self) -> bool {
        !self.adds.is_empty()
    }

    pub(super) fn watch(&mut self, stage: &Stage) {
        let (actors, mut earlier) = (&stage.state.actors, core::mem::take(&mut self.runs));
        for &(actor, event) in &stage.report.events {
            if let RawEvent::Ended(animation) = event {
                earlier.remove(&(actor, animation));
            }
        }
        for row in actors.owners() {
            let added = actors.layers(row).filter(|layer| {
                !actors.is_primary(row, layer) && self.adds.contains_key(&layer.routine)
            });
            for layer in added {
                let key = (actors[row].id, layer.routine);
                let restarts = earlier
                    .get(&key)
                    .filter(|&&(serial, _)| serial != layer.serial)
                    .map_or(0, |(_, count)| count + 1);
                self.runs.entry(key).or_insert((layer.serial, restarts));
            }
        }
        let stuck = self.runs.iter().filter(|(_, (_, restarts))| *restarts >= STUCK_TICKS);
        self.stuck.extend(stuck.map(|(&(_, animation), _)| animation));
    }

    pub(super) fn findings(&self, code: &Compiled) -> impl Iterator<Item = Problem> {
        self.stuck.iter().map(|&animation| stuck_layer(code, self.adds[&animation], animation))
    }
}
