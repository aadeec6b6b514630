//! How long something plays, found by playing it.

use core::hash::Hasher;
use std::collections::HashMap;

use super::{Script, Subject, Target};
use crate::{
    input::Buttons,
    program::op::{Op, Query},
    runtime::thread::{NEVER, Thread},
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
        match subject.target {
            Target::Main(_) => code.scene.length.map(Length::Ends),
            Target::Animation(id) => code.routines[id].length.map(|whole| {
                let ops = code.steps(code.routines[id].code.clone());
                let period = ops
                    .clone()
                    .map(|(_, op)| if let Op::ShowFor(_, ticks) = op { ticks.into() } else { 0 })
                    .fold(0, u32::saturating_add);
                if ops.clone().any(|(_, op)| op.target().is_some()) {
                    Length::Loops(whole - period, period)
                } else {
                    Length::Ends(whole)
                }
            }),
            Target::Type(_) => None,
        }
        .unwrap_or_else(|| self.measure(subject, stage.clone(), held))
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

fn is_still(stage: &Stage) -> bool {
    let roster = &stage.state.roster;
    let is_done = |thread: &Thread| {
        thread.wake == NEVER && thread.transform.is_none_or(|transform| transform.channel.ended())
    };
    stage.state.lines.owned.is_empty()
        && roster
            .owners()
            .all(|seat| !roster[seat].may_move && roster.threads_of(seat).iter().all(is_done))
}
