//! Edits of what several rows use: the findings, and private copies.

use std::path::Path;

use serde_json::json;
use vblank_core::Diagnostic;
use vblank_ff5::{Overflow, Rom, Spellbook};
use vblank_files::{Files, Text};

use crate::support::*;

const SEA: &str = "#000000 #082163 #1042AD #297BE7 #63B5FF #ADE7FF #E7FFFF #FFFFFF";

fn check(base: &Rom, text: &str) -> Vec<Diagnostic> {
    assemble(base, text, Overflow::Refuse).unwrap().check()
}

fn shared_edits(base: &Rom, text: &str) -> Vec<String> {
    let findings = check(base, text).into_iter().filter(|finding| finding.code == "shared-edit");
    findings.map(|finding| finding.message).collect()
}

#[test]
fn a_shared_palette_names_the_other_rows_and_an_unused_number() {
    let text = format!("effect $33 palette=$2D\npalette $2D {SEA}");
    let found = check(made_up(), &text);
    assert_eq!(
        Vec::from_iter(found.iter().map(Diagnostic::to_string)),
        [
            "edit.ff5:2: this edit of palette $2D also changes rows 0x23, 0x35, 0xAA and 0xE9 (use the unused number $7F, \
          or start from `vblank disasm ROM NAME --own`; if you mean to change a row, give it an `effect` section)"
        ]
    );
    let notes = asm(&with_rom().with("a.ff5", text), "a.ff5", json!({})).unwrap().notes;
    assert_eq!(notes[0].message, found[0].message);
    assert_eq!(
        shared_edits(made_up(), &format!("effect $33 palette=$7F\npalette $7F {SEA}")),
        [""; 0]
    );
}

#[test]
fn weapons_commands_and_the_battle_screen_use_palettes_too() {
    let base = edited(made_up(), "routine $92 shape=9x1 bank=8\nalt_palette $7F\nshow $24");
    let base = changed(&base, |image| {
        (image[0x19_9855 + 9 + 1], image[0x19_9855 + 27 + 4]) = (0x7F, 0x7F)
    });
    assert_eq!(
        shared_edits(&base, &format!("effect $33\npalette $7F {SEA}")),
        [
            "this edit of palette $7F also changes rows 0x64, 0x84 and 0xF3, weapon $01 and weapon $03"
        ]
    );
    assert!(
        shared_edits(&base, &format!("palette 3 {SEA}"))[0]
            .ends_with("the game's own battle graphics")
    );
}

#[test]
fn shared_routines_frames_and_chained_rows_are_found() {
    assert_eq!(
        shared_edits(
            made_up(),
            "effect $33\neffect $64\nroutine $92 period=9\nframe $424 9x1 1..9 2..10"
        ),
        [
            "this edit of routine $92 also changes rows 0x84 and 0xF3",
            "this edit of frames $424 and $425 also changes rows 0x84 and 0xF3"
        ]
    );
    let chained = edited(made_up(), "routine $92 shape=1x1\nthen $34");
    assert_eq!(
        shared_edits(&chained, "effect $34 sound=1"),
        ["this edit of row $34 also changes rows 0x33, 0x64, 0x84 and 0xF3"]
    );
}

#[test]
fn a_row_that_only_shows_an_edited_frame_is_checked() {
    let text = "effect $33 routine=$1D\nroutine $1D shape=5x2\nshow $04\nframe $04 5x2 3 3 3 3 3 3 3 3 3 3";
    let facts = |findings: &[Diagnostic]| {
        let wrong = findings.iter().filter(|finding| finding.code == "bad-frame");
        wrong.map(|finding| (finding.entry.clone(), finding.message.clone())).collect::<Vec<_>>()
    };
    let in_rom = facts(&Spellbook::from_rom(edited(made_up(), text)).check());
    assert!(!in_rom.is_empty());
    assert_eq!(facts(&check(made_up(), text)), in_rom);
    assert_eq!(
        facts(&asm(&with_rom().with("a.ff5", text), "a.ff5", json!({})).unwrap().notes),
        in_rom
    );
}

#[test]
fn a_frame_is_not_written_over_bytes_that_another_reads() {
    // Row 0 shows frame 0 in so large a shape that it runs on through the frames behind it.
    let pointers = changed(made_up(), |image| {
        image[0x19_B35E..][..4].copy_from_slice(&[0x00, 0xEF, 0x01, 0xEF]);
        image[0x19_EF00..][..2].copy_from_slice(&[1, 2]);
    });
    let base =
        edited(&pointers, "effect 0 routine=$1D special=each\nroutine $1D shape=2x1\nshow 0");
    assert_eq!(edited(&base, "frame 1 1x1 7").to_bytes()[0x19_EF00..][..2], [1, 2]);
}

#[test]
fn of_two_definitions_the_one_that_equals_the_rom_gives_way() {
    let files = disasm(&disasm(&with_rom(), "0x33", json!({})), "0x35", json!({}));
    let recolored = |name: &str, color: &str| {
        read_text(&files, name)
            .replace("palette $2D #3994B5 #7BDEB5", &format!("palette $2D #3994B5 {color}"))
    };
    let wanted = asm(
        &files.clone().with(
            "a.ff5",
            "palette $2D #3994B5 #FF0000 #7BE7DE #5AAD42 #293121 #DE9CDE #108C73 #73C65A",
        ),
        "a.ff5",
        json!({}),
    );
    for name in ["edits/0x33.ff5", "edits/0x35.ff5"] {
        let files = files.clone().with(name, recolored(name, "#FF0000"));
        assert!(
            asm(&files, "edits/0x33.ff5 edits/0x35.ff5", json!({})).unwrap().value
                == wanted.as_ref().unwrap().value
        );
    }
    let both = [("edits/0x33.ff5", "#FF0000"), ("edits/0x35.ff5", "#00FF00")]
        .map(|(name, color)| Text::new(name, recolored(name, color)));
    assert_eq!(
        Spellbook::assemble(&files, made_up(), &both, Overflow::Refuse).unwrap_err()[0].code,
        "defined-twice"
    );
}

#[test]
fn an_edit_of_one_alias_survives_another_texts_copy_of_both() {
    let base = edited(made_up(), "routine 6 $81 shape=1x1\nshow 1");
    let (copy, edit) = ("routine 6 $81 shape=1x1\nshow 1\n", "routine 5 $81 shape=1x1\nshow 2\n");
    for text in [[copy, edit].concat(), [edit, copy].concat()] {
        assert!(edited(&base, &text) == edited(&base, edit));
    }
}

#[test]
fn a_disassembly_lists_the_users_of_palettes_and_frames() {
    let text = read_text(&disasm(&with_rom(), "0x33", json!({})), "edits/0x33.ff5");
    assert!(
        text.contains("; Used by rows $023, $033, $035, $0AA, $0E9\npalette $2D")
            && text.contains("; Shown by rows $033, $064, $084, $0F3\nframe $424"),
        "{text}"
    );
}

/// Copies each row into one folder, changes all that the copies hold, and sees only those rows change.
pub(crate) fn assert_copies_are_private(base: &Rom, rows: &[&str]) {
    let mut files = Files::default().with("ff5.sfc", base.to_bytes());
    let paths: Vec<String> = rows.iter().map(|row| format!("edits/{row}.ff5")).collect();
    for row in rows {
        files = disasm(&files, row, json!({ "own": true }));
    }
    let assembled =
        |files: &Files| asm(files, &paths.join(" "), json!({ "move_to_bank": "auto" })).unwrap();
    assert_eq!(changed_rows(base, &assembled(&files).value), [""; 0]);
    for path in &paths {
        let change = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["palette", number, ..] => format!("palette {number} {SEA}\n"),
            ["routine", ..] => format!("{line}\nnop\n"),
            [first, ..] if first.starts_with(|it: char| it.is_ascii_digit() || it == '.') => {
                format!("{}\n", "30 ".repeat(line.split_whitespace().count()))
            }
            _ => format!("{line}\n"),
        };
        let text: String = read_text(&files, path).lines().map(change).collect();
        files = files.with(Path::new(path), text);
    }
    let edit = assembled(&files);
    assert_eq!(changed_rows(base, &edit.value), rows);
    assert!(edit.notes.iter().all(|note| note.code != "shared-edit"), "{:?}", edit.notes);
}

#[test]
fn private_copies_change_no_other_row() {
    assert_copies_are_private(made_up(), &["0x33", "0x35"]);
}

#[test]
fn a_private_copy_leaves_out_the_rows_that_it_chains_to() {
    let base = edited(made_up(), "routine $92 shape=9x1 bank=8\nthen $34\nshow $24");
    let source = open(&Files::default().with("ff5.sfc", base.to_bytes()), "ff5.sfc");
    let written =
        source.disassemble(Some("0x33"), Path::new(""), &setup(json!({ "own": true }))).unwrap();
    let text = str::from_utf8(&written.value[0].content).unwrap();
    assert_eq!((text.matches("\neffect ").count(), text.matches("\nroutine ").count()), (1, 1));
    assert!(
        text.contains("then $034")
            && written.notes[0].message.starts_with("the effect also uses row $34")
    );
}
