//! Texts out of a ROM and back into it.

use vblank_ff5::{Aim, Battle, Depth, Overflow, Player, Rom, Spellbook};
use vblank_files::{Files, Text};

use crate::support::*;

pub(crate) fn assert_changes_nothing(rom: &Rom) {
    let back = Spellbook::assemble(&Files::default(), rom, &disassemble(rom), Overflow::Refuse);
    assert!(back.unwrap().rom() == Some(rom), "the image changed");
}

/// Both promises of a disassembly: nothing changes, and the texts alone hold every routine.
pub(crate) fn assert_round_trip(rom: &Rom) {
    let texts = disassemble(rom);
    let back = |base| {
        Spellbook::assemble(&Files::default(), base, &texts, Overflow::Refuse)
            .unwrap()
            .rom()
            .unwrap()
            .clone()
    };
    assert!(back(rom) == *rom, "the image changed");
    let wiped = changed(rom, |image| {
        let start = routine_start(image, 0) & !0xFFFF;
        if start == ROUTINE_BODIES.start & !0xFFFF {
            image[ROUTINE_BODIES].fill(0xFF);
        } else {
            image[start..][..0x8000].fill(0xFF);
        }
    });
    assert_ne!(listings(&wiped), listings(rom));
    assert_eq!(listings(&back(&wiped)), listings(rom));
}

#[test]
fn every_image_survives_a_round_trip() {
    (1..=7).for_each(|image| assert_round_trip(&rom(&format!("traces/effects-{image}.sfc.gz"))));
    assert_round_trip(made_up());
}

/// The made-up image with these bodies for its first routines, and one shared body for the rest.
fn packed(bodies: &[&[u8]], fill_the_bank: bool) -> Rom {
    changed(made_up(), |image| {
        image[ROUTINE_BODIES].fill(0);
        image[0x19_FFF8..0x1A_0000].copy_from_slice(b"in use!!");
        let mut next = ROUTINE_BODIES.start;
        for routine in 0..262 {
            image[ROUTINE_POINTERS + 2 * routine..][..2]
                .copy_from_slice(&(next as u16).to_le_bytes());
            let body = bodies.get(routine).copied().unwrap_or(&[4, 0, 0, 9, 0xFF]);
            image[next..][..body.len()].copy_from_slice(body);
            next += if routine < bodies.len() { body.len() } else { 0 };
        }
        if fill_the_bank {
            image[next + 5..ROUTINE_BODIES.end].fill(0x33);
        }
    })
}

const ODDITIES: [&[u8]; 6] = [
    &[4, 0, 0, 1, 0xFF, 0xDE, 0xAD],          // bytes after the end
    &[4, 0, 0, 2, 0x88],                      // runs on, in the middle of a command
    &[4, 0],                                  // shares the third byte of its header
    &[4, 0, 0, 3, 0xFF],                      //
    &[4, 0, 0, 0xF6, 0x0F, 4, 0xFF, 5, 0xFF], // a second body
    &[4, 0, 0, 0xF5, 0x77, 0xFD, 0xFF, 0xFF], // no such command, and FF as an operand
];

#[test]
fn oddities_survive_a_round_trip_and_a_repack() {
    let rom = packed(&ODDITIES, false);
    assert_round_trip(&rom);
    let texts: String = disassemble(&rom).iter().map(Text::as_str).collect();
    for words in ["keep DE AD", "runs_into $02", "runs_into $03", "F5/77", "sound $FF"] {
        assert!(texts.contains(words), "no `{words}`");
    }
    let grown = edited(&rom, "routine 0 shape=1x1\nshow 1 1 1 1 1 1\nend\nkeep DE AD");
    assert_eq!(listings(&grown)[1..], listings(&rom)[1..]);
    let image = grown.to_bytes();
    assert_eq!(image[routine_start(&image, 1) - 3..][..3], [0xFF, 0xDE, 0xAD]);
    assert_eq!(routine_start(&image, 6), routine_start(&image, 261));
}

#[test]
fn an_edit_that_fits_changes_only_its_own_bytes_and_the_checksum() {
    let (before, after) = (
        made_up().to_bytes(),
        edited(made_up(), "routine 1\n00 10 A0 5F 60 61 62 64 FF").to_bytes(),
    );
    let changes: Vec<usize> = (0..before.len()).filter(|&at| before[at] != after[at]).collect();
    assert_eq!(changes, [0xFFDC, 0xFFDE, routine_start(&before, 1) + 7]);
    let sum = after.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    assert_eq!(after[0xFFDE..0xFFE0], sum.to_le_bytes());
}

#[test]
fn a_stale_checksum_and_a_copier_header_stay() {
    let base = changed(made_up(), |image| {
        image[0xFFDE] ^= 1;
        image.splice(..0, [7; 512]);
    });
    let after = edited(&base, "effect 0 sound=$12").to_bytes();
    assert_eq!(after[..512 + 0x1_0000], base.to_bytes()[..512 + 0x1_0000]);
    assert_eq!(after[512 + 0x18_38EC..][..5], [0x04, 0xE1, 0x05, 0x80, 0x12]);
}

#[test]
fn a_full_bank_says_by_how_much_and_can_be_left() {
    let (rom, text) = (packed(&ODDITIES, true), "routine 4 shape=1x1\nshow 1 2 3 4 5 6 7 8");
    let error = &assemble(&rom, text, Overflow::Refuse).unwrap_err()[0];
    assert_eq!(
        error.to_string(),
        "edit.ff5:1: bank D9 is full: the routines need 3 bytes more than it has \
         (shorten one, or move all routines to a free bank with `--move-to-bank auto`)"
    );
    let files = Files::default()
        .with("ff5.sfc", rom.to_bytes())
        .with("a.ff5", format!("rom \"ff5.sfc\"\n{text}"));
    let preview = Spellbook::open(&files, "a.ff5".as_ref()).unwrap();
    assert_eq!(
        preview.notes().iter().map(|note| note.code).collect::<Vec<_>>(),
        ["bank-full", "moved"]
    );

    let moved = assemble(&rom, text, Overflow::MoveToFreeBank).unwrap().rom().unwrap().clone();
    assert_eq!((moved.to_bytes().len(), moved.to_bytes()[0x1_C100]), (3 << 20, 0xE0));
    assert_eq!(listings(&moved)[..4], listings(&rom)[..4]);
    assert_eq!(listings(&moved)[4].len(), 10);
    assert_round_trip(&moved);
    // Its new bank has room, so the next edit needs no leave.
    assert_eq!(
        listings(&edited(&moved, "routine 0 shape=1x1\nshow 1 2 3 4 5 6 7 8 9"))[1..],
        listings(&moved)[1..]
    );
}

#[test]
fn a_bank_that_holds_anything_is_not_free() {
    let rom = changed(&packed(&ODDITIES, true), |image| {
        image.resize(0x28_0000, 0);
        image[0x20_8000] = 1;
    });
    let text = "routine 4 shape=1x1\nshow 1 2 3 4 5 6 7 8";
    assert_eq!(assemble(&rom, text, Overflow::MoveTo(0xE0)).unwrap_err()[0].code, "bank-full");
    let image = assemble(&rom, text, Overflow::MoveToFreeBank).unwrap().rom().unwrap().to_bytes();
    assert_eq!((image.len(), image[0x1_C100], image[0x20_8000]), (0x28_0000, 0xE1, 1));
}

#[test]
fn the_eight_spare_bytes_take_a_short_routine() {
    let rom = changed(&packed(&ODDITIES, true), |image| image[0x19_FFF8..0x1A_0000].fill(0xFF));
    let grown = edited(&rom, "routine 4 shape=1x1\nshow 1 2 3 4 5 6 7 8");
    assert_eq!(routine_start(&grown.to_bytes(), 5), 0x19_FFF8);
    assert_eq!(listings(&grown)[5..], listings(&rom)[5..]);
    assert_eq!(Spellbook::from_rom(grown).wild_pointers(), []);
}

#[test]
fn naming_one_sharer_gives_it_a_body_of_its_own() {
    let rom = packed(&[], false);
    let book = assemble(&rom, "routine 7 shape=1x1\nshow 1", Overflow::Refuse).unwrap();
    assert_eq!(book.notes()[0].message, "routine $07 no longer shares its body with $00");
    let (before, after) = (listings(&rom), listings(book.rom().unwrap()));
    assert_eq!(
        (0..262).filter(|&routine| before[routine] != after[routine]).collect::<Vec<_>>(),
        [7]
    );
}

#[test]
fn a_routine_may_have_256_bytes_and_no_more() {
    let text = |frames| format!("routine 0 shape=1x1\n{}", "01 ".repeat(frames));
    assert!(assemble(made_up(), &text(252), Overflow::Refuse).is_ok());
    let error = &assemble(made_up(), &text(253), Overflow::Refuse).unwrap_err()[0];
    assert_eq!(error.message, "routine $00 has 257 bytes, and the game can run only 256");
}

/// The cells of the sheet that row 0 shows.
fn cells_shown(rom: &Rom) -> Vec<(i32, i32)> {
    let program = rom.program().0;
    let shown = frames(&program, Player::new(0, Battle::sample(Aim::Enemy)));
    let mut cells: Vec<_> = shown
        .flat_map(|player| player.mote_sprites(&program, Depth::Front))
        .map(|sprite| (sprite.region.x / 16, sprite.region.y / 16))
        .collect();
    cells.dedup();
    cells
}

#[test]
fn an_edited_frame_leaves_those_that_shared_its_bytes() {
    let routine = "effect 0 routine=0 special=each\nroutine 0 shape=1x1 anchor=center\nshow 0 16";
    let shared = edited(&rom("traces/effects-7.sfc.gz"), &format!("{routine}\nframe 16 1x1 9"));
    let shared =
        changed(&shared, |image| image.copy_within(0x19_B35E + 32..0x19_B35E + 34, 0x19_B35E));
    assert_eq!(cells_shown(&shared), [(1, 1)]);
    assert_eq!(cells_shown(&edited(&shared, "frame 0 1x1 2")), [(2, 0), (1, 1)]);

    let full = changed(&shared, |image| image[0x19_FFF0] = 1);
    assert_eq!(
        assemble(&full, "frame 0 1x1 2", Overflow::Refuse).unwrap_err()[0].code,
        "bank-full"
    );
    let moved =
        assemble(&full, "frame 0 1x1 2", Overflow::MoveToFreeBank).unwrap().rom().unwrap().clone();
    assert_eq!(cells_shown(&moved), [(2, 0), (1, 1)]);
    assert_eq!(cells_shown(&edited(&moved, "frame 16 1x1 3")), [(2, 0), (3, 0)]);
}

#[test]
fn a_shape_of_no_width_or_height_survives_a_round_trip() {
    let rom = packed(&[&[0, 0, 0, 1, 0xFF]], false);
    for side in [0x1_B31C, 0x1_B31D] {
        assert_round_trip(&changed(&rom, |image| image[side] = 0));
    }
}

#[test]
fn palettes_can_be_edited() {
    let image =
        edited(made_up(), "palette 2 #000000 #FF0000 #00FF00 #0000FF $8001 0 0 0").to_bytes();
    assert_eq!(image[0x11_A3C0..][..10], [0, 0, 0x1F, 0, 0xE0, 0x03, 0, 0x7C, 1, 0x80]);
}

#[test]
fn the_texts_of_two_effects_may_share_a_routine_but_not_disagree() {
    let text = |name, body| Text::new(name, format!("routine 0 shape=1x1\nshow {body}"));
    assert!(
        Spellbook::assemble(
            &Files::default(),
            made_up(),
            &[text("a.ff5", 1), text("b.ff5", 1)],
            Overflow::Refuse
        )
        .is_ok()
    );
    let errors = Spellbook::assemble(
        &Files::default(),
        made_up(),
        &[text("a.ff5", 1), text("b.ff5", 2)],
        Overflow::Refuse,
    )
    .unwrap_err();
    assert_eq!(errors[0].to_string(), "b.ff5:1: routine $00 is defined twice, differently");
}

#[test]
fn a_routine_lists_the_rows_that_run_it() {
    let rom = edited(
        &packed(&ODDITIES, false),
        "effect 1 routine=3 special=two_routines\neffect 2 routine=4 special=each",
    );
    let texts = disassemble(&rom);
    let text = texts.iter().find(|text| text.path().ends_with("routines/004.ff5")).unwrap();
    assert!(text.as_str().contains("; Run by rows $001, $002"), "{}", text.as_str());
}
