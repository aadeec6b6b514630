//! What a player's state looks like: the motes, each combatant, and the layers' screen effects.
//!
//! The pieces are separate, so that a host can put them round its own sprites and backdrop.

mod combatants;
mod layers;
mod motes;
#[cfg(feature = "std")]
mod stand_in;

pub use motes::{Depth, MoteCell};

use vblank_core::Size;

/// The size of the game's screen.
pub const SCREEN: Size = Size::new(256, 224);
