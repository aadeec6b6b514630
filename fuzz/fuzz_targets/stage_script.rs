//! Any text loads or is refused. What loads can be listed and played, and replays from a snapshot.
#![no_main]

use std::path::Path;

use libfuzzer_sys::fuzz_target;
use vblank_stage::{Buttons, Files, Stage, inspect::Script};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/vblank-stage/tests/formats/v1");
/// A runaway script takes a million steps to be caught, and leaves nothing more to learn.
const MOST_EFFORT: u64 = 50_000;

fuzz_target!(|text: &str| {
    // Keeps the script from naming files outside the folder.
    if text.contains(['\\']) || text.contains("..") || text.contains("\"/") {
        return;
    }
    let path = Path::new(FOLDER).join("fuzz.stage");
    let Ok(script) = Script::open(&Files::default().with(&path, text), &path) else { return };
    script.diagnostics();
    for subject in script.subjects().iter().take(2) {
        script.listing(subject);
        let Ok(mut stage) = script.stage(subject) else { continue };
        stage.watch();
        let mut twin = Stage::new(script.program());
        for tick in 0..32 {
            if tick % 8 == 0 {
                let stored = postcard::to_allocvec(&stage.snapshot()).unwrap();
                twin.restore(&postcard::from_bytes(&stored).unwrap()).unwrap();
            }
            let input = Buttons::from_bits(tick / 3 * 9);
            stage.tick(input);
            if stage.effort() > MOST_EFFORT {
                break;
            }
            twin.tick(input);
            assert_eq!(stage.hash(), twin.hash());
        }
        stage.lanes();
        stage.scene();
        stage.reload(script.program()).unwrap();
    }
});
