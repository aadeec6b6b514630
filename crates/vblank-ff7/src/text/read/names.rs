//! What a text defines, and where each name was looked up, for editors.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::words::Word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NameKind {
    Entity,
    /// With the part of the text that its entity takes up.
    Label(Range<usize>),
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) kind: NameKind,
    pub(crate) span: Range<usize>,
    pub(crate) uses: Vec<Range<usize>>,
}

/// By the offset of each definition.
#[derive(Clone, Default)]
pub(super) struct Uses(RefCell<HashMap<usize, Vec<Range<usize>>>>);

impl Uses {
    pub(super) fn add(&self, definition: Word, word: Word) {
        self.0.borrow_mut().entry(definition.start).or_default().push(word.span());
    }

    pub(super) fn take(&self, kind: NameKind, definition: Word) -> Definition {
        let mut uses = self.0.borrow_mut().remove(&definition.start).unwrap_or_default();
        // Several slots can share one `at`.
        uses.dedup();
        Definition { kind, span: definition.span(), uses }
    }
}
