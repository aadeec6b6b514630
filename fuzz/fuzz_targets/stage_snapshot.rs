//! Any bytes are refused as a snapshot, or give a stage that plays on.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use vblank_stage::{Buttons, Program, Snapshot, Stage};

const SCRIPT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../crates/vblank-stage/tests/formats/v1/everything.stage"
);
static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::load(SCRIPT).unwrap());

fuzz_target!(|bytes: &[u8]| {
    let Ok(snapshot) = postcard::from_bytes::<Snapshot>(bytes) else { return };
    let mut stage = Stage::new(&PROGRAM);
    if stage.restore_what_fits(&snapshot).is_ok() {
        stage.scene();
        (0..12).for_each(|tick| stage.tick(Buttons::from_bits(tick * 4)));
        stage.scene();
        stage.reload(&PROGRAM).ok();
    }
});
