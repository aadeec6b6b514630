//! How long something plays, found by playing it.

use core::hash::Hasher;
use std::collections::HashMap;

use super::{Script, Subject, Target};
use crate::{
    input::Buttons,
    program::{
        Compiled, Showing,
        op::{Op, Query},
        table::Id,
    },
    runtime::{
        roster::SCENE,
        thread::{NEVER, Thread},
    },
    stage::Stage,
};

/// A minute.
const MOST_TICKS: u32 = 3600;
/// Steps of bytecode and actors hashed, after which the search gives up.
const MOST_WORK: u64 = 2_000_000;
/// Ten seconds.
const SAMPLE: u32 = 600;

/// How long something plays, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Nothing changes after this many.
    Ends(u32),
    /// After the first number it repeats, with the second as its period.
    Loops(u32, u32),
    /// No end or repeat was found; this many are a fair sample.
    Unknown(u32),
}

impl Script {
    /// How long `stage`, which has just been made for `subject`, will play while `held` stay down.
    pub fn length(&self, subject: &Subject, stage: &Stage, held: Buttons) -> Length {
        let code = &*self.program.0;
        match (subject.target, code.scene.length) {
            (Target::Main(_), Some(Showing::Ticks(ticks))) => Length::Ends(ticks),
            (Target::Main(main), Some(Showing::UntilMainEnds)) => {
                until_end(stage.clone(), main, held)
            }
            (Target::Animation(id), _) if let Some(whole) = code.routines[id].length => {
                of_tag(code, id, whole)
            }
            _ => self.measure(subject, stage.clone(), held),
        }
    }

    fn measure(&self, subject: &Subject, mut stage: Stage, held: Buttons) -> Length {
        let reads_clock = self.reachable_ops(subject).any(|op| op == Op::Ask(Query::Tick));
        let (mut seen, mut work) = (HashMap::new(), 0);
        for frame in 0..MOST_TICKS {
            stage.tick(held);
            if is_still(&stage) {
                // A last frame in which everything has vanished is not worth showing.
                return Length::Ends(
                    frame + u32::from(stage.sprites().any(|sprite| sprite.actor.is_some())),
                );
            }
            if let Some(first) =
                seen.insert(stage.state.timeless_hash().finish(), frame).filter(|_| !reads_clock)
            {
                return Length::Loops(first, frame - first);
            }
            work += stage.report.steps
                + (stage.state.roster.words.in_use() + stage.state.globals.len()) as u64 / 4;
            if work > MOST_WORK {
                break;
            }
        }
        Length::Unknown(SAMPLE)
    }
}

/// A ping-pong tag's complete play is one frame longer than its loop.
fn of_tag(code: &Compiled, tag: Id, whole: u32) -> Length {
    let mut ops = code.steps(code.routines[tag].code.clone()).map(|(_, op)| op);
    let period = ops
        .clone()
        .map(|op| if let Op::ShowFor(_, ticks) = op { ticks.into() } else { 0 })
        .fold(0, u32::saturating_add);
    if ops.any(|op| op.target().is_some()) {
        Length::Loops(whole - period, period)
    } else {
        Length::Ends(whole)
    }
}

fn until_end(mut stage: Stage, main: Id, held: Buttons) -> Length {
    let mut work = 0;
    for frame in 0..10 * MOST_TICKS {
        stage.tick(held);
        work += stage.effort();
        if stage.state.roster.threads_of(SCENE).iter().all(|thread| thread.routine != main) {
            return Length::Ends(frame);
        }
        if work > 10 * MOST_WORK {
            break;
        }
    }
    Length::Unknown(SAMPLE)
}

fn is_still(stage: &Stage) -> bool {
    let roster = &stage.state.roster;
    let is_done = |thread: &Thread| {
        thread.wake == NEVER && thread.transform.is_none_or(|transform| transform.channel.ended())
    };
    stage.state.lines.owned.is_empty()
        && stage.state.casts.is_empty()
        && roster
            .owners()
            .all(|seat| !roster[seat].may_move && roster.threads_of(seat).iter().all(is_done))
}
