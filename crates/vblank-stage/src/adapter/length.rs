//! How long something plays, found by playing it.

use core::hash::Hasher;
use std::collections::HashMap;

use vblank_system::Length;

use super::script::{STAND_IN, StageScript, Subject, Target};
use crate::{
    input::Buttons,
    program::{
        Compiled, SceneLength,
        op::{Op, Query},
        table::Id,
    },
    runtime::{
        actors::SCENE,
        events::RawEvent,
        thread::{NEVER, Thread},
    },
    stage::Stage,
};

/// A minute.
const MAX_TICKS: u32 = 3600;
/// Steps of bytecode and actors hashed, after which the search gives up.
const MAX_WORK: u64 = 2_000_000;
/// Ten seconds.
const SAMPLE: u32 = 600;

impl StageScript {
    /// How long `stage`, which has just been made for `subject`, will play while `held` stay down.
    pub(super) fn length(&self, subject: &Subject, stage: &Stage, held: Buttons) -> Length {
        let code = self.code();
        match (subject.target, code.scene.length) {
            (Target::Main(_), Some(SceneLength::Ticks(ticks))) => Length::Ends(ticks),
            (Target::Main(main), Some(SceneLength::UntilMainEnds)) => {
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
        let (mut seen, mut work, mut has_ended) = (HashMap::new(), 0, false);
        for frame in 0..MAX_TICKS {
            stage.tick(held);
            if matches!(subject.target, Target::Animation(routine) if is_replaced(&stage, routine, &mut has_ended))
            {
                return Length::Ends(frame);
            }
            if is_still(&stage) {
                // A last frame in which everything has vanished is not worth showing.
                return Length::Ends(
                    frame + u32::from(stage.sprites().any(|sprite| sprite.actor.is_some())),
                );
            }
            if let Some(first) =
                seen.insert(stage.state.timeless_hash().finish(), frame).filter(|_| !reads_clock)
            {
                return Length::Loops { intro: first, period: frame - first };
            }
            work += stage.report.steps
                + (stage.state.actors.words.in_use() + stage.state.globals.len()) as u64 / 4;
            if work > MAX_WORK {
                break;
            }
        }
        Length::Endless(SAMPLE)
    }
}

/// A ping-pong tag's complete play is one frame longer than its loop.
fn of_tag(code: &Compiled, tag: Id, whole: u32) -> Length {
    let mut ops = code.steps(code.routines[tag].code.clone()).map(|(_, op)| op);
    let period = ops
        .clone()
        .map(|op| match op {
            Op::ShowFor(_, ticks) => ticks.into(),
            Op::WaitFor(ticks) => ticks,
            _ => 0,
        })
        .fold(0, u32::saturating_add);
    if ops.any(|op| op.target().is_some()) {
        Length::Loops { intro: whole - period, period }
    } else {
        Length::Ends(whole)
    }
}

fn until_end(mut stage: Stage, main: Id, held: Buttons) -> Length {
    let mut work = 0;
    for frame in 0..10 * MAX_TICKS {
        stage.tick(held);
        work += stage.effort();
        if stage.state.actors.threads_of(SCENE).iter().all(|thread| thread.routine != main) {
            return Length::Ends(frame);
        }
        if work > 10 * MAX_WORK {
            break;
        }
    }
    Length::Endless(SAMPLE)
}

/// Whether the stand-in runs another animation in place of `routine`. One that has simply ended
/// lasts as long as the layers that it added.
fn is_replaced(stage: &Stage, routine: Id, has_ended: &mut bool) -> bool {
    let actors = &stage.state.actors;
    let Some(row) = actors.living(STAND_IN) else { return false };
    *has_ended |= stage.report.events.iter().any(|&(actor, event)| matches!(event, RawEvent::Ended(own) if (actor, own) == (STAND_IN, routine)));
    !*has_ended
        && actors.layers(row).next().is_some()
        && actors.layers(row).all(|layer| layer.routine != routine)
}

fn is_still(stage: &Stage) -> bool {
    let actors = &stage.state.actors;
    let is_done = |thread: &Thread| {
        thread.wake == NEVER && thread.transform.is_none_or(|transform| transform.channel.ended())
    };
    stage.state.lines.owned.is_empty()
        && stage.state.casts.is_empty()
        && actors.owners().all(|row| {
            !actors[row].may_move
                && actors[row].frozen == 0
                && actors.threads_of(row).iter().all(is_done)
        })
}
