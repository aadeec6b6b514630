//! Things with names, numbered in the order of their declaration.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::ops::{Index, IndexMut};

/// A number in a [`Table`].
pub(crate) type Id = u16;

#[derive(Debug)]
pub(crate) struct Table<T> {
    rows: Vec<(String, T)>,
    ids: BTreeMap<String, Id>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), ids: BTreeMap::new() }
    }
}

impl<T> Table<T> {
    /// Adds a row. The compiler sees to it that the name is new and that its number fits.
    pub(crate) fn push(&mut self, name: &str, value: T) -> Id {
        let id = self.rows.len() as Id;
        self.rows.push((name.into(), value));
        self.ids.insert(name.into(), id);
        id
    }

    /// Gives a row a second name, unless that is taken.
    #[cfg(feature = "files")]
    pub(crate) fn alias(&mut self, name: &str, id: Id) {
        self.ids.entry(name.into()).or_insert(id);
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn id(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    /// The rows whose names start so.
    pub(crate) fn with_prefix(&self, prefix: &str) -> impl Iterator<Item = Id> {
        self.ids
            .range(String::from(prefix)..)
            .take_while(move |(name, _)| name.starts_with(prefix))
            .map(|(_, &id)| id)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.id(name).map(|id| &self[id])
    }

    pub(crate) fn name(&self, id: Id) -> &str {
        &self.rows[usize::from(id)].0
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.rows.iter().enumerate().map(|(id, (_, value))| (id as Id, value))
    }
}

impl<T> Index<Id> for Table<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.rows[usize::from(id)].1
    }
}

impl<T> IndexMut<Id> for Table<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.rows[usize::from(id)].1
    }
}
