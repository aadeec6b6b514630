//! The sprite animations of the Game Boy Advance Pokémon decompilations.

mod clip;
mod engine;
mod length;
mod listing;
mod options;
mod playback;
mod show;
mod source;

use crate::{Checkout, MACROS, RULES};

use vblank_system::System;

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "gba",
    name: "Game Boy Advance",
    sources: "a pokeemerald, pokefirered or pokeruby checkout, or a C file",
    text_extensions: &["c", "h"],
    line_comment: "//",
    setup_keys: &[options::SETTINGS],
    rules: || RULES.to_vec(),
    help,
    recognizes: Checkout::recognizes,
    sources_in: |_, _, _| Vec::new(),
    open: source::open,
};

fn help(word: &str) -> Option<String> {
    let known = MACROS.iter().find(|known| known.name == word)?;
    Some(format!("{}{}: {}", known.name, known.operands, known.help))
}
