//! The Game Boy Advance Pokémon decompilations as a [`System`].

mod animation;
mod language;
mod setup;
mod source;
mod species;
mod sprite;

use vblank_gba::{Checkout, MACROS, RULES};
use vblank_system::System;

use self::animation::MoveKeys;
use self::setup::SourceKeys;
use self::species::SpeciesKeys;
use self::sprite::SpriteKeys;

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "gba",
    name: "Game Boy Advance",
    sources: "a pokeemerald, pokefirered or pokeruby checkout, or a C file",
    text_extensions: &["c", "h", "s", "inc"],
    setup_keys: &[SourceKeys::KEYS, MoveKeys::KEYS, SpriteKeys::KEYS, SpeciesKeys::KEYS],
    rules: || [RULES, crate::check::RULES, vblank_gas::RULES].concat(),
    help,
    recognizes: Checkout::recognizes,
    sources_in: Checkout::paths_covering,
    language: language::LANGUAGE,
    open: source::open,
};

fn help(word: &str) -> Option<String> {
    let Some(known) = MACROS.iter().find(|known| known.name == word) else {
        return animation::help(word);
    };
    Some(format!("{}{}: {}", known.name, known.operands, known.help))
}
