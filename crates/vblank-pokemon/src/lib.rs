//! A Pokémon checkout as vblank's front ends see it.
//!
//! `battle` plays whole moves by running the checkout's own script and C, with the pictures and
//! strings that `assets` makes for it. `check` finds their mistakes by playing them in each of the
//! `scenarios`, and `diff` finds those that an edit can bear on.
//! `adapter` offers those, and the sprites of `vblank-gba`.
//!
//! This crate is internal: it may change in any release.

mod adapter;
mod assets;
mod battle;
mod check;
mod diff;
mod scenarios;

pub use adapter::SYSTEM;
