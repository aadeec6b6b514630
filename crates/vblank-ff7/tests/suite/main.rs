//! The crate as its users see it.

mod checks;
mod conformance;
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
