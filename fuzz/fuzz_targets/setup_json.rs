//! Any setup is refused, or plays an example. Its first byte chooses the example.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use vblank_files::{Files, Text};
use vblank_project::{Project, Setup};

const EXAMPLES: [&str; 4] =
    ["ff5/frost.ff5", "ff7/hall.ff7", "gba/sprites.c", "stage/meadow.stage"];

/// Each with the name of its first entry.
static PROJECTS: LazyLock<[(Project, String); 4]> = LazyLock::new(|| {
    EXAMPLES.map(|name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(name);
        let project = Project::open(&path, Files::default(), &Setup::default()).unwrap();
        let first = project.entries().unwrap().value.remove(0).name;
        (project, first)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // With a slash, a key could name any file of this machine.
    let Some((&choice, json)) = input.split_first().filter(|_| !input.contains(&b'/')) else {
        return;
    };
    let Ok(setup) = Setup::from_json(&Text::decode("setup.json", json)) else { return };
    let (project, name) = &PROJECTS[usize::from(choice) % EXAMPLES.len()];
    let Ok(clip) = project.clip(Some(name), &setup) else { return };
    let mut playback = clip.start();
    if (0..10).all(|_| playback.tick(None).is_ok()) {
        drop((playback.trace(), playback.scene()));
    }
});
