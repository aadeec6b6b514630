//! The setup keys that outlast the choice of an entry.

use std::path::Path;

use vblank_files::Files;
use vblank_project::SYSTEMS;
use vblank_system::{Scope, SetupKey, ValueKind};

/// Whether its value is kept for the next entry of the same kind.
pub(super) fn is_sticky(name: &str) -> bool {
    SYSTEMS.iter().filter_map(|system| system.key(name)).any(|key| key.is_sticky)
}

/// Whether it bears on reading the source, and so is kept for every entry.
pub(super) fn is_source_key(name: &str) -> bool {
    SYSTEMS.iter().filter_map(|system| system.key(name)).any(|key| key.scope == Scope::Source)
}

/// The keys that name a further file for this source, such as the ROM that a patch is for.
///
/// They are known without opening it, since it may not open until one is set.
pub(super) fn file_keys(files: &Files, source: &Path) -> Vec<&'static SetupKey> {
    let system = SYSTEMS.iter().find(|system| (system.recognizes)(files, source));
    let keys = system.into_iter().flat_map(|system| system.keys());
    keys.filter(|key| key.scope == Scope::Source && key.flag == Some(ValueKind::Path)).collect()
}
