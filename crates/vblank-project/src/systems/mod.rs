//! One adapter for each engine.

mod ff5;
mod ff7;
mod gba;
mod stage;

pub use gba::{Curve, Motion, ease};
use vblank_core::Rule;

use crate::interface::{Setting, System};

/// In the order in which they are asked to recognise a path.
pub(crate) const SYSTEMS: &[&System] = &[&gba::SYSTEM, &ff5::SYSTEM, &ff7::SYSTEM, &stage::SYSTEM];

/// Every setup key that is also a flag, with the name of its system. Systems may share a key.
pub fn settings() -> impl Iterator<Item = (&'static str, &'static Setting)> {
    SYSTEMS.iter().flat_map(|system| system.settings.iter().map(|setting| (system.name, setting)))
}

/// Every code that a check can report, with the name of its system. Systems may share a code.
pub fn rules() -> impl Iterator<Item = (&'static str, Rule)> {
    SYSTEMS.iter().flat_map(|system| (system.rules)().into_iter().map(|rule| (system.name, rule)))
}
