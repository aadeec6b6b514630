//! The crate's tests, in one program so that they link once.

mod bios;
mod emulator;
mod memory;
mod recorded;
mod support;
mod video;
