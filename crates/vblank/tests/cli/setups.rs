//! Setup files of the first release, which every later one must read alike.

use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

fn trace(system: &str, source: &str, name: &str) -> Vec<Value> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut command = Sandbox::new().command(&format!("trace {source} {name} --setup setup.json"));
    let run = Run::of(command.current_dir(crates.join(system).join("tests/formats/v1")));
    assert_eq!(run.status, 0, "{}", run.err);
    run.lines()
}

#[test]
fn a_stored_battle_has_its_formation_and_its_random_numbers() {
    let frame = &trace("vblank-ff5", "alone.ff5", "first")[29];
    let facts = ["/enemies/0/slot", "/party/1/x", "/summon/x", "/motes/0/x", "/motes/7/y"];
    assert_eq!(json!(facts.map(|fact| frame.pointer(fact))), json!([3, 216, 160, -5, 24]));
}

#[test]
fn a_stored_run_of_a_stage_has_its_length_its_buttons_and_its_variables() {
    let frames = trace("vblank-stage", "everything.stage", "main");
    let knight = &frames[7]["actors"][0];
    assert_eq!((frames.len(), &knight["x"]), (8, &json!(25)));
    assert_eq!(knight["layers"][2]["animation"], "knight.sword.swing");
    let globals = ["camera.y", "brightness", "autoplay"].map(|name| &frames[7]["globals"][name]);
    assert_eq!(globals, [3, 9, 0]);
}
