//! The C API of the stage. `include/vblank.h` is made from this crate, and opens with the rules for every call.
//!
//! This is the one crate of vblank with `unsafe` code. It wraps the public API of `vblank-stage`, and
//! reads C's pointers only through `pointers`.
#![allow(unsafe_code)]
// Every function asks the same of its pointers, and the header says that once.
#![allow(clippy::missing_safety_doc)]

pub mod actor;
pub mod drawing;
pub mod externs;
pub mod handles;
pub mod input;
pub mod loader;
mod pointers;
pub mod program;
mod registry;
pub mod reports;
pub mod snapshot;
pub mod stage;
pub mod status;
mod text;
pub mod units;
