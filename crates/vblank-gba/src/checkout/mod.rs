//! A project's C source, read as animations, the sprites that play them, and their art.

mod assets;
mod attributes;
mod catalog;
mod dressing;
mod encoding;
mod items;
mod layout;
mod lending;
mod memory;
mod overrides;
mod owner;
mod project;
mod subject;

pub(crate) use assets::ascends;
pub(crate) use catalog::Origin;
pub(crate) use encoding::{Field, fields_of};
pub use items::{Item, Kind};
pub(crate) use memory::commands_of;
pub use overrides::Overrides;
pub(crate) use owner::Owner;
pub use project::Checkout;
pub use subject::{Animation, Spelling, Subject, Table};
