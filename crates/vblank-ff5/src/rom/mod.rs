//! A user's ROM: reading effects out of it, and writing them back.

mod art;
mod image;
mod layout;
mod names;
mod read;

pub use image::Rom;
