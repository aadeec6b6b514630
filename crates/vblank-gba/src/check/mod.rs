//! Finding the mistakes in a project's animations and art.

mod all;
mod array;
mod battle_tables;
mod checked;
mod clipping;
mod flow;
mod makers;
mod pictures;
mod scale;
mod sprite;
mod tile_order;
mod usage;
mod values;

pub use usage::{SpriteUse, Usage};
