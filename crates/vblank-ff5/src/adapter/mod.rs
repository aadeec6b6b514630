//! Final Fantasy V: a ROM, a patch, an effect text, or a folder of such texts.

mod assembly;
mod clip;
mod controls;
mod disassembly;
mod language;
mod listing;
mod open;
mod playback;
mod setup;
mod source;
mod trace;

use vblank_system::System;

use self::setup::{AssemblyKeys, DisassemblyKeys, PlayKeys, SourceKeys};
use crate::spellbook::Spellbook;

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "ff5",
    name: "Final Fantasy V",
    sources: "a Final Fantasy V ROM, an .ips or .bps patch for one, or a .ff5 effect text",
    text_extensions: &[Spellbook::EXTENSION],
    setup_keys: &[PlayKeys::KEYS, SourceKeys::KEYS, DisassemblyKeys::KEYS, AssemblyKeys::KEYS],
    rules: || crate::rules::RULES.to_vec(),
    help: crate::text::help,
    recognizes: open::recognizes,
    sources_in: open::sources_in,
    language: language::LANGUAGE,
    open: source::open,
};
