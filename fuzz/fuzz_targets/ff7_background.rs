//! Any tiles, palettes and video memory give a picture or a note, in a field of either machine.
#![no_main]

use std::path::Path;

use vblank_ff7::format::{FieldFile, lzs};
use vblank_files::Files;
use vblank_project::Project;
use vblank_system::Setup;

const PC: &[u8] = include_bytes!("../../crates/vblank-ff7/tests/data/conformance/fields/seed_00");
const PSX: &[u8] =
    include_bytes!("../../crates/vblank-ff7/tests/data/conformance/fields/PSX_00.DAT");

libfuzzer_sys::fuzz_target!(|input: (bool, &[u8], &[u8])| {
    let (is_pc, tiles, colors) = input;
    let host = FieldFile::read(if is_pc { PC } else { PSX }).unwrap();
    let (mut header, mut body) =
        (if is_pc { vec![0, 0, 9, 0, 0, 0] } else { Vec::new() }, Vec::new());
    for (index, section) in host.sections().enumerate() {
        let section = match (is_pc, index) {
            (true, 8) | (false, 2) => tiles,
            (true, 3) => colors,
            _ => section,
        };
        header.extend((if is_pc { 42 } else { 0x8011_5000 } + body.len() as u32).to_le_bytes());
        body.extend(is_pc.then_some([0; 4]).into_iter().flatten());
        body.extend(section);
    }
    let files =
        Files::default().with("f.dat", [header, body].concat()).with("f.mim", lzs::pack(colors));
    let mut setup = Setup::default();
    let project = Project::open(Path::new("f.dat"), files, &setup).unwrap();
    setup.set("view", "camera");
    let mut playback = project.clip(None, &setup).unwrap().start();
    playback.tick(None).unwrap();
    playback.scene();
});
