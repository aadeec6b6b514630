//! Any text is a JSON sheet or is refused, and what loads can be drawn.
#![no_main]

use libfuzzer_sys::fuzz_target;
use vblank_stage::{Buttons, Files, Program, Stage};

const PICTURE: &[u8] = include_bytes!("../../crates/vblank-stage/tests/data/art/json/sheet.png");
const SCRIPT: &str = r#"
    art sheet = "sheet.json" { subtags }
    animation every { show sheet for 1 }
    object O { play every }
    main { spawn O }
"#;

fuzz_target!(|text: &str| {
    // Keeps the sheet from naming files outside the folder.
    if text.contains(['\\', '/']) {
        return;
    }
    let files = Files::default().with("sheet.png", PICTURE).with("sheet.json", text);
    let Ok(program) = Program::load_from(&files.with("a.stage", SCRIPT), "a.stage") else { return };
    let mut stage = Stage::new(&program);
    stage.tick(Buttons::NONE);
    stage.scene();
});
