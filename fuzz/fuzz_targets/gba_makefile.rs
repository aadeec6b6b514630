//! Any Makefile, and any palette file, leaves a checkout that can be checked.
#![no_main]

use std::path::Path;

use vblank_files::Files;
use vblank_project::{Project, Setup};

const SOURCE: &str = r#"
    const u32 sTiles[] = INCBIN_U32("graphics/joined.4bpp.lz", "graphics/pair.4bpp");
    const u16 sColors[] = INCBIN_U16("graphics/warm.gbapal");
    const struct SpriteSheet sSheet = {sTiles, 512, 1};
    const struct SpritePalette sPalette = {sColors, 1};
    const struct SpriteTemplate gSprite = {1, 1};"#;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == 0);
    let files = Files::default()
        .with("/fuzz/src/a.c", SOURCE)
        .with("/fuzz/graphics/pair.png", include_bytes!("../../examples/gba/coin.png"))
        .with("/fuzz/Makefile", parts.next().unwrap_or_default())
        .with("/fuzz/graphics/warm.pal", parts.next().unwrap_or(b"JASC-PAL"));
    Project::open(Path::new("/fuzz"), files, &Setup::default()).unwrap().check();
});
