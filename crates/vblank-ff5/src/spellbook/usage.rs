//! What a row is made of: its routines, palettes and chained rows, and who else uses them.

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;

use vblank_core::words::count;

use super::{Effect, Spellbook};
use crate::format::{Instruction, Op, Plan, Reference, Row, Special};
use crate::player::METEOR_PALETTE;
use crate::program::color_numbers;
use crate::rom::{SCREEN_MASK_PALETTES, SCREEN_PALETTES};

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
}

fn without_repeats<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
