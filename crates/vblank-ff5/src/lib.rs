//! The spell animations of Final Fantasy V, played as the game plays them.
//!
//! A [`Spellbook`] reads a ROM or an effect text into a [`Program`]. A [`Player`] plays one of its
//! rows in a [`Battle`], and needs neither the book nor `std`.
//!
//! ```
//! use std::path::Path;
//! use vblank_core::Rect;
//! use vblank_ff5::{Battle, Depth, Player, Spellbook};
//! use vblank_files::Files;
//!
//! let text = "
//!     sheet \"sparks.png\"
//!     effect pop special=eight
//!     frame spark 1x1 0..3
//!     routine pop anchor=center
//!         burst_start
//!         again: show spark
//!         burst again
//! ";
//! # let sheet = std::fs::read("tests/formats/v1/sparks.png").unwrap();
//! let files = Files::default().with("pop.ff5", text).with("sparks.png", sheet);
//! let book = Spellbook::open(&files, Path::new("pop.ff5")).unwrap();
//! assert_eq!(book.check(), []);
//!
//! let (hero, monster) = (Rect::new(200, 80, 16, 24), Rect::new(48, 64, 32, 32));
//! let mut player = Player::new(book.find("pop").unwrap().row, Battle::between(hero, &[monster]));
//! let mut most_sprites = 0;
//! while !player.has_ended() {
//!     player.tick(book.program())?;
//!     most_sprites = most_sprites.max(player.mote_sprites(book.program(), Depth::Front).len());
//! }
//! assert_eq!(most_sprites, 8);
//! # Ok::<(), vblank_ff5::Fault>(())
//! ```
//!
//! Beyond this example the crate is internal, and may change in any release. Games use it through
//! `vblank-stage`.
#![cfg_attr(not(feature = "std"), no_std)]
// The tables and readers also hold what only the adapter looks at.
#![cfg_attr(not(feature = "adapter"), allow(dead_code, unused_imports))]

extern crate alloc;

#[cfg(feature = "adapter")]
mod adapter;
mod battle;
mod format;
mod formation;
pub mod limits;
mod picture;
mod player;
mod program;
mod scenarios;

#[cfg(feature = "std")]
mod check;
#[cfg(feature = "std")]
mod definitions;
#[cfg(feature = "std")]
mod patch;
#[cfg(feature = "std")]
mod rom;
#[cfg(feature = "std")]
mod rules;
#[cfg(feature = "std")]
mod spellbook;
#[cfg(feature = "std")]
mod text;

pub use battle::{Battle, Combatant, Side, Slot};
pub use format::{Cell, FrameError, OPCODES, Opcode, Row, SPECIALS, Shape, Special};
pub use formation::Aim;
pub use picture::{Depth, MoteCell, SCREEN};
pub use player::{Cause, Executed, Fault, Look, MoteState, Palettes, Player, Summon, VisibleMote};
pub use program::{Palette, Program};

#[cfg(feature = "std")]
pub use {
    rom::{Overflow, Rom},
    spellbook::{Effect, Explained, Spellbook},
    text::syntax,
};

#[cfg(feature = "adapter")]
pub use adapter::SYSTEM;
