//! A project's C source, read as animations, the sprites that play them, and their art.

mod array_art;
mod assets;
mod attributes;
mod catalog;
mod digest;
mod encoding;
mod items;
mod known;
mod layout;
mod loaded;
mod look;
mod memory;
mod overrides;
mod project;
mod species;
mod sprite_art;
mod sprite_def;
mod subsprites;

pub(crate) use assets::{GfxSlice, ascends};
pub(crate) use catalog::Origin;
pub(crate) use digest::bare_text;
pub(crate) use encoding::fields_of;
pub use items::{Item, Kind};
pub(crate) use known::{BATTLE_PALETTES, BATTLE_SHEETS, FIRST_BATTLE_TAG};
pub use layout::{Focus, Layout};
pub use loaded::{Animation, LoadedItem, Spelling, Table};
pub use look::{Look, View};
pub(crate) use memory::commands_of;
pub use overrides::Overrides;
pub use project::Checkout;
pub(crate) use sprite_art::TileSource;
pub(crate) use sprite_def::SpriteDef;
