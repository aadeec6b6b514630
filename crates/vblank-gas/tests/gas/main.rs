//! The crate's tests, in one program so that they link once.

mod bytes;
mod mistakes;
mod properties;
mod sources;

use std::path::{Path, PathBuf};

use vblank_files::Files;
use vblank_gas::{Object, Source};

/// Assembles `a.s`. Only `ELSEWHERE`, which is 300, can be looked up.
fn assemble_files(files: &Files) -> Object {
    let source = Source::read(files, Path::new("a.s"), &[PathBuf::new()]).unwrap();
    source.assemble(source.text().as_str(), &[], &mut |name| (name == "ELSEWHERE").then_some(300))
}

fn assemble(text: &str) -> Object {
    assemble_files(&Files::default().with("a.s", text))
}

fn findings(object: &Object) -> Vec<String> {
    object.diagnostics.iter().map(ToString::to_string).collect()
}
