//! Any C file can be listed, checked, explained and played.
#![no_main]

use std::path::Path;

use vblank_files::Files;
use vblank_project::{Project, Setup};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let (path, setup) = (Path::new("/fuzz/a.c"), Setup::default());
    let files = Files::default()
        .with(path, source)
        .with("/fuzz/slime.png", include_bytes!("../../examples/gba/slime.png"))
        .with("/fuzz/coin.png", include_bytes!("../../examples/gba/coin.png"));
    let project = Project::open(path, files, &setup).unwrap();
    project.check();
    for entry in project.entries().unwrap().value.iter().rev().take(3) {
        let clip = project.clip(Some(&entry.name), &setup);
        assert_eq!(clip.is_ok(), entry.length.is_some(), "{}", entry.name);
        let Ok(clip) = clip else { continue };
        let (_, _, mut playback) = (clip.scripts(), clip.tables(), clip.start());
        for _ in 0..3 {
            if playback.tick(None).is_err() {
                break;
            }
            _ = (playback.scene(), playback.lanes(), playback.trace());
        }
    }
});
