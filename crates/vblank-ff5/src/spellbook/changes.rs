//! How one book differs from an older one.

use super::{Effect, Part, Spellbook};
use crate::format::{MAX_FRAME_BYTES, Row};

impl Spellbook {
    /// The rows that do not play as they do in `old`.
    pub(crate) fn rows_changed_from(&self, old: &Self) -> Vec<u16> {
        // A digest may mean playing the row, so it is left until something that the row has differs.
        let [new_shared, old_shared] = [self, old]
            .map(|book| (&book.program.tables, book.program.sheet(Row::default().graphics)));
        let all_may_differ = new_shared != old_shared || !self.frame_bytes().eq(old.frame_bytes());
        let has_changed = |effect: &&Effect| {
            let Some(before) = old.effect(effect.row) else { return true };
            let may_differ = all_may_differ
                || effect.summon != before.summon
                || self
                    .chain(effect)
                    .iter()
                    .any(|link| !self.named_parts_changed(old, link).is_empty());
            may_differ
                && self.digest(effect) != old.digest(&Effect { aim: effect.aim, ..before.clone() })
        };
        let own_rows = self.effects.iter().filter(|effect| effect.row != Row::SPARE);
        own_rows.filter(has_changed).map(|effect| effect.row).collect()
    }

    /// The rows that the game calls otherwise than in `old`.
    pub(crate) fn rows_renamed_from(&self, old: &Self) -> Vec<u16> {
        let name = |book: &Self, row| book.rom().and_then(|rom| rom.row_name(row));
        let rows = self.effects.iter().map(|effect| effect.row);
        rows.filter(|&row| name(self, row) != name(old, row)).collect()
    }

    /// Of one row and its parts, those that are not as `old` has them.
    pub(crate) fn parts_changed(&self, old: &Self, effect: &Effect) -> Vec<Part> {
        let frames = self.frames_of(effect);
        let frames = frames.iter().filter(|&&(number, shape)| {
            self.program.cells(number, shape) != old.program.cells(number, shape)
        });
        let mut parts = self.named_parts_changed(old, effect);
        parts.extend(frames.map(|&(number, _)| Part::Frame(number)));
        parts
    }

    fn named_parts_changed(&self, old: &Self, effect: &Effect) -> Vec<Part> {
        let parts = self.named_parts(effect.parts).into_iter().chain([Part::Row(effect.row)]);
        parts.filter(|&part| self.part_differs(old, part)).collect()
    }

    /// False for a frame, which can be compared only under a shape.
    pub(crate) fn part_differs(&self, old: &Self, part: Part) -> bool {
        let both = [&self.program, &old.program];
        fn differ<T: PartialEq>([new, old]: [T; 2]) -> bool {
            new != old
        }
        match part {
            Part::Row(number) => {
                differ(both.map(|it| it.row(number).map(|row| (row, it.sheet(row.graphics)))))
            }
            Part::Routine(number) => differ(both.map(|it| it.routine(number))),
            Part::Palette(number) => differ(both.map(|it| it.stored_palette(number)[..8].to_vec())),
            Part::MaskPalette(number) => {
                differ(both.map(|it| it.mask_palettes[usize::from(number)]))
            }
            Part::Frame(_) => false,
        }
    }

    /// For each frame, all the bytes that any shape could read.
    fn frame_bytes(&self) -> impl Iterator<Item = (u16, &[u8])> {
        let frames = &self.program.frames;
        let all = frames.numbers().filter_map(|number| Some((number, frames.get(number)?)));
        all.map(|(number, bytes)| (number, &bytes[..bytes.len().min(MAX_FRAME_BYTES)]))
    }
}
