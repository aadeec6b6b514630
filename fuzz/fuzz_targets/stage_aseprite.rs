//! Any bytes are refused as an Aseprite file, or give tags that play.
#![no_main]

use libfuzzer_sys::fuzz_target;
use vblank_stage::{Buttons, Files, Point, Program, Stage, aseprite::Document};

fuzz_target!(|bytes: &[u8]| {
    // Large canvases are allowed, but slow.
    if !Document::read(bytes).is_ok_and(|file| file.size.area() * file.durations.len() < 1 << 16) {
        return;
    }
    let script = "art a = \"a.ase\"; animation every { show a }; object O { play every }";
    let files = Files::default().with("a.ase", bytes).with("a.stage", script);
    let _ = Program::load_from(&files, "a.ase");
    let Ok(program) = Program::load_from(&files, "a.stage") else { return };
    let mut stage = Stage::new(&program);
    stage.spawn("O", Point::ZERO).unwrap();
    stage.tick(Buttons::NONE);
    stage.scene();
});
