//! What every vblank player shares: units, art, and the [`Scene`] that a frame shows.
//!
//! ```
//! use vblank_core::{Image, Layer, Point, Rgba, Scene, Size, Sprite};
//!
//! let dot = Image::indexed(Size::new(1, 1), vec![1], vec![Rgba::TRANSPARENT, Rgba::WHITE]).unwrap();
//! let mut scene = Scene::new(Size::new(16, 16));
//! scene.layers.push(Layer::sprites(vec![Sprite::new(&dot, Point::new(8, 8))]));
//! ```
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod affine;
pub mod bytes;
mod color;
mod geometry;
mod image;
pub mod number;
mod rule;
mod scene;
mod units;
pub mod words;

#[cfg(feature = "std")]
mod diagnostic;
#[cfg(feature = "std")]
mod location;
#[cfg(feature = "std")]
pub mod suggest;

pub use color::{Rgb555, Rgba};
pub use geometry::{Flip, Point, Rect, Size};
pub use image::{Image, Pixels};
pub use rule::{Rule, Severity};
pub use scene::*;
pub use units::{Angle, Frame, FrameRate, Matrix, Scale};

#[cfg(feature = "std")]
pub use diagnostic::{Diagnostic, Note};
#[cfg(feature = "std")]
pub use location::{Location, Place};
