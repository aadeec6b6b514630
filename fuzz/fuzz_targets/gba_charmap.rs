//! With any `charmap.txt`, any string in a battle scene is encoded or refused.
#![no_main]

use std::path::Path;

use vblank_files::Files;
use vblank_project::{Project, Setup};

const SCENE: &str = "struct Scene { int turn; }; char gAnimScriptActive;
    void Scene_Begin(void) {} void Scene_Pass(void) {} void Scene_VBlank(void) {}
    void Scene_Launch(void) { gAnimScriptActive = sText[0]; }";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (string, charmap) = text.split_once('\n').unwrap_or((text, ""));
    let files = Files::default()
        .with("/fuzz/include/sprite.h", "")
        .with("/fuzz/data/battle_anim_scripts.s", "Move_A: .byte 0")
        .with("/fuzz/charmap.txt", charmap)
        .with("/fuzz/vblank-scene.c", format!("const char sText[] = _(\"{string}\");\n{SCENE}"));
    let project = Project::open(Path::new("/fuzz"), files, &Setup::default()).unwrap();
    _ = project.clip(Some("Move_A"), &Setup::default()).unwrap().start().tick(None);
});
