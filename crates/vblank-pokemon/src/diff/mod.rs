//! What an animation can reach that differs between two versions of a game, found without playing it.
//!
//! `reach` follows its `script` into the C, as far as `distance` allows, and the C back into the
//! script. Every animation also reaches the code of the scene, but only its own rows of the `tables`
//! that all of them share.

mod distance;
mod reach;
mod script;
mod tables;

pub(crate) use self::reach::{Changes, Reach};
