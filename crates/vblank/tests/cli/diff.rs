//! What `diff` reports and draws.

use std::path::Path;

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

#[test]
fn a_change_that_is_not_played_is_a_change() {
    let sandbox = Sandbox::with_accidents();
    for new in ["sign", "constant", "sprite"] {
        let run = sandbox.run(&format!("diff unplayed/old.stage unplayed/{new}.stage --json"));
        assert!(
            run.status == 1 && run.column("change").iter().all(|it| it == "changed"),
            "{run:?}"
        );
    }
    let held = sandbox.run("diff unplayed/old.stage unplayed/sign.stage main --hold a --json");
    assert_eq!(held.lines()[0]["frame"], 0);
    assert_eq!(sandbox.run("diff models/old models/new --json").column("change"), ["changed"]);
}

#[test]
fn an_entry_that_refuses_the_setup_is_compared_under_the_default_one() {
    let found =
        Sandbox::with_accidents().run("diff setup/old.c setup/new.c --anim 1 --json").lines();
    assert_eq!(json!([found.len(), found[0]["name"], found[0]["frame"]]), json!([1, "sSpin", 10]));
}

#[test]
fn a_files_name_is_no_difference_and_an_arrays_is() {
    Sandbox::with_accidents().succeeds("diff models/old/yard.ff7 models/copy.ff7");
    let sandbox = Sandbox::new()
        .with("sAnim_Blink.c", BLINK)
        .with("sAnim_Wink.c", BLINK.replace("Blink", "Wink"));
    assert_eq!(
        sandbox.run("diff sAnim_Blink.c sAnim_Wink.c --json").column("change"),
        ["added", "removed"]
    );
}

#[test]
fn a_folder_of_pictures_holds_only_this_runs_changes_and_the_users_files() {
    let sandbox = versions(&BLINK.replace("(0, 4)", "(0, 5)"));
    assert_eq!(sandbox.run("diff old.c new.c -o v1.2/").status, 1);
    sandbox.succeeds("render new.c -o v1.2/mine.gif");
    assert_eq!(sandbox.run("diff old.c new.c blink -o v1.2").status, 1);
    assert_eq!(sandbox.names("v1.2"), ["mine.gif", "sAnim_Blink.gif"]);
    sandbox.succeeds("diff old.c old.c -o v1.2");
    assert_eq!(sandbox.names("v1.2"), ["mine.gif"]);
}

#[test]
fn a_change_that_only_another_entry_of_a_table_shows_is_played_with_it() {
    let source =
        "const union AnimCmd sA[] = { ANIMCMD_END }, sB[] = { ANIMCMD_FRAME(1, 4), ANIMCMD_END };
        const union AnimCmd *const sAnims[] = { sA, sB };
        const struct SpriteTemplate gBoth = { 1, 1, &gDummyOamData, sAnims };";
    let sandbox =
        Sandbox::new().with("a.c", source).with("b.c", source.replace("(1, 4)", "(2, 4)"));
    assert!(
        sandbox.run("diff a.c b.c gBoth").out.ends_with("picture from frame 0, with --anim 1\n")
    );
}

/// The example battle in `old`, and in `new` with `edits`. In both, a task calls a header's `Cap`.
fn battles(edits: &[(&str, &str)]) -> Sandbox {
    const CAP: &str = "static inline s32 Cap(s32 n) { return n > 9000 ? 0 : n; }";
    let mut sandbox = Sandbox::new();
    for (path, content) in vblank_examples::files() {
        let Ok(path) = path.strip_prefix("battle") else { continue };
        let versions =
            str::from_utf8(content).map_or([content.to_vec(), content.to_vec()], |text| {
                let added = if path.ends_with("motion.h") { CAP } else { "" };
                let old = text.replace("drift + Sin(", "Cap(drift) + Sin(") + added;
                let new = edits.iter().fold(old.clone(), |all, (from, to)| all.replace(from, to));
                [old, new].map(String::into_bytes)
            });
        for (folder, content) in ["old", "new"].into_iter().zip(versions) {
            sandbox = sandbox.with(Path::new(folder).join(path), content);
        }
    }
    sandbox
}

#[test]
fn a_move_that_now_faults_is_broken() {
    let sandbox = battles(&[("LoadOverlay(&sWater)", "LoadOverlay(&sWine)")]);
    let run = sandbox.run("diff old new --json");
    assert_eq!([run.column("name"), run.column("change")], [["MOVE_RIPTIDE"], ["broken"]]);
    assert!(run.column("detail")[0].contains("`sWine`"), "{run:?}");
    assert_eq!(sandbox.run("diff new old --json").column("change"), ["mended"]);
}

#[test]
fn an_edit_that_no_battle_shows_is_listed_only_under_the_move_that_owns_it() {
    let changed = |edits: &[(&str, &str)]| {
        let run = battles(edits).run("diff old new --json");
        assert_eq!(run.status, 1, "{run:?}");
        (run.column("name"), run.err.contains("unshown-change"))
    };
    let shown = ("distance=76", "distance=70");
    let own = ("s32 drift = -2 *", "s32 drift = task->age == 999 ? 0 : -2 *");
    let shared = ("Lerp(age & 2 ?", "Lerp(age & 2 || age == 999 ?");
    let in_header = ("n > 9000", "n > 9001");
    assert_eq!(
        changed(&[shown, own]),
        (vec!["MOVE_HEADLONG".into(), "MOVE_RIPTIDE".into()], false)
    );
    assert_eq!(changed(&[shown, shared]), (vec!["MOVE_HEADLONG".into()], true));
    assert_eq!(changed(&[shown, in_header]), (vec!["MOVE_HEADLONG".into()], true));
    assert_eq!(changed(&[shared]).0.len(), 1);
}
