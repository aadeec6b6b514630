//! From the pictures in a project to the tiles and colours that its build would make of them.

mod artwork;
mod colors;
mod converter;
mod jasc;
mod options;
mod plan;
mod test_card;
mod tiles;

pub use artwork::Art;
pub(crate) use artwork::Frames;
pub(crate) use converter::GfxConverter;
pub(crate) use plan::{GfxInput, GfxPlan};
pub(crate) use tiles::TILE_BYTES;
