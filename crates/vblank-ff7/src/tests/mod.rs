//! Tests of the whole crate. They lie here, since most use its private `Run`.

mod backgrounds;
mod checks;
mod data;
mod documented;
mod faults;
mod fingerprints;
mod formats;
mod language;
mod manual;
mod playing;
mod properties;
#[cfg(feature = "shared-suites")]
mod reference;
mod rooms;
mod scenery;
mod sources;
mod texts;
mod walks;
