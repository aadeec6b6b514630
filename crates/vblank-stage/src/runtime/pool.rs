//! Many short lists in one array, so that a snapshot is one copy and freed room is used again.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// A list in a [`Pool`]. The default is empty and holds no room.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    start: u32,
    len: u16,
    /// Zero, or a power of two.
    room: u16,
}

impl List {
    pub(crate) fn len(self) -> usize {
        self.len.into()
    }

    /// Where its item is, if it has just one. That holds until the list changes.
    pub(crate) fn only(self) -> Option<u32> {
        (self.len == 1).then_some(self.start)
    }
}

pub(crate) struct Pool<T> {
    items: Vec<T>,
    /// The starts of unused blocks, by the logarithm of their room.
    free: [Vec<u32>; 16],
    in_use: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Default::default(), in_use: 0 }
    }
}

impl<T: Copy + Default> Pool<T> {
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.items.clone_from(&other.items);
        self.free.clone_from(&other.free);
        self.in_use = other.in_use;
    }

    /// The items of all lists together.
    pub(crate) fn in_use(&self) -> usize {
        self.in_use
    }

    /// The item that [`List::only`] told of.
    #[inline]
    pub(crate) fn item_mut(&mut self, place: u32) -> &mut T {
        &mut self.items[place as usize]
    }

    pub(crate) fn add(&mut self, items: impl ExactSizeIterator<Item = T>) -> List {
        let mut list = List::default();
        self.resize(&mut list, items.len());
        self[list].iter_mut().zip(items).for_each(|(place, item)| *place = item);
        list
    }

    #[inline]
    pub(crate) fn assign(&mut self, list: &mut List, items: &[T]) {
        self.resize(list, items.len());
        self[*list].copy_from_slice(items);
    }

    pub(crate) fn push(&mut self, list: &mut List, item: T) {
        self.resize(list, list.len() + 1);
        self[*list][list.len() - 1] = item;
    }

    pub(crate) fn remove(&mut self, list: &mut List, index: usize) -> T {
        let item = self[*list][index];
        self[*list].copy_within(index + 1.., index);
        self.resize(list, list.len() - 1);
        item
    }

    pub(crate) fn release(&mut self, list: List) {
        self.in_use -= list.len();
        if list.room > 0 {
            self.free[list.room.ilog2() as usize].push(list.start);
        }
    }

    /// New items hold whatever was there before.
    #[inline]
    fn resize(&mut self, list: &mut List, len: usize) {
        if len > list.room.into() {
            self.grow(list, len.next_power_of_two());
        }
        self.in_use = self.in_use + len - list.len();
        list.len = len as u16;
    }

    fn grow(&mut self, list: &mut List, room: usize) {
        let start = self.free[room.ilog2() as usize].pop().unwrap_or_else(|| {
            self.items.resize(self.items.len() + room, T::default());
            (self.items.len() - room) as u32
        });
        let old = list.start as usize;
        self.items.copy_within(old..old + list.len(), start as usize);
        self.release(List { len: 0, ..*list });
        *list = List { start, len: list.len, room: room as u16 };
    }
}

impl<T> Index<List> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List) -> &[T] {
        &self.items[list.start as usize..list.start as usize + list.len()]
    }
}

impl<T> IndexMut<List> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: List) -> &mut [T] {
        &mut self.items[list.start as usize..list.start as usize + list.len()]
    }
}
