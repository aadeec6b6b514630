//! The crate as its users see it.

mod conformance;
mod data;
