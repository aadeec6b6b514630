//! The spell animations of Final Fantasy V, played as the game plays them.
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod battle;
mod format;
mod picture;
mod player;
mod program;

#[cfg(feature = "std")]
mod rom;
#[cfg(feature = "std")]
mod rules;
#[cfg(feature = "std")]
mod trace;

pub use battle::{Battle, Combatant, Side, Slot};
pub use format::{Cell, FrameError, OPCODES, Opcode, Row, SPECIALS, Shape, Special};
pub use picture::{Depth, MoteCell, SCREEN};
pub use player::{Cause, Executed, Fault, Look, MoteState, Palettes, Player, Summon, VisibleMote};
pub use program::{Palette, Program};

#[cfg(feature = "std")]
pub use {rom::Rom, rules::RULES};
