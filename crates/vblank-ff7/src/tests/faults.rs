//! The small fields of `tests/data/faults`, on each of which the first release was wrong.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vblank_core::Severity;
use vblank_files::{Files, Text};
use vblank_system::{Clip, Setup, Source};

use super::sources::{open, open_with, setup, shown, traces};
use crate::format::{FieldFile, lgp, read_field};
use crate::{Script, text};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/faults").join(name)
}

fn source(name: &str) -> Box<dyn Source> {
    open(&Files::default(), path(name))
}

fn clip(name: &str, field: Option<&str>, keys: Value) -> Box<dyn Clip> {
    source(name).clip(field, &setup(keys)).unwrap()
}

/// Each sound, after its frame.
fn sounds(frames: &[Value]) -> Vec<(usize, u64)> {
    let of = |(frame, trace): (usize, &Value)| Some((frame, trace["sounds"][0].as_u64()?));
    frames.iter().enumerate().filter_map(of).collect()
}

fn findings(name: &str) -> Vec<(&'static str, Severity)> {
    source(name).check().iter().map(|finding| (finding.code, finding.severity)).collect()
}

fn disassembled(source: &dyn Source) -> String {
    let texts = source.disassemble(None, &path(""), &Setup::default()).unwrap().value;
    String::from_utf8(texts[0].content.clone()).unwrap()
}

fn slot_order_as(output: &str) -> Vec<u8> {
    let (texts, keys) = ([path("slot-order.ff7")], setup(json!({"into": "porch"})));
    source("length-word/healthy.lgp").assemble(&texts, Path::new(output), &keys).unwrap().value
}

#[test]
fn slots_that_are_left_out_keep_the_table_rising() {
    let script = Script::read(slot_order_as("porch.chunk.1")).unwrap();
    assert!(script.entities().iter().flat_map(|entity| entity.slots).is_sorted());
    let scripts = (0..4).flat_map(|entity| (1..32).map(move |slot| (entity, slot)));
    let scripts: Vec<_> =
        scripts.filter(|&(entity, slot)| script.has_script(entity, slot)).collect();
    assert_eq!(scripts, [(1, 5), (2, 1)]);
}

#[test]
fn the_name_of_an_output_chooses_an_archive_a_field_or_a_chunk() {
    let (archive, loose) = (slot_order_as("out.lgp"), slot_order_as("direct/porch"));
    let entries = lgp::entries(&archive).unwrap();
    let entry = entries.iter().find(|entry| entry.name == "porch").unwrap();
    assert_eq!(entry.data(&archive).unwrap(), loose);
    assert_eq!(slot_order_as("porch2.chunk.1"), read_field(&loose).unwrap().script.bytes());
    let file = FieldFile::read(&loose).unwrap();
    assert_eq!(Some(&slot_order_as("porch.CHUNK.5")[..]), file.sections().nth(4));
    assert!(!slot_order_as("porch.chunk.9").ends_with(b"FANTASY7"));
}

#[test]
fn a_chunk_opens_as_a_field_with_no_room() {
    let listing = disassembled(&*source("porch.chunk.1"));
    let field = text::assemble(Text::new("porch.ff7", listing)).unwrap().field;
    assert_eq!(field.script.bytes(), std::fs::read(path("porch.chunk.1")).unwrap());
    assert!(field.walkmesh.triangles.is_empty());
    let chunk = clip("porch.chunk.1", None, json!({}));
    assert!(!chunk.scripts().is_empty());
    assert!(chunk.start().tick(None).unwrap_err().message.contains("no walkmesh"));
}

#[test]
fn a_chunk_goes_into_its_field_and_a_compiled_field_is_refused() {
    let (chunk, loose) = (slot_order_as("porch.chunk.1"), slot_order_as("porch"));
    let files = Files::default().with("porch.chunk.1", chunk).with("porch", &loose);
    let archive = open(&files, path("length-word/healthy.lgp"));
    let put = |name: &str| archive.assemble(&[name.into()], Path::new("out"), &Setup::default());
    assert!(put("porch.chunk.1").unwrap().value == loose);
    assert!(put("porch").unwrap_err().to_string().contains("neither a field text"));
}

#[test]
fn a_wrong_length_word_changes_nothing() {
    let listing =
        |name| disassembled(&*source(&format!("length-word/{name}.lgp"))).replace(name, "");
    assert_eq!([listing("short"), listing("long")], [listing("healthy"), listing("healthy")]);
}

#[test]
fn a_walk_starts_on_the_lines_own_floor() {
    let frames = traces(&*clip("wrong-floor.ff7", None, json!({"cross": "edge"})), 10);
    assert_eq!(frames[0]["player"]["position"][2], 800);
    assert_eq!(sounds(&frames)[0].1, 1);
}

#[test]
fn each_finding_is_true_and_alone() {
    use Severity::*;
    assert_eq!(findings("idioms.ff7"), [("shared-slot", Note)]);
    assert_eq!(findings("missing-ret.ff7"), [("shared-slot", Note), ("missing-ret", Warning)]);
    assert_eq!(findings("wrong-triangle.ff7"), [("wrong-triangle", Warning); 2]);
    assert_eq!(findings("bad-main.ff7"), [("runs-out-of-code", Error)]);
    assert_eq!(
        findings("too-many.ff7"),
        [("too-many-models", Error), ("too-many-entities", Error)]
    );
}

#[test]
fn a_jump_arcs_a_move_meets_a_wall_and_a_ladder_waits_for_its_key() {
    let idle = clip("moves.ff7", None, json!({"from": "0,-150", "to": "0,-140"}));
    let frames = traces(&*idle, 200);
    assert_eq!(sounds(&frames), [(22, 1), (33, 2)]);
    assert_eq!(frames[10]["models"][1]["position"], json!([100, 50, 195]));
    let told = shown(&*idle);
    assert!(told.contains("the wall from 200,200 to 200,-200 is in the way"), "{told}");
    assert!(told.contains("the ladder waits for the player to hold `up`"), "{told}");

    let walking = clip("moves.ff7", None, json!({"from": "0,-150", "to": "0,150"}));
    assert_eq!(sounds(&traces(&*walking, 200))[2].1, 4);
}

#[test]
fn the_last_field_and_the_answers_can_be_chosen() {
    let heard = |keys| sounds(&traces(&*clip("came-from.ff7", None, keys), 200)).len();
    assert_eq!(heard(json!({"cross": "door", "last_field": 116})), 0);
    assert_eq!(heard(json!({"cross": "door", "last_field": 116, "answers": [2]})), 1);
    assert_eq!(heard(json!({"cross": "door", "last_field": 116, "answers": ["2,1"]})), 1);
    assert_eq!(heard(json!({"cross": "door", "answers": [2]})), 0);
    let off = shown(&*clip("came-from.ff7", None, json!({"cross": "door"})));
    assert!(
        off.contains(
            "the guard is `IFSW var[6][0] != 116` in door, which --last-field 116 gets past"
        ),
        "{off}"
    );
}

#[test]
fn a_walk_follows_an_exit_into_the_next_field() {
    let keys = json!({"from": "0,90", "vars": ["var[1][7]=9"], "follow": true, "input": [{"buttons": ["up"], "repeat": 40}]});
    let porch = clip("two-fields.lgp", Some("porch"), keys);
    let frames = traces(&*porch, 40);
    let exit = frames.iter().position(|frame| frame["leaving"] == true).unwrap();
    let (to, after) = (&frames[exit]["destination"], &frames[exit + 1..]);
    assert_eq!((&frames[exit]["field"], &after[0]["field"]), (&json!("porch"), &json!("hall")));
    let y = |frame: &Value| frame["player"]["position"][1].as_i64().unwrap();
    assert_eq!([y(&after[0]), y(&after[1])], [4, 8].map(|step| to["y"].as_i64().unwrap() + step));
    let told = shown(&*porch);
    assert!(told.contains("leads to hall") && told.contains("the player enters hall"), "{told}");
    let hall = shown(&*clip("two-fields.lgp", Some("hall"), json!({})));
    assert!(hall.contains("porch | 2 | gateway 0"), "{hall}");
}

#[test]
fn a_deadlock_is_named() {
    let room = clip("deadlock.ff7", None, json!({"cross": "door"}));
    let wait = |entity, on| json!({"entity": entity, "mnemonic": "REQEW", "on": on});
    let waits = json!([wait("door", "clerk"), wait("clerk", "guard"), wait("guard", "clerk")]);
    assert_eq!(traces(&*room, 30)[29]["waiting"], waits);
    assert!(shown(&*room).contains("deadlock: clerk waits for guard, who waits for clerk"));
}

#[test]
fn japanese_text_is_read_and_comes_back() {
    let listing = disassembled(&*source("jfleve.lgp"));
    assert!(listing.contains("いすかお必") && listing.contains("font japanese"), "{listing}");
    let bytes = std::fs::read(path("jfleve.lgp")).unwrap();
    let files = Files::default().with("other.lgp", &bytes).with("porch.ff7", &listing);
    let other = open_with(&files, "other.lgp", json!({"font": "japanese"}));
    assert!(disassembled(&*other).contains("いすかお必"));
    let rebuilt = other.assemble(&["porch.ff7".into()], Path::new("new.lgp"), &Setup::default());
    assert!(rebuilt.unwrap().value == bytes);
}
