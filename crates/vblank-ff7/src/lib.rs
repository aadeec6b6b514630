//! The field scripts of Final Fantasy VII: read, played, explained, checked and written back.
//!
//! [`format`](mod@format) reads a [`Field`], and a [`Player`](player::Player) runs it. The trigger
//! [`line`](mod@line) and the [`Cast`] also work by themselves, in any game.
#![cfg_attr(not(feature = "std"), no_std)]
#![cfg_attr(not(feature = "adapter"), allow(dead_code, unused_imports))]

extern crate alloc;

mod cast;
mod geometry;
pub mod line;
mod rules;

#[cfg(feature = "fields")]
pub mod dialogue;
#[cfg(feature = "fields")]
mod field;
#[cfg(feature = "fields")]
pub mod format;
#[cfg(feature = "fields")]
pub mod opcode;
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
#[cfg(feature = "adapter")]
#[doc(hidden)]
pub mod run;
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
