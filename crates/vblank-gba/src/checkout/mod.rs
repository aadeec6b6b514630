//! A project's C source, read as animations, the sprites that play them, and their art.

mod array_art;
mod assets;
mod attributes;
mod catalog;
mod digest;
mod encoding;
mod items;
mod layout;
mod loaded;
mod memory;
mod overrides;
mod project;
mod sprite_art;
mod sprite_def;

pub(crate) use assets::ascends;
pub(crate) use catalog::Origin;
pub(crate) use encoding::fields_of;
pub use items::{Item, Kind};
pub use layout::{Focus, Layout};
pub use loaded::{Animation, LoadedItem, Spelling, Table};
pub(crate) use memory::commands_of;
pub use overrides::Overrides;
pub use project::Checkout;
pub(crate) use sprite_def::SpriteDef;
