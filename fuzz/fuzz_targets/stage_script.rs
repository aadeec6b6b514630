//! Any text loads or is refused. What loads can be listed and played, and replays from a snapshot.
#![no_main]

use std::path::Path;

use libfuzzer_sys::fuzz_target;
use vblank_stage::{Buttons, Files, Program, SYSTEM, Stage};
use vblank_system::{OpenRequest, Setup};

const FOLDER: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/vblank-stage/tests/formats/v1");

fuzz_target!(|text: &str| {
    // Keeps the script from naming files outside the folder.
    if text.contains(['\\']) || text.contains("..") || text.contains("\"/") {
        return;
    }
    let path = Path::new(FOLDER).join("fuzz.stage");
    let (files, setup) = (&Files::default().with(&path, text), &Setup::default());
    let Ok(program) = Program::load_from(files, &path) else { return };
    let source = (SYSTEM.open)(&OpenRequest { path: &path, files, setup, previous: None }).unwrap();
    for name in source.names().unwrap().value.iter().take(2) {
        source.fingerprint(name).unwrap();
        let Ok(clip) = source.clip(Some(name), setup) else { continue };
        clip.scripts();
        let mut playback = clip.start();
        playback.tick(None).unwrap();
        _ = (playback.lanes(), playback.handles(), playback.trace());
    }
    let (mut stage, mut twin) = (Stage::new(&program), Stage::new(&program));
    for tick in 0..32 {
        if tick % 8 == 0 {
            let stored = postcard::to_allocvec(&stage.snapshot()).unwrap();
            twin.restore(&postcard::from_bytes(&stored).unwrap()).unwrap();
        }
        let input = Buttons::from_bits(tick / 3 * 9);
        stage.tick(input);
        // A runaway script takes a million steps to be caught, and leaves nothing more to learn.
        if !stage.faults().is_empty() {
            break;
        }
        twin.tick(input);
        assert_eq!(stage.hash(), twin.hash());
    }
    stage.scene();
    stage.reload(&program).unwrap();
});
