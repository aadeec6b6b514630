//! What a row is made of: the routines, rows, palettes and frames that it can reach.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use vblank_core::Pixels;

use super::{Effect, Spellbook};
use crate::format::{Instruction, Op, Plan, Reference, Row, Shape, Special, Step};
use crate::formation::Aim;
use crate::player::METEOR_PALETTE;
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

/// The answers of [`Spellbook::frames_of`], which take seven battles to find.
pub(super) type FrameCache = Mutex<HashMap<Motion, Arc<[ShownFrame]>>>;

impl Spellbook {
    /// The routines that motes of this row can run.
    pub fn routines_of(&self, row: Row) -> Vec<u16> {
        let special = Special::find(row.special);
        let mut routines: Vec<u16> = special
            .map_or(vec![row.routine], |special| special.routines_from(row.routine).collect());
        routines.retain(|&number| self.program.header(number).is_some());
        without_repeats(routines)
    }

    /// What the routines of this row name in their bytes.
    fn references(&self, row: Row) -> impl Iterator<Item = Reference> {
        let routines = self.routines_of(row).into_iter();
        routines.flat_map(|routine| self.instructions(routine)).filter_map(Instruction::reference)
    }

    /// The effect, and then those that `then` can lead to from it, directly or not.
    pub(crate) fn chain<'a>(&'a self, effect: &'a Effect) -> Vec<&'a Effect> {
        let (mut chain, mut next) = (vec![effect], 0);
        while let Some(parts) = chain.get(next).map(|link| link.parts) {
            for reference in self.references(parts) {
                if let Reference::Row(row) = reference
                    && chain.iter().all(|link| link.row != row)
                {
                    chain.extend(self.effect(row));
                }
            }
            next += 1;
        }
        chain
    }

    /// The routines of every effect in its [chain](Self::chain).
    pub(crate) fn routines_in_chain(&self, effect: &Effect) -> Vec<u16> {
        without_repeats(self.chain(effect).iter().flat_map(|link| self.routines_of(link.parts)))
    }

    /// Whether the row's art has colours 8 to 15, which a ROM keeps in the next palette.
    pub(crate) fn has_sixteen_colors(&self, row: Row) -> bool {
        let sheet = self.program.sheet(row.graphics).map(|sheet| sheet.pixels());
        row.graphics_set() == Row::SIXTEEN_COLOR_SET
            && matches!(sheet, Some(Pixels::Indexed { indices, .. }) if indices.iter().any(|&index| index >= 8))
    }

    /// The palettes that this row loads for its motes, its own first.
    pub(crate) fn palettes_of(&self, row: Row) -> Vec<u8> {
        let named = self.references(row).filter_map(|reference| match reference {
            Reference::Palette(number) => Some(number),
            _ => None,
        });
        let plan = Special::find(row.special).map(|special| special.plan);
        let meteors = (plan == Some(Plan::MeteorStrikes)).then_some(METEOR_PALETTE);
        without_repeats([row.palette].into_iter().chain(named).chain(meteors))
    }

    /// The mask palettes that this row asks for.
    pub(crate) fn mask_palettes_of(&self, row: Row) -> Vec<u8> {
        without_repeats(self.references(row).filter_map(|reference| match reference {
            Reference::MaskPalette(number) => Some(number),
            _ => None,
        }))
    }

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

    fn find_frames(&self, effect: &Effect) -> Vec<ShownFrame> {
        let (mut frames, mut executed) = (Vec::new(), HashSet::new());
        for Scenario { mut player, .. } in
            scenarios::all(effect.row, effect.aim, effect.lead_in, effect.summon)
        {
            scenarios::play(
                &mut player,
                &self.program,
                &mut |at, _| drop(executed.insert((at.routine, usize::from(at.offset)))),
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
        for routine in self.routines_of(effect.parts) {
            let was_run = |offset| executed.contains(&(routine, offset));
            let others = self.frames_of_other_battles(effect.parts, routine, was_run);
            frames.extend(others.into_iter().filter(|(frame, _)| !played.contains(frame)));
        }
        without_repeats(frames)
    }

    /// The frames of bytes that were never run, and those that chance or the formation chooses.
    fn frames_of_other_battles(
        &self,
        row: Row,
        routine: u16,
        was_run: impl Fn(usize) -> bool,
    ) -> Vec<ShownFrame> {
        let body: Vec<Instruction> = self.instructions(routine).collect();
        let first_frame = self.program.header(routine).map_or(0, |header| header.first_frame());
        let mut shape = self.program.header(row.routine).map(|header| header.shape());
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
                        body.iter().map(|mover| pictures_chosen(*mover, instruction.offset));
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

fn without_repeats<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
