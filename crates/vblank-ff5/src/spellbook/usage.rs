//! What a row is made of: the routines, rows, palettes and frames that it can reach.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use vblank_core::words::count;

use super::{Effect, Spellbook};
use crate::format::{Instruction, Op, Plan, Reference, Row, Shape, Special, Step};
use crate::formation::Aim;
use crate::player::METEOR_PALETTE;
use crate::program::color_numbers;
use crate::rom::{SCREEN_MASK_PALETTES, SCREEN_PALETTES};
use crate::scenarios::{self, Scenario};

/// A frame under one shape. Only the two together say which cells it has.
pub(crate) type ShownFrame = (u16, Shape);

/// Something of a ROM that several rows can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    Row(u16),
    Routine(u16),
    Frame(u16),
    Palette(u8),
    MaskPalette(u8),
}

impl Part {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Row(_) => "row",
            Self::Routine(_) => "routine",
            Self::Frame(_) => "frame",
            Self::Palette(_) => "palette",
            Self::MaskPalette(_) => "mask palette",
        }
    }

    pub(crate) fn number(self) -> u16 {
        match self {
            Self::Row(number) | Self::Routine(number) | Self::Frame(number) => number,
            Self::Palette(number) | Self::MaskPalette(number) => number.into(),
        }
    }
}

/// For each part that is in use, the rows that use it themselves.
pub(crate) type Users = BTreeMap<Part, Vec<u16>>;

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
    /// What one row of a ROM uses itself. The rows that it chains to are among them, and not their parts.
    pub(crate) fn parts_of(&self, effect: &Effect) -> Vec<Part> {
        let frames = self.frames_of(effect);
        let frames = frames.iter().map(|&(frame, _)| Part::Frame(frame));
        without_repeats(self.named_parts(effect.parts).into_iter().chain(frames))
    }

    /// Those of its parts that are known without playing it: all but the frames.
    pub(super) fn named_parts(&self, row: Row) -> Vec<Part> {
        let halves = self.color_count(row) as u8 / 8;
        let palettes =
            self.palettes_of(row).into_iter().flat_map(|first| first..(first + halves).min(128));
        let rows = self.rows_named_by(row).map(Part::Row);
        let others = rows.chain(self.mask_palettes_of(row).into_iter().map(Part::MaskPalette));
        let routines = self.routines_of(row).into_iter().map(Part::Routine);
        routines.chain(palettes.map(Part::Palette)).chain(others).collect()
    }

    pub(crate) fn users(&self) -> Users {
        let mut users = Users::new();
        for effect in &self.effects {
            self.parts_of(effect)
                .into_iter()
                .for_each(|part| users.entry(part).or_default().push(effect.row));
        }
        users
    }

    /// What uses a part of a ROM besides the rows, in words.
    pub(crate) fn other_users(&self, part: Part) -> Vec<String> {
        const MAX_NAMED: usize = 8;
        let (weapons, by_game) = match (part, self.rom()) {
            (Part::Palette(number), Some(rom)) => {
                (rom.weapons_with_palette(number).collect(), SCREEN_PALETTES.contains(&number))
            }
            (Part::MaskPalette(number), Some(_)) => {
                (Vec::new(), SCREEN_MASK_PALETTES.contains(&number))
            }
            _ => return Vec::new(),
        };
        let mut users = match weapons.len() {
            ..=MAX_NAMED => weapons.iter().map(|weapon| format!("weapon ${weapon:02X}")).collect(),
            many => vec![count(many, "weapon")],
        };
        users.extend(by_game.then(|| "the game's own battle graphics".to_owned()));
        users
    }

    /// The routines that motes of this row can run.
    pub fn routines_of(&self, row: Row) -> Vec<u16> {
        let special = Special::find(row.special);
        let mut routines: Vec<u16> = special
            .map_or(vec![row.routine], |special| special.routines_from(row.routine).collect());
        routines.retain(|&number| self.program.header(number).is_some());
        without_repeats(routines)
    }

    /// The instructions of all those routines.
    pub(crate) fn instructions_of(&self, row: Row) -> impl Iterator<Item = Instruction> {
        self.routines_of(row).into_iter().flat_map(|routine| self.instructions(routine))
    }

    fn references(&self, row: Row) -> impl Iterator<Item = Reference> {
        self.instructions_of(row).filter_map(Instruction::reference)
    }

    fn rows_named_by(&self, row: Row) -> impl Iterator<Item = u16> {
        self.references(row).filter_map(|reference| match reference {
            Reference::Row(number) => Some(number),
            _ => None,
        })
    }

    /// The effect, and then those that `then` can lead to from it, directly or not.
    pub(crate) fn chain<'a>(&'a self, effect: &'a Effect) -> Vec<&'a Effect> {
        let (mut chain, mut next) = (vec![effect], 0);
        while let Some(parts) = chain.get(next).map(|link| link.parts) {
            for row in self.rows_named_by(parts) {
                if chain.iter().all(|link| link.row != row) {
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

    /// 16 if the row's art has colours past the first 8, which a ROM keeps in the next palette.
    pub(crate) fn color_count(&self, row: Row) -> usize {
        let sheet = self
            .program
            .sheet(row.graphics)
            .filter(|_| row.graphics_set() == Row::SIXTEEN_COLOR_SET);
        if sheet.is_some_and(|sheet| color_numbers(sheet).iter().any(|&number| number >= 8)) {
            16
        } else {
            8
        }
    }

    /// The row's own palette, and those that its commands name.
    pub(crate) fn palettes_named_by(&self, row: Row) -> Vec<u8> {
        let named = self.references(row).filter_map(|reference| match reference {
            Reference::Palette(number) => Some(number),
            _ => None,
        });
        without_repeats([row.palette].into_iter().chain(named))
    }

    /// Those, and the one that its special loads.
    pub(crate) fn palettes_of(&self, row: Row) -> Vec<u8> {
        let plan = Special::find(row.special).map(|special| special.plan);
        let meteors = (plan == Some(Plan::MeteorStrikes)).then_some(METEOR_PALETTE);
        without_repeats(self.palettes_named_by(row).into_iter().chain(meteors))
    }

    /// The mask palettes that its commands name.
    pub(crate) fn mask_palettes_named_by(&self, row: Row) -> Vec<u8> {
        without_repeats(self.references(row).filter_map(|reference| match reference {
            Reference::MaskPalette(number) => Some(number),
            _ => None,
        }))
    }

    /// Those, and mask palette 0 if it dissolves an enemy.
    pub(crate) fn mask_palettes_of(&self, row: Row) -> Vec<u8> {
        let dissolves = self
            .instructions_of(row)
            .any(|it| matches!(it.op(), Some(Op::Dissolve | Op::DissolveCaster | Op::Cleave)));
        without_repeats(self.mask_palettes_named_by(row).into_iter().chain(dissolves.then_some(0)))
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
        for routine in self.routines_of(effect.parts) {
            let was_run = |offset| executed.contains(&(routine, offset));
            let others = self.frames_not_seen(effect.parts, routine, was_run);
            frames.extend(others.into_iter().filter(|(frame, _)| !played.contains(frame)));
        }
        without_repeats(frames)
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

fn without_repeats<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
