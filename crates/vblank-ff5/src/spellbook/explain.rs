//! A routine's instructions in words.

use vblank_core::Location;
use vblank_core::words::count;

use super::Spellbook;
use crate::format::Anchor;
use crate::text;

/// One line of a routine's listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// From the start of the routine; 0 is the header.
    pub offset: usize,
    /// As it is written, or as a disassembly would write it.
    pub text: String,
    /// What it does.
    pub meaning: String,
    /// Where it is written.
    pub location: Option<Location>,
}

impl Spellbook {
    /// A routine's header and instructions, or nothing if there is no such routine.
    pub fn explain(&self, routine: u16) -> Vec<Explained> {
        let Some(header) = self.program.header(routine) else { return Vec::new() };
        let shapes = &self.program.tables.shapes;
        let line = |offset, text, meaning| Explained {
            offset,
            text,
            meaning,
            location: self.locate(routine, offset),
        };
        let size = self
            .program
            .shape(header.shape())
            .map_or("no known number of".to_owned(), |shape| shape.to_string());
        let place = match header.anchor() {
            Anchor::Feet => "at the target's feet",
            Anchor::Center => "at the target's centre",
            Anchor::Top => "hanging from the target's top",
            Anchor::Above => "above the target",
            Anchor::Field => "in the middle of the field",
        };
        let (period, plays) = (count(header.period(), "tick"), count(header.plays(), "play"));
        let about = format!("{size} cells, {place}; {period} a frame, {plays}.");
        let written = self.definitions.routines.get(&routine);
        let body = self.instructions(routine).map(|instruction| {
            let statement =
                written.and_then(|written| written.value.statement_at(instruction.offset));
            let words = statement
                .filter(|it| it.offset == instruction.offset)
                .and_then(|it| it.words.clone());
            let words = words.unwrap_or_else(|| text::statement(instruction, shapes));
            line(instruction.offset, words, text::meaning(instruction, header, shapes))
        });
        [line(0, "header".to_owned(), about)].into_iter().chain(body).collect()
    }
}
