//! Tables whose older part is shared.
//!
//! Nearly every unit of a project starts with the same large header. What that header declares is
//! kept once, and each unit adds a layer of its own.

use std::ops::Index;
use std::sync::Arc;

use crate::word::{Word, WordMap};

#[derive(Clone)]
pub(crate) struct LayeredVec<T> {
    shared: Arc<Vec<T>>,
    own: Vec<T>,
}

impl<T> Default for LayeredVec<T> {
    fn default() -> Self {
        Self { shared: Arc::default(), own: Vec::new() }
    }
}

impl<T: Clone> LayeredVec<T> {
    #[inline]
    pub(crate) fn len(&self) -> u32 {
        (self.shared.len() + self.own.len()) as u32
    }

    /// Adds `item`, and gives its index.
    #[inline]
    pub(crate) fn push(&mut self, item: T) -> u32 {
        self.own.push(item);
        self.len() - 1
    }

    /// Makes all of it shared, so that a clone costs nothing.
    pub(crate) fn share(&mut self) {
        Arc::make_mut(&mut self.shared).append(&mut self.own);
    }
}

impl<T> Index<u32> for LayeredVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        let index = index as usize;
        self.shared.get(index).unwrap_or_else(|| &self.own[index - self.shared.len()])
    }
}

#[derive(Clone)]
pub(crate) struct LayeredMap<T> {
    shared: Arc<WordMap<T>>,
    own: WordMap<T>,
}

impl<T> Default for LayeredMap<T> {
    fn default() -> Self {
        Self { shared: Arc::default(), own: WordMap::default() }
    }
}

impl<T: Copy> LayeredMap<T> {
    #[inline]
    pub(crate) fn get(&self, word: Word) -> Option<&T> {
        self.own.get(&word).or_else(|| self.shared.get(&word))
    }

    /// Sets the value of `word`, and gives the one that it had.
    #[inline]
    pub(crate) fn insert(&mut self, word: Word, value: T) -> Option<T> {
        self.own.insert(word, value).or_else(|| self.shared.get(&word).copied())
    }

    pub(crate) fn reserve(&mut self, more: usize) {
        self.own.reserve(more);
    }

    /// Every value, in no order.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        let unchanged = self.shared.iter().filter(|(word, _)| !self.own.contains_key(word));
        unchanged.map(|(_, value)| value).chain(self.own.values())
    }

    /// Makes all of it shared, so that a clone costs nothing.
    pub(crate) fn share(&mut self) {
        Arc::make_mut(&mut self.shared).extend(std::mem::take(&mut self.own));
    }
}
