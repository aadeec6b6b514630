//! Points, rectangles and colours.
#![allow(missing_docs)]

use vblank_stage::{Point, Rect, Rgba, Size};

/// In pixels. y grows downwards.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbPoint {
    pub x: i32,
    pub y: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbSize {
    pub width: u32,
    pub height: u32,
}

/// By its top left corner.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbRect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// In sRGB, and not premultiplied.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbColor {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

/// An actor's number, as a script's variable holds it. 0 is nobody, and no number is used twice.
pub type VbActor = i32;

impl From<Point> for VbPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<Size> for VbSize {
    fn from(Size { width, height }: Size) -> Self {
        Self { width, height }
    }
}

impl From<Rect> for VbRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Rgba> for VbColor {
    fn from(Rgba { r, g, b, a }: Rgba) -> Self {
        Self { r, g, b, a }
    }
}

pub(crate) fn actor_or_nobody(actor: Option<vblank_stage::ActorId>) -> VbActor {
    actor.map_or(0, |actor| actor.number())
}
