//! Final Fantasy V: a ROM, an effect text, or a folder of such texts.

mod assembly;
mod clip;
mod controls;
mod playback;
mod setup;
mod source;

use std::path::Path;

use crate::{Rom, Spellbook};
use vblank_files::{Files, has_extension};

use vblank_system::System;

const ROM_EXTENSIONS: &[&str] = &["sfc", "smc", "swc", "fig"];
const TEXT_EXTENSIONS: &[&str] = &[Spellbook::EXTENSION];

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "ff5",
    name: "Final Fantasy V",
    sources: "a Final Fantasy V ROM or a .ff5 effect text",
    text_extensions: TEXT_EXTENSIONS,
    line_comment: ";",
    setup_keys: &[setup::SETTINGS],
    rules: || crate::RULES.to_vec(),
    help: crate::help,
    recognizes,
    sources_in: |_, _, _| Vec::new(),
    open: source::open,
};

fn recognizes(files: &Files, path: &Path) -> bool {
    let is_text = |path: &Path| has_extension(path, TEXT_EXTENSIONS);
    if files.is_folder(path) {
        files.list(path).is_ok_and(|inside| inside.iter().any(|path| is_text(path)))
    } else {
        is_text(path) || has_extension(path, ROM_EXTENSIONS) || Rom::is_at(files, path)
    }
}
