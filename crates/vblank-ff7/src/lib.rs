//! The field scripts of Final Fantasy VII: read, played, explained, checked and written back.
//!
//! [`format`](mod@format) reads a [`Field`], and a [`Player`](player::Player) runs it. The trigger
//! [`line`](mod@line) and the [`Cast`] also work by themselves, in any game.
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(feature = "adapter")]
mod adapter;
mod cast;
mod cursor;
pub mod dialogue;
mod field;
pub mod format;
mod geometry;
pub mod line;
pub mod opcode;
pub mod player;
mod role;
mod rules;
mod variable;

#[cfg(feature = "std")]
pub mod check;
#[cfg(feature = "std")]
mod reach;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod run;
#[cfg(feature = "std")]
pub mod text;

pub use cast::Cast;
pub use field::{Destination, Entity, Field, Gateway, Model, Script, Triangle, Walkmesh};
pub use geometry::{Direction, Segment, Vec3};
pub use role::Role;
pub use rules::{Platform, Rules};
pub use variable::{NotAVariable, Variable};

#[cfg(feature = "adapter")]
pub use adapter::SYSTEM;
