//! The crate's tests, in one program so that they link once.

mod assembly;
mod checks;
mod drawing;
mod manual;
mod patches;
mod picture;
mod properties;
#[cfg(feature = "shared-suites")]
mod real_layout;
mod roms;
mod support;
mod texts;
