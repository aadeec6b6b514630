//! What one frame shows, as a list for a renderer or a host engine to draw.

mod effects;
mod objects;
mod shape;
mod sprite;

use alloc::vec::Vec;

pub use effects::*;
pub use objects::{BlendRegisters, Object, Objects};
pub use shape::{Anchor, Figure, Mark, MarkKind, Shape};
pub use sprite::{Bounds, Sprite, Transform};

use crate::{Rgba, Size};

/// One frame's picture. It borrows its art from the program that is playing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Scene<'art> {
    /// The size of the screen.
    pub size: Size,
    /// Fills the screen behind the layers. Where it is transparent the viewer chooses a backdrop,
    /// and may crop the picture to what is drawn.
    pub backdrop: Rgba,
    /// Back to front.
    pub layers: Vec<Layer<'art>>,
    /// Dims the whole screen.
    pub brightness: Brightness,
    /// Overlays that explain the picture. They are drawn only on request.
    pub marks: Vec<Mark>,
}

impl Scene<'_> {
    /// An empty, transparent screen.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            backdrop: Rgba::TRANSPARENT,
            layers: Vec::new(),
            brightness: Brightness::FULL,
            marks: Vec::new(),
        }
    }
}

/// Things that are drawn together and share screen effects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layer<'art> {
    /// What is drawn.
    pub content: Content<'art>,
    /// What is then done to it.
    pub effects: Effects,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content<'art> {
    /// Sprites, back to front.
    Sprites(Vec<Sprite<'art>>),
    /// Sprites under the rules of the Game Boy Advance's hardware.
    Objects(Objects<'art>),
    /// Lines, areas and text, back to front.
    Shapes(Vec<Shape>),
}

impl<'art> Layer<'art> {
    /// Sprites, back to front.
    pub fn sprites(sprites: Vec<Sprite<'art>>) -> Self {
        Self { content: Content::Sprites(sprites), effects: Effects::default() }
    }

    /// Sprites under the rules of the Game Boy Advance's hardware.
    pub fn objects(objects: Objects<'art>) -> Self {
        Self { content: Content::Objects(objects), effects: Effects::default() }
    }

    /// Lines, areas and text, back to front.
    pub fn shapes(shapes: Vec<Shape>) -> Self {
        Self { content: Content::Shapes(shapes), effects: Effects::default() }
    }

    /// The same layer with screen effects.
    pub fn with_effects(self, effects: Effects) -> Self {
        Self { effects, ..self }
    }
}
