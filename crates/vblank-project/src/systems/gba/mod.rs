//! The sprite animations of the Game Boy Advance Pokémon decompilations.

mod clip;
mod ease;
mod engine;
mod length;
mod listing;
mod options;
mod playback;
mod show;
mod source;

use vblank_gba::{Checkout, MACROS, RULES};

pub use self::ease::{Curve, Motion, ease};
use crate::interface::System;

pub(super) const SYSTEM: System = System {
    name: "Game Boy Advance",
    sources: "a pokeemerald, pokefirered or pokeruby checkout, or a C file",
    text_extensions: &["c", "h"],
    line_comment: "//",
    settings: options::SETTINGS,
    rules: || RULES.to_vec(),
    help,
    recognizes: Checkout::recognizes,
    open: source::open,
};

fn help(word: &str) -> Option<String> {
    let known = MACROS.iter().find(|known| known.name == word)?;
    Some(format!("{}{}: {}", known.name, known.operands, known.help))
}
