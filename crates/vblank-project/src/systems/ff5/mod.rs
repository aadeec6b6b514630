//! Final Fantasy V: a ROM, an effect text, or a folder of such texts.

mod assembly;
mod clip;
mod controls;
mod playback;
mod setup;
mod source;

use std::path::Path;

use vblank_ff5::{Rom, Spellbook};
use vblank_files::{Files, has_extension};

use crate::interface::System;

const ROM_EXTENSIONS: &[&str] = &["sfc", "smc", "swc", "fig"];
const TEXT_EXTENSIONS: &[&str] = &[Spellbook::EXTENSION];

pub(super) const SYSTEM: System = System {
    name: "Final Fantasy V",
    sources: "a Final Fantasy V ROM or a .ff5 effect text",
    text_extensions: TEXT_EXTENSIONS,
    line_comment: ";",
    settings: setup::SETTINGS,
    rules: || vblank_ff5::RULES.to_vec(),
    help: vblank_ff5::help,
    recognizes,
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
