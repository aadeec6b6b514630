//! Any field is refused, or is checked, played and drawn, and rebuilt from its text.
#![no_main]

use std::path::Path;

use vblank_ff7::format::{FieldFile, read_field};
use vblank_ff7::text;
use vblank_files::{Files, Text};
use vblank_project::Project;
use vblank_system::Setup;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = FieldFile::read(bytes);
    let Ok(field) = read_field(bytes) else { return };
    let rebuilt = text::assemble(Text::new("f.ff7", text::disassemble(&field))).unwrap().field;
    assert_eq!(rebuilt.script, field.script);
    if let Ok(mut file) = file {
        file.set_script(&rebuilt.script);
        assert_eq!(file.write(), bytes);
    }

    let setup = Setup::default();
    let files = Files::default().with("field", bytes);
    let Ok(project) = Project::open(Path::new("field"), files, &setup) else { return };
    project.check();
    let Ok(clip) = project.clip(None, &setup) else { return };
    let mut playback = clip.start();
    (0..40).take_while(|_| playback.tick(None).is_ok()).count();
    drop((clip.scripts(), playback.trace(), playback.lanes(), playback.scene()));
});
