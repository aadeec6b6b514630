//! What each of vblank's systems offers its front ends, in terms that name no game.
//!
//! A [`System`] opens a path as a [`Source`]. A source opens each of its entries, with a [`Setup`],
//! as a [`Clip`], and a clip starts a [`Playback`]. Each system implements these in its `adapter`.
//!
//! This crate is internal: it may change in any release.

mod clip;
mod control;
mod entry;
mod error;
mod fingerprint;
mod lane;
mod language;
mod listing;
mod names;
mod notes;
mod progress;
mod setup;
mod source;
mod system;

pub use clip::{Clip, Playback};
pub use control::{Choice, Control, Edit, Export, Handle, Input, Widget};
pub use entry::{Entry, Length};
pub use error::{Error, Result};
pub use fingerprint::Fingerprint;
pub use lane::{CodeLink, Event, Lane};
pub use language::{Language, Span, Symbol, SymbolKind, Token, TokenKind};
pub use listing::{Command, CommandId, Script, Table};
pub use names::{choose, unqualified};
pub use notes::WithNotes;
pub use progress::Progress;
pub use setup::{InputList, Scope, Setup, SetupKey, ValueKind, key_help};
pub use source::{OutputFile, Replay, Source};
pub use system::{OpenRequest, System};
