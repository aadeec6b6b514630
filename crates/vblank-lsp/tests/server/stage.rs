//! Each feature, on stage scripts in several files.

use serde_json::{Value, json};

use crate::editor::{Editor, column};

const SHARED: &str =
    "const SPEED = 3\nanimation blink {\n    wait SPEED\n    wait 2\n    emit \"done\"\n}\n";
const GAME: &str = "\u{FEFF}include \"shared.stage\"\r\n# SPEED 🦊\r\nobject Fox {\r\n    var größe = SPEED\r\n    play blink\r\n}\r\nmain {\r\n    let step = 1\r\n    sound \"🦊\"; wait SPEED + step\r\n    spawn Fox\r\n}\r\n";
const OTHER: &str = "include \"../shared.stage\"\nmain { wait SPEED }\n";

fn editor() -> Editor {
    let mut editor =
        Editor::on([("shared.stage", SHARED), ("game.stage", GAME), ("more/other.stage", OTHER)]);
    editor.open("game.stage");
    editor
}

fn has_error(findings: &[Value]) -> bool {
    findings.iter().any(|finding| finding["severity"] == 1)
}

#[test]
fn a_finding_comes_with_the_mistake_on_its_very_word_and_goes_with_it() {
    let mut editor = editor();
    editor.edit("game.stage", "SPEED + step", "SPEED + stepp");
    let found = editor.findings("game.stage", has_error);
    let error = found.iter().find(|it| it["severity"] == 1).unwrap();
    assert_eq!(
        (editor.quote("game.stage", &error["range"]), &error["code"]),
        ("stepp".into(), &json!("unknown-name"))
    );
    editor.edit("game.stage", "stepp", "step");
    editor.findings("game.stage", |findings| !has_error(findings));
}

#[test]
fn an_unsaved_edit_of_an_included_file_shows_in_the_script_that_includes_it() {
    let mut editor = editor();
    editor.open("shared.stage");
    editor.edit("shared.stage", "animation blink", "animation wink");
    let found = editor.findings("game.stage", has_error);
    assert_eq!(editor.quote("game.stage", &found[0]["range"]), "blink");
}

#[test]
fn completion_offers_keywords_and_the_names_in_scope_while_a_line_is_half_typed() {
    let mut editor = editor();
    editor.edit("game.stage", "spawn Fox", "wait (SP");
    let items = editor.ask("completion", "game.stage", "(SP|", json!({})).unwrap();
    for label in ["SPEED", "step", "Fox", "blink", "spawn"] {
        assert!(column(&items, "label").contains(&label), "{label}");
    }
    let speed = items.as_array().unwrap().iter().find(|it| it["label"] == "SPEED").unwrap();
    assert_eq!(editor.quote("game.stage", &speed["textEdit"]["range"]), "SP");
    let elsewhere = editor.ask("completion", "game.stage", "play |blink", json!({})).unwrap();
    assert!(!column(&elsewhere, "label").contains(&"step"));
    assert_eq!(editor.ask("completion", "game.stage", "# SP|EED", json!({})), Ok(Value::Null));
}

#[test]
fn a_name_leads_to_its_definition_and_its_uses_in_every_script() {
    let mut editor = editor();
    let at = "wait SP|EED";
    let definition = editor.ask("definition", "game.stage", at, json!({})).unwrap();
    assert_eq!(definition["uri"], editor.uri("shared.stage"));
    assert_eq!(definition["range"]["start"], json!({ "line": 0, "character": 6 }));
    assert_eq!(
        editor.ask("hover", "game.stage", at, json!({})).unwrap()["contents"]["value"],
        "const SPEED = 3"
    );
    let uses = editor.ask("references", "game.stage", at, json!({})).unwrap();
    let files = ["game.stage", "game.stage", "more/other.stage", "shared.stage"];
    assert_eq!(column(&uses, "uri"), files.map(|name| editor.uri(name)));
}

#[test]
fn a_rename_reaches_every_file_and_no_comment() {
    let mut editor = editor();
    let answer =
        editor.ask("rename", "game.stage", "wait SP|EED", json!({ "newName": "PACE" })).unwrap();
    assert_eq!(editor.renamed("shared.stage", &answer), SHARED.replace("SPEED", "PACE"));
    assert_eq!(editor.renamed("more/other.stage", &answer), OTHER.replace("SPEED", "PACE"));
    assert_eq!(
        editor.renamed("game.stage", &answer),
        GAME.replace("SPEED", "PACE").replace("# PACE", "# SPEED")
    );
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut editor = editor();
    for name in ["step", "two words", "3", ""] {
        let answer = editor.ask("rename", "game.stage", "wait SP|EED", json!({ "newName": name }));
        assert!(answer.as_ref().is_err_and(|why| why.contains(&format!("`{name}`"))), "{answer:?}");
    }
}

#[test]
fn the_outline_nests_local_names() {
    let outline = editor().ask("documentSymbol", "game.stage", "", json!({})).unwrap();
    assert_eq!(column(&outline, "name"), ["Fox", "main"]);
    assert_eq!(column(&outline[0]["children"], "name"), ["größe"]);
}

#[test]
fn hints_count_from_the_start_of_the_animation() {
    let mut editor = editor();
    editor.open("shared.stage");
    let hints = editor.ask("inlayHint", "shared.stage", "", json!({})).unwrap();
    assert_eq!(column(&hints, "label")[..3], ["frame 0", "frame 3", "frame 5"]);
    assert_eq!(hints[1]["position"], json!({ "line": 3, "character": 10 }));
}

#[test]
fn an_unknown_request_and_a_wild_position_leave_the_server_running() {
    let mut editor = editor();
    assert!(editor.request("textDocument/formatting", json!({})).is_err());
    assert!(editor.request("textDocument/hover", json!({ "position": "here" })).is_err());
    let (document, far) = (
        json!({ "uri": editor.uri("game.stage") }),
        json!({ "line": u32::MAX, "character": u32::MAX }),
    );
    assert_eq!(
        editor.request("textDocument/hover", json!({ "textDocument": document, "position": far })),
        Ok(Value::Null)
    );
}
