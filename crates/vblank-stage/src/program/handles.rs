//! What each handle stands for in one script.

use alloc::vec::Vec;
use core::hash::Hasher;

use super::{Compiled, RoutineKind, op::Animation, table::Id};
use crate::hash::StableHasher;

/// The handle of a name is a hash of it, so it means the same after any edit of the script.
pub(crate) fn handle_of(name: &str) -> u64 {
    let mut hasher = StableHasher::default();
    hasher.write(name.as_bytes());
    hasher.finish()
}

/// Things of one kind, in the order of their handles.
#[derive(Debug)]
pub(crate) struct HandleIndex<T>(Vec<(u64, T)>);

impl<T> Default for HandleIndex<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, T> FromIterator<(&'a str, T)> for HandleIndex<T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(named: I) -> Self {
        let mut rows: Vec<_> = named.into_iter().map(|(name, it)| (handle_of(name), it)).collect();
        rows.sort_unstable_by_key(|&(handle, _)| handle);
        Self(rows)
    }
}

impl<T: Copy> HandleIndex<T> {
    #[inline]
    pub(crate) fn get(&self, handle: u64) -> Option<T> {
        self.at_or_below(handle).filter(|&(_, past)| past == 0).map(|(found, _)| found)
    }

    /// Also gives how far `handle` lies past it: the handles of an array's elements count on from the array's.
    #[inline]
    pub(crate) fn at_or_below(&self, handle: u64) -> Option<(T, u64)> {
        let below = self.0.partition_point(|&(own, _)| own <= handle);
        let (own, found) = self.0[below.checked_sub(1)?];
        Some((found, handle - own))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Handles {
    pub types: HandleIndex<Id>,
    /// With the slots.
    pub animations: HandleIndex<Animation>,
    pub variables: HandleIndex<Id>,
    pub globals: HandleIndex<Id>,
    pub functions: HandleIndex<Id>,
}

impl Handles {
    pub(crate) fn of(code: &Compiled) -> Self {
        let routines = |kind| {
            let all = code.routines.iter().filter(move |(_, routine)| routine.kind == kind);
            all.map(|(id, _)| (code.routines.name(id), id))
        };
        let fields = |is_slot| {
            let all = code.fields.iter().filter(move |&(id, ())| code.is_slot(id) == is_slot);
            all.map(|(id, ())| (code.fields.name(id), id))
        };
        let animations =
            routines(RoutineKind::Animation).map(|(name, id)| (name, Animation::Named(id)));
        let slots = fields(true).map(|(name, id)| (name, Animation::Slot(id)));
        Self {
            types: code.declared_types().map(|(id, _)| (code.types.name(id), id)).collect(),
            animations: animations.chain(slots).collect(),
            variables: fields(false).collect(),
            globals: code.globals.iter().map(|(id, _)| (code.globals.name(id), id)).collect(),
            functions: routines(RoutineKind::Function).collect(),
        }
    }
}
