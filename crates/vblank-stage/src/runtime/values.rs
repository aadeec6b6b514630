//! From a value to the animation, art or element that it stands for.

use alloc::format;

use crate::{
    error::{ErrorKind, Outcome},
    program::{Compiled, art::Cell, symbol::Symbol, table::Id},
};

/// Checks an index of the array or art that is called `name`.
pub(super) fn index(number: i32, length: usize, name: &str) -> Outcome<usize> {
    usize::try_from(number).ok().filter(|&index| index < length).ok_or_else(|| {
        ErrorKind::OutOfRange.because(format!(
            "`{name}[{number}]` does not exist: its numbers go from 0 to {}",
            length - 1
        ))
    })
}

impl Compiled {
    fn named_by(&self, value: i32, what: &str, meaning: fn(&Symbol) -> Option<Id>) -> Outcome<Id> {
        let symbol = self.symbols.get(value);
        symbol.and_then(meaning).ok_or_else(|| {
            let found = symbol.map_or_else(
                || format!("the number {value}"),
                |symbol| format!("`{}`", symbol.name),
            );
            ErrorKind::UnknownName.because(format!("{what} is needed here, and this is {found}"))
        })
    }

    pub(super) fn animation_of(&self, value: i32) -> Outcome<Id> {
        self.named_by(value, "an animation", |symbol| symbol.animation)
    }

    pub(super) fn art_of(&self, value: i32) -> Outcome<Id> {
        self.named_by(value, "art", |symbol| symbol.art)
    }

    pub(super) fn cell(&self, art: Id, number: i32) -> Outcome<Cell> {
        Ok(self.art[art][index(number, self.art[art].len(), self.art.name(art))?])
    }

    /// The time of a frame that is shown without `for`.
    pub(super) fn own_ticks(&self, art: Id, number: i32) -> Outcome<u16> {
        self.cell(art, number)?.ticks.or((self.art[art].len() == 1).then_some(0)).ok_or_else(|| {
            ErrorKind::NotAllowed
                .because(format!("the frames of `{}` need a time: add `for`", self.art.name(art)))
        })
    }
}
