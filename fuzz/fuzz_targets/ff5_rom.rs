//! A ROM with any bytes in its tables: read, played, disassembled and assembled again.
#![no_main]

use std::path::Path;

use vblank_ff5::{Battle, Overflow, Player, Rom, Spellbook};
use vblank_files::{Files, Text};

/// Where the input's bytes go, and how many: the two bank bytes, a row, a graphics set, a shape,
/// routine pointers, frame pointers, frames and routines.
const PLACES: [(usize, usize); 9] = [
    (0x1_C100, 1),
    (0x1_6618, 1),
    (0x18_38EC, 5),
    (0x10_DF68, 8),
    (0x1_B31C, 2),
    (0x19_7D42, 8),
    (0x19_B35E, 8),
    (0x19_BE48, 16),
    (0x19_7F4E, 512),
];

fn image(mut input: &[u8]) -> Vec<u8> {
    let mut image = vec![0; 2 << 20];
    image[0xFFC0..][..15].copy_from_slice(b"FINAL FANTASY 5");
    (image[0x1_C100], image[0x1_6618]) = (0xD9, 0xD9);
    image[0x1_B31C..][..0x6C].fill(1);
    image[0x19_7D42..0x19_7F4E].copy_from_slice(&[0x4E, 0x7F].repeat(262));
    image[0x19_B35E..0x19_BE48].copy_from_slice(&[0x48, 0xBE].repeat(1397));
    for (start, length) in PLACES {
        let bytes = input.split_off(..length.min(input.len())).unwrap();
        // Zeros leave the image sound, so that most inputs get far.
        image[start..].iter_mut().zip(bytes).for_each(|(byte, change)| *byte ^= change);
    }
    image
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let rom = Rom::new(Path::new("ff5.sfc"), image(input)).unwrap();
    let book = Spellbook::from_rom(rom.clone());
    let effect = &book.effects()[0];
    let mut player = Player::new(0, Battle::sample(effect.aim));
    let _ = (0..40).try_for_each(|_| player.tick(book.program()));
    player.scene(book.program(), "");
    book.check_effect(effect);
    if let Ok(text) = book.disassemble_effect(effect, Path::new("")) {
        let back = Spellbook::assemble(
            &Files::default(),
            &rom,
            &[Text::new("a.ff5", text)],
            Overflow::Refuse,
        );
        assert!(back.unwrap().rom() == Some(&rom));
    }
    let edit = Text::new("a.ff5", "routine 1 shape=0\nshow 1 2 3 4 5 6 7 8 9\nframe 1 1x1 7");
    let _ = Spellbook::assemble(&Files::default(), &rom, &[edit], Overflow::MoveToFreeBank);
});
