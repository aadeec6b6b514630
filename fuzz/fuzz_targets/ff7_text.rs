//! Any text is refused, or makes a field that is checked, played, and written out alike.
#![no_main]

use std::path::Path;

use vblank_ff7::{check, text};
use vblank_files::{Files, Text};
use vblank_project::Project;
use vblank_system::Setup;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(assembly) = text::assemble(Text::decode("f.ff7", bytes)) else { return };
    check::check(&assembly.field, &|offset| assembly.locate(offset));
    let again = text::assemble(Text::new("f.ff7", text::disassemble(&assembly.field))).unwrap();
    assert_eq!(again.field.script, assembly.field.script);

    let (files, setup) = (Files::default().with("f.ff7", bytes), Setup::default());
    let project = Project::open(Path::new("f.ff7"), files, &setup).unwrap();
    let Ok(clip) = project.clip(None, &setup) else { return };
    let mut playback = clip.start();
    while playback.tick(None).is_ok() && playback.trace()["frame"] != 100 {
        playback.events();
    }
    playback.scene();
});
