//! What `diff` reports and draws.

use serde_json::json;

use crate::sandbox::{BLINK, GROW, Sandbox};

fn versions(new: &str) -> Sandbox {
    Sandbox::new().with("old.c", [BLINK, GROW].concat()).with("new.c", new)
}

fn changes(new: &str, more: &str) -> Vec<serde_json::Value> {
    let run = versions(new).run(&format!("diff old.c new.c --json{more}"));
    assert_eq!(run.status, i32::from(!run.out.is_empty()), "{run:?}");
    run.lines().iter().map(|it| json!([it["name"], it["change"], it["picture_frame"]])).collect()
}

#[test]
fn one_changed_duration_reports_one_entry_and_its_first_frame() {
    let new = [GROW, &BLINK.replace("(1, 6)", "(1, 7)")].concat();
    assert_eq!(changes(&new, ""), [json!(["sAnim_Blink", "changed", 10])]);
    assert_eq!(changes(&new, " grow"), [] as [serde_json::Value; 0]);
}

#[test]
fn comments_order_and_spelling_are_no_difference() {
    let new = ["// Moved.\n", &GROW.replace("128", "0x80"), BLINK].concat();
    assert!(changes(&new, "").is_empty());
}

#[test]
fn entries_that_come_go_or_break_are_reported() {
    let new = [GROW.replace("Grow", "Swell"), BLINK.replace("(1, 6)", "(1, SIX)")].concat();
    assert_eq!(
        changes(&new, ""),
        [
            json!(["sAffine_Swell", "added", null]),
            json!(["sAnim_Blink", "broken", null]),
            json!(["sAffine_Grow", "removed", null]),
        ]
    );
    assert_eq!(changes(&new, " sAffine_Grow"), [json!(["sAffine_Grow", "removed", null])]);
}

#[test]
fn repainted_art_changes_the_picture_and_not_the_behaviour() {
    let sandbox = Sandbox::with_examples();
    let copy = |sandbox: Sandbox, (from, to): (&str, &str)| {
        let content = sandbox.read(format!("gba/{from}"));
        sandbox.with(format!("new/{to}"), content)
    };
    let files = [
        ("sprites.c", "sprites.c"),
        ("slime.png", "slime.png"),
        ("coin.png", "coin.png"),
        ("slime.png", "star.png"),
    ];
    let run =
        files.into_iter().fold(sandbox, copy).run("diff gba/sprites.c new/sprites.c gStarTemplate");
    assert!(run.status == 1 && run.out.contains("same behaviour, picture from frame"), "{run:?}");
}

#[test]
fn the_output_is_one_picture_or_a_folder_of_them() {
    let sandbox = versions(&BLINK.replace("(0, 4)", "(0, 5)"));
    assert_eq!(sandbox.run("diff old.c new.c -o both.gif").status, 1);
    assert!(sandbox.read("both.gif").starts_with(b"GIF89a"));
    assert_eq!(sandbox.run("diff old.c new.c -o each").status, 1);
    assert_eq!(sandbox.names("each"), ["sAffine_Grow.gif", "sAnim_Blink.gif"]);
}

#[test]
fn what_cannot_be_compared_is_refused() {
    Sandbox::with_examples().refuses("diff gba/sprites.c ff7/hall.ff7", "cannot be compared");
    let sandbox = versions(&[BLINK, GROW].concat()).with("setup.json", r#"{ "nope": 1 }"#);
    sandbox.refuses("diff old.c new.c --setup setup.json", "`nope`");
    sandbox.refuses("diff old.c new.c sMissing", "`sMissing`");
}
