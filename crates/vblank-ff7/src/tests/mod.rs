//! Tests of the whole crate. They lie here, since most use its private `Run`.

mod checks;
mod data;
mod documented;
mod formats;
mod manual;
mod playing;
mod properties;
#[cfg(feature = "shared-suites")]
mod reference;
mod rooms;
mod texts;
mod walks;
