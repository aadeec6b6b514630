//! The crate's tests, in one program so that they link once.

mod assembly;
mod checks;
mod drawing;
mod fingerprints;
mod manual;
mod patches;
mod picture;
mod properties;
#[cfg(feature = "shared-suites")]
mod real_layout;
mod roms;
mod sources;
mod support;
mod texts;
