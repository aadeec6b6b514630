//! The crate's tests, in one program so that they link once.

mod art;
mod assembly;
mod checks;
mod drawing;
mod fingerprints;
mod hex;
mod language;
mod manual;
mod patches;
mod picture;
mod properties;
#[cfg(feature = "shared-suites")]
mod real_layout;
mod roms;
mod sharing;
mod sources;
mod support;
mod texts;
