//! A Pokémon checkout as vblank's front ends see it.
//!
//! This crate is internal: it may change in any release.

mod adapter;

pub use adapter::SYSTEM;
