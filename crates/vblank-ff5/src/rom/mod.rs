//! A user's ROM: reading effects out of it, and writing them back.

mod art;
mod blocks;
mod edit;
mod frames;
mod image;
mod layout;
mod names;
mod pack;
mod patch;
mod read;
mod space;

pub(crate) use blocks::Block;
pub use image::Rom;
pub(crate) use layout::ROWS;
pub(crate) use read::{FRAMES, Pool, ROUTINES};
pub use space::Overflow;
