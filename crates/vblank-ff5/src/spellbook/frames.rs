//! The frames that an effect can show. Movers add to a frame's number, so it may have to be played.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Effect, Spellbook};
use crate::format::{Instruction, Op, Row, Shape, Step};
use crate::formation::Aim;
use crate::scenarios::{self, Scenario};

/// A frame under one shape. Only the two together say which cells it has.
pub(crate) type ShownFrame = (u16, Shape);

/// All that decides how an effect's motes move. Many rows differ only in art and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Motion {
    row: Row,
    aim: Aim,
    lead_in: bool,
    summon: bool,
}

impl Effect {
    pub(crate) fn motion(&self) -> Motion {
        let row = Row { graphics: 0, palette: 0, sound: 0, ..self.parts };
        Motion { row, aim: self.aim, lead_in: self.lead_in, summon: self.summon.is_some() }
    }
}

/// The answers of [`Spellbook::frames_of`], which can take seven battles to find.
pub(super) type FrameCache = Mutex<HashMap<Motion, Arc<[ShownFrame]>>>;

impl Spellbook {
    /// The frames that this row can show, without those of the rows that it chains to.
    ///
    /// First come those that it shows in the usual battles, in the order in which they appear.
    pub(crate) fn frames_of(&self, effect: &Effect) -> Arc<[ShownFrame]> {
        let cache = || self.frame_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&effect.motion()).cloned();
        known.unwrap_or_else(|| {
            let found: Arc<[ShownFrame]> = self.find_frames(effect).into();
            cache().insert(effect.motion(), found.clone());
            found
        })
    }

    /// The frames that these effects can show, each in the largest shape that it then has.
    pub(crate) fn largest_shapes(&self, effects: &[&Effect]) -> BTreeMap<u16, Shape> {
        let mut shapes = BTreeMap::new();
        for (frame, shape) in effects.iter().flat_map(|effect| self.frames_of(effect).to_vec()) {
            let largest = shapes.entry(frame).or_insert(shape);
            *largest = std::cmp::max_by_key(shape, *largest, |shape: &Shape| shape.cells());
        }
        shapes
    }

    fn find_frames(&self, effect: &Effect) -> Vec<ShownFrame> {
        let (mut frames, mut executed) = (Vec::new(), HashSet::new());
        let must_play = self.instructions_of(effect.parts).any(may_choose_frames);
        let battles = must_play
            .then(|| scenarios::all(effect.row, effect.aim, effect.lead_in, effect.summon));
        for Scenario { mut player, .. } in battles.into_iter().flatten() {
            scenarios::play(
                &mut player,
                &self.program,
                &mut |at, _| _ = executed.insert((at.routine, usize::from(at.offset))),
                |player| {
                    let motes =
                        player.visible_motes().iter().filter(|_| player.row() == effect.row);
                    for shown in motes.map(|mote| (mote.frame, mote.shape)) {
                        if !frames.contains(&shown) {
                            frames.push(shown);
                        }
                    }
                },
            );
        }
        let played: HashSet<u16> = frames.iter().map(|&(frame, _)| frame).collect();
        let mut added = HashSet::new();
        for routine in self.routines_of(effect.parts) {
            let was_run = |offset| executed.contains(&(routine, offset));
            let others = self.frames_not_seen(effect.parts, routine, was_run);
            let is_new = |shown: &ShownFrame| !played.contains(&shown.0) && added.insert(*shown);
            frames.extend(others.into_iter().filter(is_new));
        }
        frames
    }

    /// The frames of bytes that were never run, and those that chance or the formation chooses.
    fn frames_not_seen(
        &self,
        row: Row,
        routine: u16,
        was_run: impl Fn(usize) -> bool,
    ) -> Vec<ShownFrame> {
        let body: Vec<Instruction> = self.instructions(routine).collect();
        let first_frame = self.program.header(routine).map_or(0, |header| header.first_frame());
        let mut shape = self.program.header(row.routine).map(|header| header.shape());
        let movers: Vec<Instruction> =
            body.iter().copied().filter(|it| may_choose_frames(*it)).collect();
        let mut frames = Vec::new();
        for instruction in &body {
            match instruction.step {
                Step::Command(opcode, [number, _]) if opcode.op == Op::Reshape => {
                    shape = Some(number & 63);
                }
                Step::Show(byte)
                    if let Some(shape) = shape.and_then(|it| self.program.shape(it)) =>
                {
                    let choices =
                        movers.iter().map(|mover| pictures_chosen(*mover, instruction.offset));
                    let count =
                        choices.max().unwrap_or(0).max((!was_run(instruction.offset)).into());
                    let first = first_frame + u16::from(byte);
                    frames.extend((first..first + count).map(|frame| (frame, shape)));
                }
                _ => {}
            }
        }
        frames
    }
}

/// Without such a command, a routine shows just the frames that it names, and need not be played.
fn may_choose_frames(instruction: Instruction) -> bool {
    use Op::*;
    instruction.op().is_some_and(|op| {
        !matches!(
            op,
            End | Then
                | Loop
                | Next
                | Period
                | Hold
                | HoldRandom
                | Sound
                | AltPalette
                | Mask
                | Backdrop
                | Shadow
                | Shake
                | Wave
                | Ripple
                | Mosaic
                | Flash
                | Brightness
                | Place
                | PlaceRandom
                | Nudge
                | Left
                | Right
                | Up
                | Down
        )
    })
}

/// Among how many pictures `mover` chooses for the frame byte at `offset`, by chance or by where
/// the combatants stand. 0 if every battle gives the same ones.
fn pictures_chosen(mover: Instruction, offset: usize) -> u16 {
    let replayed = mover.replay_start().map(|start| start..mover.offset as isize);
    match mover.op() {
        _ if replayed.is_some_and(|bytes| !bytes.contains(&(offset as isize))) => 0,
        Some(Op::Home | Op::FloatNumbered) => 8,
        Some(Op::LeaveGrowing) => 5,
        Some(Op::FitTarget | Op::Flutter | Op::Tumble | Op::HomeSpinning | Op::Creep) => 4,
        _ => 0,
    }
}
