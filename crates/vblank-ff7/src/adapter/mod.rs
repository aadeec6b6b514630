//! Final Fantasy VII: archives, loose fields and field texts.

mod art;
mod assembly;
mod clip;
mod fields;
mod fingerprint;
mod language;
mod listing;
mod member;
mod playback;
pub(crate) mod room;
pub(crate) mod run;
pub(crate) mod setup;
mod source;
mod still;
pub(crate) mod trace;
mod view;

use vblank_system::System;

use self::setup::{AssemblyKeys, PlayKeys, SourceKeys};
use crate::{check, text};

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "ff7",
    name: "Final Fantasy VII",
    sources: "an FF7 archive (flevel.lgp), a PC or PlayStation field, a field text (.ff7), or a folder of fields",
    text_extensions: &[text::EXTENSION],
    setup_keys: &[SourceKeys::KEYS, PlayKeys::KEYS, AssemblyKeys::KEYS],
    rules: || {
        check::RULES
            .iter()
            .copied()
            .chain([text::BAD_TEXT, member::DAMAGED, art::NO_BACKGROUND, playback::FAULT])
            .collect()
    },
    help: text::help,
    recognizes: member::is_source,
    sources_in: member::sources_in,
    language: language::LANGUAGE,
    open: source::open,
};
