//! What one frame shows, as a list for a renderer or a host engine to draw.

mod blend;
mod effects;
mod shape;
mod sprite;

use alloc::vec::Vec;

pub use blend::BlendMode;
pub use effects::{Brightness, Effects, Tint};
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
    /// The screen effects that are applied once the content is drawn.
    pub effects: Effects,
    /// How each sprite or shape is combined with what is behind it. A layer with screen effects is
    /// first drawn whole, and combined as one picture.
    pub blend: BlendMode,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content<'art> {
    /// Sprites, back to front.
    Sprites(Vec<Sprite<'art>>),
    /// Lines, areas and text, back to front.
    Shapes(Vec<Shape>),
}

impl<'art> Layer<'art> {
    fn new(content: Content<'art>) -> Self {
        Self { content, effects: Effects::default(), blend: BlendMode::Normal }
    }

    /// Sprites, back to front.
    pub fn sprites(sprites: Vec<Sprite<'art>>) -> Self {
        Self::new(Content::Sprites(sprites))
    }

    /// Lines, areas and text, back to front.
    pub fn shapes(shapes: Vec<Shape>) -> Self {
        Self::new(Content::Shapes(shapes))
    }

    /// The same layer with screen effects.
    pub fn with_effects(self, effects: Effects) -> Self {
        Self { effects, ..self }
    }

    /// The same layer in another blend mode.
    pub fn with_blend(self, blend: BlendMode) -> Self {
        Self { blend, ..self }
    }
}
