//! ROM files as people have them, and files that are no such thing.

use std::path::Path;

use vblank_ff5::{Aim, Battle, Player, Rom, Spellbook};
use vblank_files::Files;

use crate::support::*;

fn refusal(bytes: &[u8]) -> String {
    Rom::new(Path::new("x.sfc"), bytes.to_vec()).unwrap_err().message
}

#[test]
fn a_copier_header_an_expansion_or_another_title_changes_nothing() {
    let plain = made_up().program();
    assert!(changed(made_up(), |image| drop(image.splice(..0, [0; 512]))).program() == plain);
    assert!(changed(made_up(), |image| image.resize(4 << 20, 0xFF)).program() == plain);
    assert!(changed(made_up(), |image| image[0xFFC0..0xFFE0].fill(b'X')).program() == plain);
}

#[test]
fn a_refusal_says_which_kind_of_wrong_file_it_is() {
    assert_eq!(refusal(&vec![0; 2 << 20]), "it is not Final Fantasy V for the Super Famicom");
    assert_eq!(
        refusal(b""),
        "it has only 0 bytes, so it is not Final Fantasy V, which has 2 MiB or more"
    );
    assert_eq!(
        refusal(&made_up().to_bytes()[..100_000]),
        "the image is cut short: it has 100000 bytes of at least 2097152"
    );
}

#[test]
fn a_wild_pointer_is_named_and_spoils_only_its_own_effect() {
    let rom = rom("traces/effects-7.sfc.gz");
    let (row, routine) = (0x61, usize::from(rom.program().0.rows()[0x61].routine));
    let wild = changed(&rom, |image| {
        image[ROUTINE_POINTERS + 2 * routine..][..2].copy_from_slice(&[0xFF, 0xFF])
    });
    let wild = changed(&wild, |image| {
        image[ROUTINE_POINTERS + 2 * 261..][..2].copy_from_slice(&[0x34, 0x12])
    });
    let (sound, book) = (Spellbook::from_rom(rom), Spellbook::from_rom(wild.clone()));
    let messages: Vec<String> =
        book.wild_pointers().into_iter().map(|finding| finding.message).collect();
    assert_eq!(
        messages,
        [
            format!("the pointer of routine ${routine:02X} leads to D9/FFFF"),
            "the pointer of routine $105 leads to D9/1234".into()
        ]
    );
    let fault = Player::new(row, Battle::sample(Aim::Enemy)).tick(book.program()).unwrap_err();
    assert_eq!(book.diagnose(fault).help.as_ref(), Some(&messages[0]));
    let length = |book: &Spellbook, row| {
        Player::new(row, Battle::sample(Aim::Enemy)).frames_left(book.program())
    };
    assert_eq!(
        (0..431).filter(|&row| length(&sound, row) != length(&book, row)).collect::<Vec<_>>(),
        [row]
    );
    let back =
        Spellbook::assemble(&Files::default(), &wild, &disassemble(&wild), Default::default())
            .unwrap();
    assert!(back.rom() == Some(&wild));
}

#[test]
fn a_bank_or_a_graphics_set_outside_the_image_is_named() {
    let (_, findings) =
        changed(made_up(), |image| (image[0x1_C100], image[0x10_DF68 + 6]) = (0xF0, 0x7E))
            .program();
    let messages: Vec<&str> = findings.iter().map(|finding| finding.message.as_str()).collect();
    assert_eq!(
        messages,
        [
            "the tiles of graphics set 0 would be at 7E/0000, outside the ROM",
            "the routines would be in bank F0, outside the ROM"
        ]
    );
}

fn name(image: &mut [u8], at: usize, width: usize, codes: &[u8]) {
    image[at..at + width].fill(0xFF);
    image[at..at + codes.len()].copy_from_slice(codes);
}

#[test]
fn japanese_names_find_their_rows() {
    let book = Spellbook::from_rom(changed(made_up(), |image| {
        name(image, 0x11_1C80 + 6 * 0x33, 6, &[0xE5, 0x64, 0xAC, 0x8A]);
        name(image, 0x11_1E8A + 9, 9, &[0x21, 0x53, 0x20]);
    }));
    assert_eq!(book.find("フレア").unwrap().row, 0x33);
    assert_eq!(book.find("$58").unwrap().name, "ば0バ");
    assert_eq!(book.find("0x1a").unwrap().name, "0x1A");
}

#[test]
fn english_names_prefer_the_spell_to_its_placeholder() {
    const FLARE: [u8; 6] = [0xBE, 0x65, 0x85, 0x7A, 0x8B, 0x7E];
    let book = Spellbook::from_rom(changed(made_up(), |image| {
        image.resize(0x28_0000, 0xFF);
        [0x0F, 0x33].into_iter().for_each(|row| name(image, 0x11_1C80 + 6 * row, 6, &FLARE));
        (0..8).for_each(|attack| {
            name(image, 0x27_1780 + 24 * attack, 24, &[0x6C, 0x82, 0x98, 0x96, 0x56])
        });
    }));
    assert_eq!(book.find("flare").unwrap().row, 0x33);
    let names = [0x0F, 0x57, 0x58].map(|row| book.effect(row).unwrap().name.as_str());
    assert_eq!(names, ["Flare (spellblade)", "Mill 3", "Mill 3 (0x58)"]);
}

/// The made-up image with the marks of the English translation, and "Flare" in row 0x33.
fn english() -> Rom {
    changed(made_up(), |image| {
        image.resize(0x28_0000, 0xFF);
        name(image, 0x11_1C80 + 6 * 0x33, 6, &[0xBE, 0x65, 0x85, 0x7A, 0x8B, 0x7E]);
        (0..8).for_each(|attack| name(image, 0x27_1780 + 24 * attack, 24, &[0x6C, 0x82, 0x98]));
    })
}

#[test]
fn a_row_can_be_renamed_and_keeps_its_icon() {
    let text = "effect $33 name=\"Nova\"\neffect $34 name=\"Chill2\"\neffect $60 name=\"A Long Summer Rain\"";
    let book = assemble(&english(), text, Default::default()).unwrap();
    let names = [0x33, 0x34, 0x60].map(|row| book.effect(row).unwrap().name.as_str());
    assert_eq!(
        (names, book.notes()[0].code),
        (["Nova", "Chill2", "A Long Summer Rain"], "name-cut")
    );
    let image = book.rom().unwrap().to_bytes();
    assert_eq!(image[0x11_1C80 + 6 * 0x33..][..6], [0xBE, 0x6D, 0x88, 0x8F, 0x7A, 0xFF]);
    assert_eq!(image[0x27_0F90 + 12 * 9..][..3], [0x60, 0x96, 0x6B]);
    let japanese = assemble(made_up(), "effect $33 name=\"フレア2\"", Default::default()).unwrap();
    assert_eq!(japanese.find("フレア2").unwrap().row, 0x33);
}

#[test]
fn a_name_as_it_is_or_a_label_changes_no_byte() {
    crate::assembly::assert_changes_nothing(&english());
    let labelled = assemble(&english(), "effect $33 \"Nova\"", Default::default()).unwrap();
    assert!(labelled.rom() == Some(&english()) && labelled.notes()[0].code == "label-only");
}

#[test]
fn a_name_that_the_game_cannot_hold_is_refused() {
    for (base, text, wanted) in [
        (
            &english(),
            "effect $33 name=\"Supernova\"",
            "\"Supernova\" takes 9 letters, and the game has room for 5 in this row's name",
        ),
        (&english(), "effect $33 name=\"Né\"", "the game has no letter `é`"),
        (made_up(), "effect $33 name=\"Nova\"", "the game has no letter `N`"),
        (made_up(), "effect $100 name=\"A\"", "the game shows no name for row $100"),
    ] {
        assert_eq!(assemble(base, text, Default::default()).unwrap_err()[0].message, wanted);
    }
}
