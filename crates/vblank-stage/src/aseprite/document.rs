//! What an Aseprite file holds.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::iter;

use vblank_core::{Point, Rect, Rgba, Size};

/// An Aseprite file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The canvas.
    pub size: Size,
    /// How pixels are stored.
    pub color_mode: ColorMode,
    /// How long each frame lasts, in milliseconds.
    pub durations: Vec<u16>,
    /// Back to front, each group before its members.
    pub layers: Vec<Layer>,
    /// Named runs of frames.
    pub tags: Vec<Tag>,
    /// Named boxes.
    pub slices: Vec<Slice>,
    pub(super) transparent_index: u8,
    /// Each palette, by the frame from which it holds.
    pub(super) palettes: BTreeMap<usize, [Rgba; 256]>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
    /// By frame and layer.
    pub(super) cels: BTreeMap<(usize, usize), Cel>,
    pub(super) contents: Vec<Content>,
}

/// How a file stores its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorMode {
    /// Red, green, blue and alpha.
    Rgba,
    /// Grey and alpha.
    Grayscale,
    /// A number in the palette.
    Indexed,
}

impl ColorMode {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grayscale => 2,
            Self::Indexed => 1,
        }
    }
}

/// A layer, or a group of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// The number of the group that it is in.
    pub parent: Option<usize>,
    /// Its own flag: a hidden group hides it all the same.
    pub visible: bool,
    /// The name of its blend mode, unless that is normal. Only normal blending is drawn.
    pub blend_mode: Option<&'static str>,
    pub(super) opacity: u8,
    pub(super) background: bool,
    pub(super) reference: bool,
    pub(super) tileset: u32,
}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Pixels.
    Image,
    /// Other layers.
    Group,
    /// Tiles.
    Tilemap,
}

/// A named run of frames.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The first frame, counted from 0.
    pub from: usize,
    /// The last frame.
    pub to: usize,
    /// Which way it plays.
    pub direction: Direction,
    /// How many passes it makes; 0 is for ever.
    pub repeat: u16,
}

/// Which way a [`Tag`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// There and back, each way being one pass.
    PingPong,
    /// The same, from the last frame.
    PingPongReverse,
}

impl Tag {
    /// The frames of one complete play. An endless tag makes one pass, or goes there and back.
    pub fn order(&self) -> impl Iterator<Item = usize> + '_ {
        let passes = match self.repeat {
            0 => 1 + usize::from(self.bounces()),
            repeat => repeat.into(),
        };
        let reversed = matches!(self.direction, Direction::Reverse | Direction::PingPongReverse);
        (0..passes).flat_map(move |pass| {
            let backwards = reversed != (self.bounces() && pass % 2 == 1);
            // The turning frame is not shown twice.
            let first = usize::from(self.bounces() && pass > 0);
            (first..=self.to - self.from)
                .map(move |step| if backwards { self.to - step } else { self.from + step })
        })
    }

    pub(crate) fn bounces(&self) -> bool {
        matches!(self.direction, Direction::PingPong | Direction::PingPongReverse)
    }
}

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Cel {
    pub at: Point,
    pub opacity: u8,
    pub z_index: i16,
    /// Linked cels share one.
    pub content: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Content {
    /// In pixels, or in tiles.
    pub size: Size,
    pub bytes: Vec<u8>,
    /// For tiles, the bits of the number and of the x, y and diagonal flips.
    pub tile_masks: Option<[u32; 4]>,
}

#[derive(Clone, Debug)]
pub(super) struct Tileset {
    pub tile: Size,
    pub bytes: Vec<u8>,
}

impl Document {
    /// A layer's number, then those of the groups around it.
    pub fn ancestry(&self, layer: usize) -> impl Iterator<Item = usize> + '_ {
        iter::successors(Some(layer), |&layer| self.layers.get(layer)?.parent)
    }

    /// Whether a layer is part of the picture of `root`, or of the whole file's. A root is drawn
    /// even when it is hidden.
    pub(crate) fn is_drawn(&self, layer: usize, root: Option<usize>) -> bool {
        let mut below_root = self.ancestry(layer).take_while(|&layer| Some(layer) != root);
        root.is_none_or(|root| self.ancestry(layer).any(|layer| layer == root))
            && below_root.all(|layer| self.layers[layer].visible && !self.layers[layer].reference)
    }
}
