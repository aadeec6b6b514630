//! Every system, through the interface that front ends use.

mod conformance;
mod ff7;

use std::path::{Path, PathBuf};

use vblank_files::Files;
use vblank_project::read_setup;
use vblank_system::Setup;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A setup as it is read from a file.
fn stored(json: impl ToString) -> Setup {
    read_setup(&Files::default().with("setup.json", json.to_string()), Path::new("setup.json"))
        .unwrap()
}
