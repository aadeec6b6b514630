//! From the pictures in a project to the tiles and colours that its build would make of them.

mod artwork;
mod card;
mod colors;
mod recipe;
mod tiles;
mod workshop;

pub use artwork::Art;
pub(crate) use artwork::Frames;
pub(crate) use recipe::{Ingredient, Recipe};
pub(crate) use tiles::TILE_BYTES;
pub(crate) use workshop::Workshop;
