//! What an Aseprite file holds.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::iter;

use vblank_core::{Point, Rgba, Size};

use super::blend::{BlendMode, Editor};
use crate::sheet::{Slice, Tag};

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
    /// Whether a group is flattened first, and then blended as one layer.
    pub(super) composes_groups: bool,
    pub(super) editor: Editor,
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
    /// The name of its blend mode, unless that is normal.
    pub blend_mode: Option<&'static str>,
    pub(super) blend: BlendMode,
    /// Its place among the layers that it is blended with, which a cel's z-index adds to.
    pub(super) order: usize,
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
    pub user_text: String,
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

    /// The layer and the user data of each cel of `frame` that has any.
    pub(crate) fn user_texts(&self, frame: usize) -> impl Iterator<Item = (usize, &str)> {
        let texts = self
            .cels_of(frame)
            .map(|(layer, cel)| (layer, self.contents[cel.content].user_text.trim()));
        texts.filter(|(_, text)| !text.is_empty())
    }

    pub(super) fn cels_of(&self, frame: usize) -> impl Iterator<Item = (usize, Cel)> {
        self.cels.range((frame, 0)..=(frame, usize::MAX)).map(|(&(_, layer), &cel)| (layer, cel))
    }

    /// Whether a layer is part of the picture of `root`, or of the whole file's. A root is drawn
    /// even when it is hidden.
    pub(crate) fn is_drawn(&self, layer: usize, root: Option<usize>) -> bool {
        let mut below_root = self.ancestry(layer).take_while(|&layer| Some(layer) != root);
        root.is_none_or(|root| self.ancestry(layer).any(|layer| layer == root))
            && below_root.all(|layer| self.layers[layer].visible && !self.layers[layer].reference)
    }
}
