//! What each macro stood for at each time.

use crate::layered::{LayeredMap, LayeredVec};
use crate::word::{Word, WordMap};

/// How many directives had been obeyed at some point of a unit.
pub(crate) type Clock = u32;

/// The directive that defines a macro.
#[derive(Clone, Copy)]
pub(super) struct MacroId {
    pub file: u32,
    pub directive: u32,
}

/// A `#define` or an `#undef`.
#[derive(Clone, Copy)]
struct Change {
    clock: Clock,
    definition: Option<MacroId>,
    /// The change to the same name before this one.
    previous: Option<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Macros {
    changes: LayeredVec<Change>,
    /// The index of the last change to each name.
    latest: LayeredMap<u32>,
    /// What `#pragma push_macro` has saved.
    pushed: WordMap<Vec<Option<MacroId>>>,
}

impl Macros {
    #[inline]
    pub(super) fn get(&self, name: Word, clock: Clock) -> Option<MacroId> {
        let mut change = &self.changes[*self.latest.get(name)?];
        while change.clock > clock {
            change = &self.changes[change.previous?];
        }
        change.definition
    }

    #[inline]
    pub(super) fn set(&mut self, name: Word, definition: Option<MacroId>, clock: Clock) {
        let previous = self.latest.insert(name, self.changes.len());
        self.changes.push(Change { clock, definition, previous });
    }

    pub(super) fn push(&mut self, name: Word, clock: Clock) {
        let definition = self.get(name, clock);
        self.pushed.entry(name).or_default().push(definition);
    }

    pub(super) fn pop(&mut self, name: Word, clock: Clock) {
        if let Some(definition) = self.pushed.get_mut(&name).and_then(Vec::pop) {
            self.set(name, definition, clock);
        }
    }

    /// The macros that are defined at the end, in the order of their definitions.
    pub(super) fn all(&self) -> impl Iterator<Item = MacroId> {
        let mut latest: Vec<u32> = self.latest.values().copied().collect();
        latest.sort_unstable();
        latest.into_iter().filter_map(|index| self.changes[index].definition)
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.latest.reserve(more);
    }

    pub(super) fn share(&mut self) {
        self.changes.share();
        self.latest.share();
    }
}
