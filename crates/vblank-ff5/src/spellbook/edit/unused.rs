//! The numbers of a ROM that an edit can take without changing any other row.

use std::collections::BTreeSet;

use vblank_core::Diagnostic;

use crate::format::{Row, SPECIALS};
use crate::player::ALWAYS_SOUNDS;
use crate::rom::{FRAMES, ROUTINES, Rom};
use crate::rules::BANK_FULL;
use crate::spellbook::{Part, Spellbook};

/// The parts that nothing uses. Each `take_` method removes what it gives.
pub(crate) struct Unused(BTreeSet<Part>);

impl Unused {
    /// What only the rows in `replaced` use counts as unused.
    pub(crate) fn of(book: &Spellbook, replaced: &[u16]) -> Self {
        let Some(rom) = book.rom() else { return Self(BTreeSet::new()) };
        let users = book.users();
        let is_replaced = |row: &u16| replaced.contains(row);
        let spare_users = users.get(&Part::Row(Row::SPARE));
        let spare_is_unused = spare_users.map_or(rom.spare_row_is_blank(), |rows| {
            rows.iter().all(|row| is_replaced(row) || *row == Row::SPARE)
        });
        let is_replaced = |row: &u16| is_replaced(row) || (*row == Row::SPARE && spare_is_unused);

        let is_ours = |number: u16| {
            users.get(&Part::Routine(number)).is_some_and(|rows| rows.iter().all(is_replaced))
        };
        let bound = bound_routines(rom, is_ours);
        let routines =
            (0..ROUTINES.max_count).filter(|number| !bound.contains(number)).map(Part::Routine);

        // A frame that holds data may be shown in a way that no trial battle finds, so it is left alone.
        let frames = (0..FRAMES.max_count).map(Part::Frame).filter(|&part| {
            users.contains_key(&part)
                || matches!(part, Part::Frame(number) if rom.is_placeholder_frame(number))
        });
        let palettes = (0..128).map(Part::Palette).chain((0..16).map(Part::MaskPalette));
        let is_edited = |part: Part| {
            let is_as_before = !matches!(part, Part::Frame(_))
                && book.base().is_some_and(|base| !book.part_differs(base, part));
            book.defines(part) && !is_as_before
        };
        let is_unused = |part: &Part| {
            let by_rows =
                users.get(part).map_or(!is_edited(*part), |rows| rows.iter().all(is_replaced));
            by_rows && book.other_users(*part).is_empty()
        };
        let parts = routines.chain(frames).chain(palettes).filter(is_unused);
        Self(parts.chain(spare_is_unused.then_some(Part::Row(Row::SPARE))).collect())
    }

    pub(crate) fn palette_count(&self) -> usize {
        self.0.range(Part::Palette(0)..=Part::Palette(u8::MAX)).count()
    }

    /// Takes `parts` if all of them are unused.
    pub(crate) fn take(&mut self, parts: impl Iterator<Item = Part> + Clone) -> bool {
        parts.clone().all(|part| self.0.contains(&part))
            && parts.fold(true, |_, part| self.0.remove(&part))
    }

    /// Room for 8 or 16 colours: at `preferred` if that is unused, else as high as can be.
    pub(crate) fn take_palette(
        &mut self,
        preferred: Option<u8>,
        colors: usize,
    ) -> Result<u8, Diagnostic> {
        let count = colors.div_ceil(8) as u8;
        let mut candidates = preferred.into_iter().chain((0..128).rev());
        let taken = candidates.find(|&first| self.take((first..first + count).map(Part::Palette)));
        taken.ok_or_else(|| no_palette(count))
    }

    pub(crate) fn take_mask_palette(&mut self) -> Option<u8> {
        (0..16).rev().find(|&number| self.take([Part::MaskPalette(number)].into_iter()))
    }

    /// The first of `count` routines in a row: `preferred` if those are unused, else as low as can be.
    pub(crate) fn take_routines(
        &mut self,
        preferred: Option<u16>,
        count: u16,
    ) -> Result<u16, Diagnostic> {
        let mut candidates = preferred.into_iter().chain(0..ROUTINES.max_count);
        candidates
            .find(|&first| self.take((first..first + count).map(Part::Routine)))
            .ok_or_else(|| no_numbers("routine"))
    }

    /// A distance that moves every one of `frames` onto an unused number, and that `allows`.
    /// Movers count from one frame to the next, so the frames must keep their distances.
    pub(crate) fn take_frames(
        &mut self,
        frames: &BTreeSet<u16>,
        allows: impl Fn(i16) -> bool,
    ) -> Result<i16, Diagnostic> {
        let first = frames.first().map_or(0, |&first| first as i16);
        let mut candidates =
            [0].into_iter().chain((0..FRAMES.max_count as i16).map(|start| start - first));
        let moved =
            |by: i16| frames.iter().map(move |frame| Part::Frame(frame.wrapping_add_signed(by)));
        candidates.find(|&by| allows(by) && self.take(moved(by))).ok_or_else(|| no_numbers("frame"))
    }
}

/// The routines that cannot be replaced even if no row runs them: those that the game knows by
/// number, that another runs into, or that share a body with one that is not `ours`.
fn bound_routines(rom: &Rom, is_ours: impl Fn(u16) -> bool) -> BTreeSet<u16> {
    let fixed = SPECIALS.iter().filter_map(|special| special.fixed_routine);
    let mut bound: BTreeSet<u16> = fixed.chain([ALWAYS_SOUNDS]).collect();
    for block in rom.blocks().unwrap_or_default() {
        bound.extend(block.runs_into);
        if block.numbers.len() > 1 && !block.numbers.iter().all(|&number| is_ours(number)) {
            bound.extend(block.numbers);
        }
    }
    bound
}

fn no_numbers(noun: &str) -> Diagnostic {
    BANK_FULL
        .report(format!("the ROM has too few unused {noun} numbers side by side for this effect"))
        .with_help(format!("number its {noun}s closer together, or use fewer"))
}

fn no_palette(count: u8) -> Diagnostic {
    let (message, help) = match count {
        1 => ("the ROM has no unused palette left", "give two rows one palette, to free the other"),
        _ => (
            "art with more than 7 colours needs two unused palettes side by side, and the ROM has \
             no such pair",
            "reduce the art to 7 colours, or free a pair by giving their rows other palettes",
        ),
    };
    BANK_FULL.report(message).with_help(help)
}
