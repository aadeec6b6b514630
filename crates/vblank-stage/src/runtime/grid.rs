//! Finds overlapping boxes in time that grows with their number, whatever their sizes.
//!
//! There is a grid for each power of two. A box is filed once, by its corner, in the finest grid whose
//! cells are as large as it is, and looks for partners in that grid and the coarser ones.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use vblank_core::Rect;

use super::actors::ActorIndex;
use crate::program::op::BoxKind;

const FINEST: u32 = 4;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// All that the box has covered in this tick, if it is `swept`.
    pub rect: Rect,
    pub row: u32,
    /// The next entry of its bucket.
    next: u32,
    pub kind: BoxKind,
    /// The logarithm of the side of its grid's cells.
    level: u8,
    pub swept: bool,
    /// Its layer among the actor's threads, and its place among the boxes of the frame.
    pub source: (u8, u8),
}

#[derive(Default)]
pub(super) struct Grid {
    entries: Vec<Entry>,
    /// The first entry of each bucket. Their number is a power of two.
    buckets: Vec<u32>,
    /// For each kind of box, a bit for each level that has one.
    levels: [u64; 3],
}

impl Grid {
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.levels = [0; 3];
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        row: ActorIndex,
        kind: BoxKind,
        rect: Rect,
        swept: bool,
        source: (u8, u8),
    ) {
        let level = u64::from(rect.width.max(rect.height)).next_power_of_two().ilog2().max(FINEST);
        self.levels[kind as usize] |= 1 << level;
        self.entries.push(Entry {
            rect,
            row: row as u32,
            next: NONE,
            kind,
            level: level as u8,
            swept,
            source,
        });
    }

    /// Cells side by side get buckets side by side, which keeps a large stage in the cache.
    #[inline]
    fn bucket(&self, kind: BoxKind, level: u32, column: i64, row: i64) -> usize {
        let line = (row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ (u64::from(level) * 3 + kind as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
        ((line >> 32).wrapping_add(column as u64) & (self.buckets.len() as u64 - 1)) as usize
    }

    /// Shows `visit` each pair that might overlap, with whether it does. A pair can come twice.
    pub(super) fn search<B>(
        &mut self,
        mut visit: impl FnMut(&Entry, &Entry, bool) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.file();
        for (index, entry) in self.entries.iter().enumerate() {
            // Of two boxes on one level, only one looks for the other.
            let (partner, finest) = match entry.kind {
                BoxKind::Attack => (BoxKind::Hurt, entry.level),
                BoxKind::Hurt => (BoxKind::Attack, entry.level + 1),
                BoxKind::Bounds => (BoxKind::Bounds, entry.level),
            };
            let mut levels = self.levels[partner as usize] >> finest << finest;
            while levels != 0 {
                let level = levels.trailing_zeros();
                levels &= levels - 1;
                let cells = |from: i32, to: i32| {
                    ((i64::from(from) + 1) - (1 << level)) >> level
                        ..((i64::from(to) - 1) >> level) + 1
                };
                let after = if (entry.kind, u32::from(entry.level)) == (partner, level) {
                    index as u32 + 1
                } else {
                    0
                };
                for row in cells(entry.rect.y, entry.rect.bottom()) {
                    for column in cells(entry.rect.x, entry.rect.right()) {
                        let mut next = self.buckets[self.bucket(partner, level, column, row)];
                        // A bucket lists its entries from the last to the first.
                        while let Some(other) =
                            self.entries.get(next as usize).filter(|_| next >= after)
                        {
                            next = other.next;
                            if other.kind == partner && other.row != entry.row {
                                visit(entry, other, overlap(entry.rect, other.rect))?;
                            }
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn file(&mut self) {
        self.buckets.clear();
        self.buckets.resize((2 * self.entries.len()).next_power_of_two(), NONE);
        for index in 0..self.entries.len() {
            let Entry { rect, kind, level, .. } = self.entries[index];
            let bucket = self.bucket(
                kind,
                level.into(),
                i64::from(rect.x) >> level,
                i64::from(rect.y) >> level,
            );
            self.entries[index].next = core::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }
}

/// Whether two boxes share a pixel. It has no branch, since the answer is hard to predict.
#[inline]
fn overlap(a: Rect, b: Rect) -> bool {
    let meet = |a: i32, a_length: u32, b: i32, b_length: u32| {
        let distance = i64::from(b) - i64::from(a);
        (distance < i64::from(a_length)) & (-distance < i64::from(b_length))
    };
    meet(a.x, a.width, b.x, b.width) & meet(a.y, a.height, b.y, b.height)
}
