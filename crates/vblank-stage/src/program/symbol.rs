//! Names as values: an animation, some art, a palette or a box in a variable.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::hash::Hasher;

use super::table::Id;
use crate::hash::StableHasher;

/// The value of a name: a positive hash of it. So a value in a snapshot means the same after any
/// edit of the script. Stored snapshots hold these numbers, so this must never change.
pub(crate) fn value_of(name: &str) -> i32 {
    let mut hasher = StableHasher::default();
    hasher.write(name.as_bytes());
    (hasher.finish() >> 34) as i32 | 1 << 30
}

/// All that has one name.
#[derive(Debug)]
pub(crate) struct Symbol {
    pub name: String,
    pub animation: Option<Id>,
    pub art: Option<Id>,
    pub palette: Option<Id>,
}

/// The names that a script uses as values.
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    pub by_value: BTreeMap<i32, Symbol>,
    /// Those among the first values of each global variable or array, by its first word.
    pub in_globals: BTreeMap<u32, Vec<i32>>,
}

impl Symbols {
    pub(crate) fn get(&self, value: i32) -> Option<&Symbol> {
        self.by_value.get(&value)
    }
}
