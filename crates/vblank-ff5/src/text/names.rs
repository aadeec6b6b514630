//! Where a text defines its names and where it uses them, for an editor.

use std::cell::RefCell;
use std::ops::Range;

use super::keywords::Kind;

/// A name that a text defines. All ranges are bytes of the text.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub owner: Owner,
    pub definition: Range<usize>,
    pub uses: Vec<Range<usize>>,
}

/// What has a [`Name`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Section(Kind),
    /// With the routine in which it is known.
    Label(Range<usize>),
}

/// The names that the reader has met, in the order of their definitions.
#[derive(Default)]
pub(super) struct NameLog(RefCell<Vec<Name>>);

/// A name's place in its [`NameLog`].
#[derive(Clone, Copy, Debug)]
pub(super) struct NameId(usize);

impl NameLog {
    pub(super) fn define(&self, owner: Owner, definition: Range<usize>) -> NameId {
        let mut names = self.0.borrow_mut();
        names.push(Name { owner, definition, uses: Vec::new() });
        NameId(names.len() - 1)
    }

    pub(super) fn add_use(&self, NameId(name): NameId, at: Range<usize>) {
        self.0.borrow_mut()[name].uses.push(at);
    }

    /// All of them. Each of `tied` pairs two names that must be spelt alike, and so become one.
    pub(super) fn finish(self, tied: &[(NameId, NameId)]) -> Vec<Name> {
        let mut names: Vec<Option<Name>> = self.0.into_inner().into_iter().map(Some).collect();
        for &(NameId(kept), NameId(merged)) in tied {
            if let (Some(merged), Some(kept)) = (names[merged].take(), &mut names[kept]) {
                kept.uses.extend([merged.definition].into_iter().chain(merged.uses));
            }
        }
        names.into_iter().flatten().collect()
    }
}
