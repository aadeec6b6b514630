//! Any bytes are refused as an Aseprite file, or give tags that play.
#![no_main]

use std::path::Path;

use libfuzzer_sys::fuzz_target;
use vblank_stage::{Buttons, Files, aseprite::Document, inspect::Script};

fuzz_target!(|bytes: &[u8]| {
    // Large canvases are allowed, but slow.
    if !Document::read(bytes).is_ok_and(|file| file.size.area() * file.durations.len() < 1 << 16) {
        return;
    }
    let path = Path::new("fuzz.aseprite");
    let Ok(script) = Script::open(&Files::default().with(path, bytes), path) else { return };
    for subject in script.subjects().iter().take(4) {
        let mut stage = script.stage(subject).unwrap();
        script.length(subject, &stage, Buttons::NONE);
        stage.tick(Buttons::NONE);
        stage.scene();
    }
});
