//! The system as the front ends use it: folders, setups and outputs.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vblank_ff5::SYSTEM;
use vblank_files::Files;

use crate::support::*;

#[test]
fn a_folder_holds_its_texts_and_the_roms_of_this_game_that_they_do_not_edit() {
    let image = made_up().to_bytes();
    let files = Files::default()
        .with("f/base.sfc", &image)
        .with("f/hack.smc", &image)
        .with("f/other game.sfc", vec![1; 1 << 20])
        .with("f/spells/a.ff5", "rom \"../base.sfc\"");
    let inside = files.walk(Path::new("f")).unwrap();
    assert_eq!(
        (SYSTEM.sources_in)(&files, Path::new("f"), &inside),
        ["f", "f/hack.smc"].map(PathBuf::from)
    );
}

#[test]
fn a_text_that_does_not_load_is_left_out_of_a_folder_and_said_to_be() {
    let files =
        with_rom().with("f/a.ff5", "rom \"../ff5.sfc\"\neffect 1 sound=1").with("f/b.ff5", "oops");
    let names = open(&files, "f").names().unwrap();
    assert_eq!((names.value, names.omitted[0].code), (vec!["0x01".to_owned()], "syntax"));
}

#[test]
fn a_text_names_its_rom_by_a_path_from_its_own_folder() {
    let here = std::env::current_dir().unwrap();
    let path = here.join("roms/ff5.sfc");
    let source = open(&Files::default().with(&path, made_up().to_bytes()), path.to_str().unwrap());
    let all = source.disassemble(None, Path::new("edits"), &Default::default()).unwrap().value;
    let first_line =
        |content: &[u8]| str::from_utf8(content).unwrap().lines().next().unwrap().to_owned();
    assert_eq!(first_line(&all[0].content), "rom \"../roms/ff5.sfc\"");
    assert_eq!(first_line(&all[3].content), "rom \"../../roms/ff5.sfc\"");
    let clip = source.clip(Some("0x33"), &Default::default()).unwrap();
    let exported = clip.export(clip.exports()[2], &here.join("a.ff5")).unwrap();
    assert_eq!(first_line(&exported), "rom \"roms/ff5.sfc\"");
}

#[test]
fn only_what_texts_could_have_made_counts_as_an_earlier_output() {
    let source = open(&with_rom(), "ff5.sfc");
    let is_ours =
        |name: &str, content: &[u8]| source.could_have_assembled(&[], Path::new(name), content);
    let ours =
        edited(made_up(), "effect 1 sound=1\nroutine 1\nshow 1 2 3 4 5 6 7 8 9\nframe 1 1x1 1");
    let other_hack = changed(&ours, |image| image[0x2_0000] ^= 1);
    for (rom, wanted) in [(ours, true), (other_hack, false)] {
        assert_eq!(is_ours("a.sfc", &rom.to_bytes()), wanted);
        assert_eq!(is_ours("a.bps", &rom.bps_from(made_up())), wanted);
        assert_eq!(is_ours("a.ips", &rom.ips_from(made_up(), false)), wanted);
        assert_eq!(is_ours("a.ips", &rom.ips_from(made_up(), true)), wanted);
    }
    assert!(!is_ours("a.ips", b"PATCH\x18\x39\xEB\x00\x01\x29EOF") && !is_ours("a.bin", b"notes"));
}

#[test]
fn a_summon_starts_where_the_game_puts_it_with_or_without_a_setup_file() {
    let start = |files: &Files, row: &str, keys: Value| {
        let mut run = open(files, "ff5.sfc").clip(Some(row), &setup(keys)).unwrap().start();
        run.tick(None).unwrap();
        ["x", "y"].map(|axis| run.trace()["summon"][axis].as_i64())
    };
    let placed =
        changed(made_up(), |image| image[0x1_B3A1..][..4].copy_from_slice(&[0x68, 0, 0xB0, 0xFF]));
    let placed = Files::default().with("ff5.sfc", placed.to_bytes());
    assert_eq!(start(&placed, "0x62", json!({})), [Some(104), Some(-80)]);
    assert_eq!(start(&placed, "0x62", json!({ "summon": true })), [Some(104), Some(-80)]);
    assert_eq!(start(&placed, "0x62", json!({ "summon": { "x": 1, "y": 2 } })), [Some(1), Some(2)]);
    assert_eq!(start(&placed, "0x62", json!({ "summon": false })), [None; 2]);
    assert_eq!(start(&placed, "0x60", json!({})), [None; 2]);
    assert_eq!(start(&with_rom(), "0x62", json!({})), [Some(176), Some(56)]);
}

#[test]
fn asm_ends_with_the_rows_that_changed_and_the_room_that_is_left() {
    let files = with_rom()
        .with("a.ff5", "effect $33 sound=1 name=\"A\"\neffect $34 targets=party\neffect $35 fast");
    let notes = asm(&files, "a.ff5", json!({})).unwrap().notes;
    assert_eq!(
        Vec::from_iter(notes.into_iter().map(|note| note.message)),
        [
            "rows 0x33 (A) and 0x35 now play differently; renamed: row 0x33 (A)",
            "there is room left for 3545 bytes of routines, 4218 bytes of frames, 6 new sheets and 5 palettes"
        ]
    );
}

#[test]
fn asm_says_that_a_picture_or_a_rom_is_no_text() {
    let files = with_rom().with("a.png", read(&stored("sparks.png")));
    for (path, wanted) in [("a.png", "this is a picture"), ("ff5.sfc", "this is a ROM")] {
        let error = asm(&files, path, json!({})).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}
