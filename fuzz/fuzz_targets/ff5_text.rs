//! Any effect text, standing alone or as an edit: read, checked, played and drawn.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use vblank_ff5::{Battle, Overflow, Player, Rom, Spellbook};
use vblank_files::{Files, Text};

const SHEET: &[u8] = include_bytes!("../../crates/vblank-ff5/tests/formats/v1/sparks.png");

static BASE: LazyLock<Rom> = LazyLock::new(|| {
    let mut image = vec![0; 2 << 20];
    image[0xFFC0..][..15].copy_from_slice(b"FINAL FANTASY 5");
    (image[0x1_C100], image[0x1_6618]) = (0xD9, 0xD9);
    Rom::new(Path::new("ff5.sfc"), image).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = Text::decode("a.ff5", bytes);
    // No other file than the sheet may be named.
    if text.as_str().matches('"').count() != 2 * text.as_str().matches("\"sparks.png\"").count() {
        return;
    }
    if text.as_str().starts_with("rom") {
        let _ = Spellbook::assemble(
            &Files::default().with("sparks.png", SHEET),
            &BASE,
            &[text],
            Overflow::MoveToFreeBank,
        );
    } else if let Ok(book) =
        Spellbook::from_text(&Files::default().with("sparks.png", SHEET), &text)
        && let Some(effect) = book.effects().first()
    {
        book.check_effect(effect);
        book.routines().for_each(|(routine, _)| drop(book.explain(routine)));
        let mut player = Player::new(effect.row, Battle::sample(effect.aim));
        for frame in 0..120 {
            if player.tick(book.program()).is_ok() && frame % 30 == 20 {
                player.scene(book.program(), &effect.name);
            }
        }
    }
});
