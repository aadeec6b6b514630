//! The list of systems.

use vblank_system::System;

/// Every system, in the order in which they are asked to recognise a path.
pub const SYSTEMS: &[&System] =
    &[&vblank_pokemon::SYSTEM, &vblank_ff5::SYSTEM, &vblank_ff7::SYSTEM, &vblank_stage::SYSTEM];
