//! What holds for the texts of every system, tried on the examples.

use serde_json::{Value, json};

use crate::editor::{Editor, column};

const TEXTS: [&str; 3] = ["stage/tutorial.stage", "ff5/mend.ff5", "ff7/hall.ff7"];

fn editor_on(name: &str) -> Editor {
    let mut editor = Editor::on(vblank_examples::files());
    editor.open(name);
    editor
}

/// The range of each semantic token.
fn token_ranges(answer: &Value) -> Vec<Value> {
    let numbers: Vec<u64> =
        answer["data"].as_array().unwrap().iter().map(|it| it.as_u64().unwrap()).collect();
    let (mut line, mut column) = (0, 0);
    let range = |&[lines, columns, length, ..]: &[u64; 5]| {
        (line, column) = (line + lines, if lines == 0 { column + columns } else { columns });
        json!({ "start": { "line": line, "character": column }, "end": { "line": line, "character": column + length } })
    };
    numbers.as_chunks().0.iter().map(range).collect()
}

#[test]
fn each_has_colours_an_outline_hints_and_completion() {
    for name in TEXTS {
        let mut editor = editor_on(name);
        let colours =
            token_ranges(&editor.ask("semanticTokens/full", name, "", json!({})).unwrap());
        let coloured: Vec<String> = colours.iter().map(|range| editor.quote(name, range)).collect();
        assert!(
            coloured.len() > 20 && coloured.iter().all(|it| !it.is_empty() && it.trim() == it),
            "{coloured:?}"
        );
        assert!(
            column(&editor.ask("inlayHint", name, "", json!({})).unwrap(), "label").len() > 3,
            "{name}"
        );
        let outline = editor.ask("documentSymbol", name, "", json!({})).unwrap();
        let offered = editor.ask("completion", name, "\n|\n", json!({})).unwrap();
        assert!(column(&offered, "label").contains(&column(&outline, "name")[0]), "{name}");
    }
}

#[test]
fn renaming_any_name_of_an_example_gives_a_text_without_errors() {
    for name in TEXTS {
        let mut editor = editor_on(name);
        let outline = editor.ask("documentSymbol", name, "", json!({})).unwrap();
        let rename = |symbol: &Value| {
            let (document, at) =
                (json!({ "uri": editor.uri(name) }), &symbol["selectionRange"]["start"]);
            editor
                .request(
                    "textDocument/rename",
                    json!({ "textDocument": document, "position": at, "newName": "fresh" }),
                )
                .ok()
        };
        let symbols = outline.as_array().unwrap();
        let answers: Vec<Value> = symbols.iter().filter_map(rename).collect();
        assert!(answers.len() * 2 > symbols.len(), "{name}");
        for answer in answers {
            let files = vblank_examples::files()
                .fold(vblank_files::Files::default(), |all, (path, it)| all.with(path, it));
            let files = files.with(name, editor.renamed(name, &answer));
            let project =
                vblank_project::Project::open(name.as_ref(), files, &Default::default()).unwrap();
            assert!(
                project.check().iter().all(|it| it.severity < vblank_core::Severity::Error),
                "{answer}"
            );
        }
    }
}

/// The text is cut short at places all through it, and ends in what is not ASCII.
#[test]
fn a_half_typed_text_gets_an_answer_to_every_request() {
    for name in TEXTS {
        let mut editor = editor_on(name);
        let whole = editor.text(name);
        for (end, ending) in (0..whole.len())
            .step_by(whole.len() / 12)
            .zip(["é", "\"🦊", "🦊 (", "\r"].iter().cycle())
        {
            let text = format!("{}{ending}", &whole[..whole.floor_char_boundary(end)]);
            editor.edit(name, &editor.text(name), &text);
            for method in
                ["completion", "hover", "definition", "references", "documentSymbol", "inlayHint"]
            {
                editor.ask_at(method, name, text.len(), json!({})).unwrap();
            }
            let colours =
                token_ranges(&editor.ask("semanticTokens/full", name, "", json!({})).unwrap());
            assert!(colours.iter().all(|range| !editor.quote(name, range).is_empty()), "{text}");
        }
    }
}

#[test]
fn a_c_file_gets_its_findings_when_it_is_opened() {
    let mut editor = Editor::on([(
        "a.c",
        "const union AnimCmd sA[] = { /* é */ ANIMCMD_FRAME(0, 4), ANIMCMD_JUMP(9) };",
    )]);
    editor.open("a.c");
    let found = editor.findings("a.c", |findings| !findings.is_empty());
    assert_eq!(found[0]["code"], "jump-out-of-range");
    assert!(editor.quote("a.c", &found[0]["range"]).starts_with("ANIMCMD_JUMP"));
}
