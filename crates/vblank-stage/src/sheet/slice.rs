//! Slices: the boxes and points that an artist draws over the frames.

use alloc::{string::String, vec::Vec};

use vblank_core::{Point, Rect};

/// A named box that can change from frame to frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// In the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// A [`Slice`] from one frame on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SliceKey {
    /// The frame from which it holds.
    pub frame: usize,
    /// Its box on the canvas. An empty one hides the slice.
    pub bounds: Rect,
    /// The middle of its nine patches, counted from its corner.
    pub center: Option<Rect>,
    /// Its pivot, counted from its corner.
    pub pivot: Option<Point>,
}

impl Slice {
    /// The key that holds in `frame`, unless the slice is absent or hidden there.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)]
            .last()
            .filter(|key| !key.bounds.is_empty())
    }
}
