//! The IPS and BPS patch formats. They know nothing of the game.

pub(crate) mod bps;
mod changes;
mod error;
pub(crate) mod ips;

pub(crate) use error::PatchError;
