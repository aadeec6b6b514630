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
mod pool;
mod read;
mod sheets;
mod space;
mod stack;

pub(crate) use blocks::Block;
pub(crate) use image::Origin;
pub use image::Rom;
pub(crate) use layout::{ROWS, SCREEN_MASK_PALETTES, SCREEN_PALETTES, is_routine_address};
pub(crate) use names::name_in_text;
pub(crate) use pool::{FRAMES, Pool, ROUTINES};
pub use space::Overflow;
pub(crate) use stack::{Conflict, PatchStack};
