//! Stage scripts and Aseprite files, as vblank's front ends see them.

mod clip;
mod fingerprint;
mod frame_data;
mod handles;
mod help;
mod lanes;
mod language;
mod length;
mod listing;
mod playback;
mod restarts;
mod script;
mod setup;
mod source;
mod trace;
mod variables;

use alloc::{borrow::ToOwned, boxed::Box};

use vblank_files::has_extension;
use vblank_system::System;

use self::source::{EXTENSIONS, StageSource};
use crate::rules::RULES;

/// This system, for the list in `vblank-project`. It is internal.
pub const SYSTEM: System = System {
    id: "stage",
    name: "Stage",
    sources: "a .stage script or an Aseprite file",
    text_extensions: &["stage"],
    setup_keys: &[setup::Keys::KEYS],
    rules: || RULES.to_vec(),
    help: |word| help::help(word).map(str::to_owned),
    recognizes: |files, path| !files.is_folder(path) && has_extension(path, EXTENSIONS),
    sources_in: |files, _, inside| source::roots(files, inside),
    language: language::LANGUAGE,
    open: |request| Ok(Box::new(StageSource::open(request.files, request.path))),
};
