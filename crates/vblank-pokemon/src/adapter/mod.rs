//! The Game Boy Advance Pokémon decompilations as a [`System`].

mod setup;
mod source;
mod sprite;

use vblank_gba::{Checkout, MACROS, RULES};
use vblank_system::System;

use self::setup::SourceKeys;
use self::sprite::SpriteKeys;

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "gba",
    name: "Game Boy Advance",
    sources: "a pokeemerald, pokefirered or pokeruby checkout, or a C file",
    text_extensions: &["c", "h"],
    line_comment: "//",
    setup_keys: &[SourceKeys::KEYS, SpriteKeys::KEYS],
    rules: || RULES.to_vec(),
    help,
    recognizes: Checkout::recognizes,
    sources_in: Checkout::paths_covering,
    language: None,
    open: source::open,
};

fn help(word: &str) -> Option<String> {
    let known = MACROS.iter().find(|known| known.name == word)?;
    Some(format!("{}{}: {}", known.name, known.operands, known.help))
}
