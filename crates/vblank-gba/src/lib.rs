//! The sprite animations of pokeemerald, pokefirered and pokeruby, played as the games play them.
//!
//! ```
//! use vblank_gba::{AffineChannel, AffineCmd};
//!
//! let grow = [AffineCmd::frame(16, 16, 0, 0), AffineCmd::frame(16, 16, 0, 15), AffineCmd::END];
//! let mut channel = AffineChannel::default();
//! for _ in 0..17 {
//!     channel.tick(&grow)?;
//! }
//! assert!(channel.ended());
//! assert_eq!(channel.pose().x_scale.0, 256);
//! # Ok::<(), vblank_gba::Fault>(())
//! ```
//!
//! The players need only `alloc`. With the `std` feature, a [`Checkout`] reads animations and their
//! art from C source and checks them, and a [`Motion`] writes them.
//!
//! Beyond the example above, this crate is internal: it may change in any release.
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod format;
mod player;

#[cfg(feature = "std")]
mod art;
#[cfg(feature = "std")]
mod build;
#[cfg(feature = "std")]
mod check;
#[cfg(feature = "std")]
mod checkout;
#[cfg(feature = "std")]
mod ease;
#[cfg(feature = "std")]
mod make;
#[cfg(feature = "std")]
mod rules;

pub use format::{AffineCmd, AffineMode, AnimCmd, Command, MACROS, Macro, Oam, Op};
pub use player::{
    AffineChannel, AnimChannel, Call, Channel, Fault, Pose, Sprite, SpriteFault, TaskPlayer,
    Template, Tiles,
};

#[cfg(feature = "std")]
pub use {
    art::Art,
    build::Build,
    check::{SpriteUse, Usage},
    checkout::{
        Animation, Checkout, Focus, Item, Kind, Layout, LoadedItem, Look, Overrides, Spelling,
        Table, View,
    },
    ease::{Curve, Eased, Motion},
    rules::RULES,
};

/// The rule for a mistake in C that would stop the build.
#[cfg(feature = "std")]
pub const UNREADABLE: vblank_core::Rule = rules::UNREADABLE;
