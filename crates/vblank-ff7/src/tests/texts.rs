//! Field texts: out, back, and wrong.

use std::fs;
use std::path::Path;

use crate::adapter::run::Run;
use crate::format::{FieldFile, read_field};
use crate::{Field, text};
use vblank_files::Text;

use super::data::{fixture, fixtures};
use super::rooms::{FLOOR, assemble, entity, play, sounds, try_assemble};

fn frozen(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1").join(name)).unwrap()
}

fn decoded(bytes: &[u8]) -> Field {
    text::assemble(Text::decode("room.ff7", bytes)).unwrap().field
}

#[test]
fn every_script_section_is_rebuilt_from_its_text_even_in_another_field() {
    let hosts = ["seed_00", "PSX_00.DAT"].map(|name| FieldFile::read(&fixture(name)).unwrap());
    let fixtures = fixtures();
    for (row, file) in &fixtures {
        let field = read_field(file).unwrap();
        let rebuilt = assemble(&text::disassemble(&field)).field;
        assert_eq!(
            (&rebuilt.gateways, rebuilt.control, rebuilt.platform),
            (&field.gateways, field.control, field.platform)
        );
        let shape = |field: &Field| {
            field
                .walkmesh
                .triangles
                .iter()
                .map(|it| (it.corners, it.neighbours))
                .collect::<Vec<_>>()
        };
        assert_eq!(shape(&rebuilt), shape(&field));
        for mut host in hosts.clone() {
            host.set_script(&rebuilt.script);
            assert!(read_field(&host.write()).unwrap().script == field.script, "{}", row["name"]);
        }
    }
    assert_eq!(fixtures.len(), 190);
}

#[test]
fn every_opcode_is_spelt_out_and_none_left_as_bytes() {
    let listing = text::disassemble(&read_field(&fixture("allops")).unwrap());
    let code = listing.split("\ntext ").next().unwrap();
    let first_words: Vec<&str> =
        code.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(
        crate::opcode::Opcode::all().iter().all(|opcode| first_words.contains(&opcode.mnemonic()))
    );
    assert!(!first_words.contains(&"bytes"));
}

#[test]
fn a_text_names_entities_slots_labels_and_shared_scripts() {
    let door = "script ok, move / again: / IFKEYON ok|menu else done / REQ door, go, 6 / MESSAGE 1, \"{CLOUD}\\nHé!\" / done: / RET";
    let listing = text::disassemble(&assemble(&entity("door", "LINE 1,2,3, 4,5,6", door)).field);
    let statements: Vec<&str> =
        listing.lines().map(|line| line.split(';').next().unwrap().trim()).collect();
    for expected in [
        "entity door",
        "script ok, move",
        "IFKEYON ok|menu else L1",
        "REQ door, go, 6",
        "L1:",
        "script cross, go, go_1x, go_away, 7-31",
        "text text0 \"{CLOUD}\\nHé!\"",
    ] {
        assert!(statements.contains(&expected), "{expected} in\n{listing}");
    }
    assert!(listing.contains("; shared"));
}

#[test]
fn an_edit_moves_every_later_offset() {
    let before = read_field(&fixture("seed_02")).unwrap();
    let after = assemble(&text::disassemble(&before).replacen(
        "        RET\n",
        "        WAIT 1\n        RET\n",
        1,
    ))
    .field;
    assert_eq!(
        after.script.entities()[1].slots,
        before.script.entities()[1].slots.map(|offset| offset + 3)
    );
    assert_eq!(after.script.text(0), before.script.text(0));
}

#[test]
fn a_text_as_people_save_it_gives_the_same_field() {
    let clean = String::from_utf8(frozen("room.ff7")).unwrap();
    let utf16: Vec<u8> =
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.replace("    ", "\t").trim_end().into(),
        clean
            .replace("LINE", "line")
            .replace("RET", "Ret")
            .replace("script", "SCRIPT")
            .replace("0xFF", "0Xff")
            .replace("var[", "Var[")
            .into_bytes(),
        [b"; caf\xE9\n", clean.as_bytes()].concat(),
        utf16,
    ];
    assert!(variants.iter().all(|variant| decoded(variant) == decoded(clean.as_bytes())));
}

#[test]
fn a_text_and_a_setup_of_the_first_release_still_open() {
    let field = decoded(&frozen("room.ff7"));
    assert_eq!(field.script.bytes(), frozen("room.script"));
    assert_eq!(
        (field.models.len(), field.walkmesh.triangles.len(), field.gateways.len()),
        (2, 4, 1)
    );
    for (setup, end) in [("walk.json", [100, 200, 0]), ("recording.json", [-40, -68, 0])] {
        let mut run =
            Run::new(field.clone(), &serde_json::from_slice(&frozen(setup)).unwrap()).unwrap();
        (0..200).for_each(|_| run.tick(None));
        assert!(
            (run.player().hero().position() - end.into()).floor_length() <= 8,
            "{setup}: {}",
            run.player().hero().position()
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_word() {
    let far = format!("JMPF far / {} / far:", ["WAIT 0"; 90].join(" / "));
    let cases = [
        ("LINEE 1", "LINEE", "did you mean `LINE`"),
        ("WAIT", "WAIT", "WAIT takes frames"),
        ("WAIT 1, 2", "2", "should end before"),
        ("WAIT 70000", "70000", "from 0 to 65535"),
        ("WAIT var[6][0]", "var[6][0]", "cannot be a variable"),
        ("INC 3", "3", "must be a variable"),
        ("INC var[16][0]", "var[16][0]", "a bank up to 15"),
        ("REQ dor, 3, 6", "dor", "did you mean `door`"),
        ("REQ door, go_awya, 6", "go_awya", "did you mean `go_away`"),
        ("JMPF nowhere", "nowhere", "no such label"),
        ("JMPB later / later:", "later", "cannot jump that way"),
        (&far, "far", "use JMPFL"),
        ("IFUB 1 = 1 else x / x:", "=", "the tests are =="),
        ("MESSAGE 0, \"a ☃\"", "☃", "not a character of the game's font"),
        ("MESSAGE 0, \"open", "\"open", "not closed"),
        ("SETBYTE var[5][0], 1 spare \"00 00 00 01\"", "\"00 00 00 01\"", "do not fit"),
        ("script main", "main", "right after the RET"),
        ("script 0", "0", "already has a script"),
        ("floor 0,0,0, 9,0,0, 1,1,0, 0,9,0", "floor", "convex"),
    ];
    for (statement, word, words) in cases {
        let source = entity("door", statement, "");
        let error = try_assemble(&source).map(drop).expect_err(statement).remove(0);
        let vblank_core::Place::Text { line: 3, ref columns } =
            error.location.as_ref().unwrap().place
        else {
            panic!("{error}")
        };
        let marked: String = source
            .lines()
            .nth(2)
            .unwrap()
            .chars()
            .take(columns.end as usize)
            .skip(columns.start as usize)
            .collect();
        assert_eq!(marked, word, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_missing_main_an_empty_text_and_a_long_name_are_refused() {
    let error = |source: &str| try_assemble(source).map(drop).unwrap_err()[0].to_string();
    assert!(
        error("entity a\nscript init\nRET\nscript ok\nNOP\nRET").contains("has no `script main`")
    );
    assert!(error("; to do").contains("empty"));
    assert!(error(&entity("innkeeper", "", "")).contains("room for 8"));
    assert_eq!(
        assemble(&entity("innkeeper \"inn\"", "", "")).field.script.entities()[0].name,
        "inn"
    );
}

#[test]
fn a_text_past_a_limit_is_refused_by_that_limit() {
    let error = |source: String| try_assemble(&source).map(drop).unwrap_err()[0].to_string();
    assert!(error(entity("a", &"WAIT 0 / ".repeat(22_000), "")).contains("limit of 64 KiB"));
    assert!(
        error((0..256).map(|index| entity(&format!("e{index}"), "", "")).collect())
            .contains("255 entities")
    );
    assert!(error("gateway 0,0,0, 1,1,1 to 0,0,0,0,0\n".repeat(13)).contains("12 gateways"));
    assert!(
        error(format!("text a \"{}\"\ntext b \"\"", "a".repeat(66_000)))
            .contains("limit of 64 KiB")
    );
}

#[test]
fn a_script_still_runs_on_past_the_ret_of_an_empty_slot() {
    let scripts = "script 3 / SOUND 3, 0 / script 7 / SOUND 7, 0 / RET";
    let source = entity("a", "", scripts) + &entity("cue", "REQ a, 3, 1", "") + FLOOR;
    assert!(assemble(&source).field.script.entities().iter().flat_map(|it| it.slots).is_sorted());
    assert_eq!(sounds(&play(&source, serde_json::json!({}))), [3, 7]);
}

#[test]
fn a_number_may_be_written_after_a_dollar() {
    let script = |statement| assemble(&entity("a", statement, "")).field.script;
    assert_eq!(script("SETWORD var[6][$1A], $FFFE"), script("SETWORD var[6][26], -2"));
}
