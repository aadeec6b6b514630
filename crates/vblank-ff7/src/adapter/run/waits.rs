//! Who waits for what, and noticing a wait that will not end.

use crate::opcode::{Instruction, Op};
use crate::player::{Event, Player};
use crate::{Field, Vec3};

/// A move that has come no nearer to its goal for this long is stuck.
const STUCK_FRAMES: u32 = 60;
/// A ring of requests can show for a frame, between one script's end and its sender's turn.
const RING_FRAMES: u32 = 3;

/// An entity that is held in an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    pub(crate) entity: u8,
    pub(crate) instruction: Instruction<'a>,
    /// The entity that a request waits for.
    pub(crate) on: Option<u8>,
}

/// The entities that ran an instruction in this frame and are still on it, other than an idle main.
pub(super) fn all<'a>(field: &'a Field, player: &Player, events: &[Event]) -> Vec<Wait<'a>> {
    let mut last_ran = vec![None; player.actors().len()];
    for &event in events {
        if let Event::Ran { entity, offset } = event {
            last_ran[usize::from(entity)] = Some(offset);
        }
    }
    let wait = |((entity, actor), ran): ((u8, &crate::player::Actor), Option<u16>)| {
        let instruction = field.script.instruction(ran.filter(|&ran| ran == actor.task.offset)?)?;
        let on = player.addressee(&instruction);
        (!matches!(instruction.op(), Op::Ret | Op::Jmpb | Op::Jmpbl)).then_some(Wait {
            entity,
            instruction,
            on,
        })
    };
    (0..=u8::MAX).zip(player.actors()).zip(last_ran).filter_map(wait).collect()
}

pub(super) enum Stall {
    /// Each of these entities waits for the next, and the last for the first.
    Ring(Vec<u8>),
    /// This entity's model does not get on.
    Move(u8),
}

#[derive(Clone, Debug)]
pub(super) struct Watchdog {
    /// The frames since the scripts last got on: came to an instruction that had never run, or
    /// came nearer to the end of such a one.
    pub(super) idle_frames: u32,
    /// Whether an entity is held in an instruction that it has come to for the first time.
    pub(super) has_new_wait: bool,
    /// The entity that last took control away.
    pub(super) locker: Option<u8>,
    /// One bit for each offset of the code.
    has_run: Vec<u64>,
    /// By entity: the instruction that it is on, if that had never run before.
    novel: Vec<Option<u16>>,
    /// By entity.
    moves: Vec<Option<Progress>>,
    /// By entity: for how long it has been the first of a ring.
    ring_frames: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Progress {
    goal: Vec3,
    least_distance: i32,
    frames_since: u32,
}

impl Watchdog {
    pub(super) fn new(field: &Field) -> Self {
        let entities = field.script.entities().len();
        Self {
            idle_frames: 0,
            has_new_wait: false,
            locker: None,
            has_run: vec![0; usize::from(field.script.code().end).div_ceil(64)],
            novel: vec![None; entities],
            moves: vec![None; entities],
            ring_frames: vec![0; entities],
        }
    }

    /// Takes note of a frame, and gives the stalls that it has just become sure of.
    pub(super) fn watch(&mut self, field: &Field, player: &Player, events: &[Event]) -> Vec<Stall> {
        self.idle_frames = self.idle_frames.saturating_add(1);
        for &event in events {
            match event {
                Event::Control { entity, locked: true } => self.locker = Some(entity),
                Event::Ran { entity, offset } => {
                    let (word, bit) =
                        (&mut self.has_run[usize::from(offset / 64)], 1 << (offset % 64));
                    if *word & bit == 0 {
                        (*word, self.idle_frames) = (*word | bit, 0);
                        self.novel[usize::from(entity)] = Some(offset);
                    }
                }
                _ => {}
            }
        }
        let waits = all(field, player, events);
        let mut stalls = Vec::new();
        for (entity, actor) in (0..=u8::MAX).zip(player.actors()) {
            let index = usize::from(entity);
            let ring = ring_from(entity, &waits);
            self.ring_frames[index] =
                ring.as_ref().map_or(0, |_| self.ring_frames[index].saturating_add(1));
            stalls.extend(ring.filter(|_| self.ring_frames[index] == RING_FRAMES).map(Stall::Ring));

            let body = actor.model.map(|model| &player.bodies()[usize::from(model)]);
            let body = body.filter(|body| body.is_walking() || body.ladder_key().is_some());
            self.moves[index] = body.and_then(|body| {
                let (goal, way) = (body.goal()?, body.goal()? - body.position());
                let distance = if body.is_walking() { way.floor_length() } else { way.length() };
                Some(
                    match self.moves[index]
                        .filter(|it| it.goal == goal && it.least_distance <= distance)
                    {
                        Some(old) => {
                            Progress { frames_since: old.frames_since.saturating_add(1), ..old }
                        }
                        None => Progress { goal, least_distance: distance, frames_since: 0 },
                    },
                )
            });
            self.novel[index].take_if(|offset| *offset != actor.task.offset);
            let is_writing = player.windows().any(|it| it.entity == entity && it.is_writing());
            let is_nearer = self.moves[index].is_some_and(|it| it.frames_since == 0);
            let is_timed = waits
                .iter()
                .any(|it| it.entity == entity && player.is_timed(entity, it.instruction.op()));
            if self.novel[index].is_some() && (is_writing || is_nearer || is_timed) {
                self.idle_frames = 0;
            }
            let is_stuck = self.moves[index].is_some_and(|it| it.frames_since == STUCK_FRAMES);
            stalls.extend(is_stuck.then_some(Stall::Move(entity)));
        }
        self.has_new_wait = waits.iter().any(|wait| self.novel[usize::from(wait.entity)].is_some());
        stalls
    }
}

/// The entities that `first` waits for, one through another, starting with itself and each once;
/// and the one among them that the last waits for, if any.
pub(super) fn chain(first: u8, waits: &[Wait]) -> (Vec<u8>, Option<u8>) {
    let on = |entity| waits.iter().find(|wait| wait.entity == entity)?.on;
    let (mut chain, mut next) = (vec![first], on(first));
    while let Some(entity) = next.filter(|entity| !chain.contains(entity)) {
        chain.push(entity);
        next = on(entity);
    }
    (chain, next)
}

/// The ring of requests whose lowest entity is `first`.
fn ring_from(first: u8, waits: &[Wait]) -> Option<Vec<u8>> {
    waits.iter().find(|wait| wait.entity == first)?.on?;
    let (ring, next) = chain(first, waits);
    (next == Some(first) && ring.iter().all(|&entity| entity >= first)).then_some(ring)
}
