//! The field scripts of Final Fantasy VII: read, played, explained, checked and written back.
//!
//! [`format`](mod@format) reads a [`Field`], and a [`Player`](player::Player) runs it. The trigger
//! [`line`](mod@line) and the [`Cast`] also work by themselves, in any game.
//!
//! ```
//! use vblank_ff7::player::{Arrival, Buttons, Player};
//! # let bytes = include_bytes!("../tests/data/conformance/fields/seed_00");
//!
//! let field = vblank_ff7::format::read_field(bytes)?;
//! let mut events = Vec::new();
//! let mut player = Player::enter(&field, Arrival::new(&field), &mut events);
//! let start = player.hero().position();
//! player.tick(&field, Buttons::UP.into(), &mut events);
//! assert_ne!(player.hero().position(), start);
//! # Ok::<(), vblank_ff7::format::FormatError>(())
//! ```
//!
//! Beyond this example the crate is internal, and may change in any release. The promised API for
//! games is `vblank-stage`.
#![cfg_attr(not(feature = "std"), no_std)]
#![cfg_attr(not(feature = "adapter"), allow(dead_code, unused_imports))]

extern crate alloc;

mod cast;
mod geometry;
pub mod line;
mod roots;
mod rules;

#[cfg(feature = "fields")]
mod dialogue;
#[cfg(feature = "fields")]
mod field;
#[cfg(feature = "fields")]
pub mod format;
#[cfg(feature = "fields")]
mod opcode;
#[cfg(feature = "fields")]
pub mod player;
#[cfg(feature = "fields")]
mod role;
#[cfg(feature = "fields")]
mod variable;

#[cfg(feature = "adapter")]
mod adapter;
#[cfg(feature = "std")]
pub mod check;
#[cfg(feature = "std")]
mod reach;
#[cfg(all(test, feature = "adapter"))]
mod tests;
#[cfg(feature = "std")]
pub mod text;

pub use cast::Cast;
pub use geometry::{Direction, Segment, Vec3};
pub use rules::{Platform, Rules};
#[cfg(feature = "fields")]
pub use {
    field::{Destination, Entity, Field, Gateway, Model, Script, Triangle, Walkmesh},
    role::Role,
    variable::{NotAVariable, Variable},
};

#[cfg(feature = "adapter")]
pub use adapter::SYSTEM;
