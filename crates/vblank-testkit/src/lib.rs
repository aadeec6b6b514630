//! What the tests of several vblank crates share.

pub mod manual;

use std::path::{Path, PathBuf};

/// A path from the root of the repository.
pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Whether expected files are to be rewritten, which `INSTA_UPDATE=always` asks for.
pub fn is_updating() -> bool {
    std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always")
}
