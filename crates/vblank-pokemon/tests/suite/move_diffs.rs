//! Which moves an edit reaches and which show it, on the small engine of `tests/data/engine`.

use std::path::Path;

use vblank_files::Files;

use crate::support::{changes, open};

const SCRIPT: &str = "
    .macro nudge
    task Slide, 1
    .endm
Move_A:; task Flash, 1; end
Move_B:; task Flash, 2; end
Move_C:; task Strong; end
Move_D:; task Jump; end
Move_E:; nudge; end
Move_F:; task Sheet, DOT; end
Move_G:; task Ring; end
Move_H:; task Price; end
Hidden:; task Flash, 3; end
gQuiet:; .2byte 1
Move_I:; task Quiet; end
";
const TASKS: &str = r#"
#include "sprite.h"
#include "limit.h"
extern const u8 Hidden[], gQuiet[];
u16 gAnimMovePower;
u32 Shade(u32 level);
const struct { u16 color, tag; } gBattleAnimPicTable[] = {{21, 10000}, {22, 10001}, {23, 10002}};
static const struct { u16 price, weight; } sItems[] = {{31, 41}, {32, 42}};
static void Show(u32 task, u32 color) { gPlttBufferFaded[32] = color; gTasks[task].isActive = 0; gRunning--; }
void Flash(u32 task) { Show(task, Shade(gBattleAnimArgs[0]) + 0 * __LINE__); }
void Strong(u32 task) { Show(task, gAnimMovePower > 120 ? 11 : gAttacker ? 12 : 13); }
void Jump(u32 task) { Launch(Hidden); Show(task, 0); }
void Sheet(u32 task) { Show(task, gBattleAnimPicTable[gBattleAnimArgs[0] - 10000].color); }
void Ring(u32 task) { Show(task, gBattleAnimPicTable[1].color); }
void Price(u32 task) { Show(task, sItems[gAttacker].price); gTasks[task].timer = __LINE__; }
void Quiet(u32 task) { Show(task, Limit(gQuiet[0])); }
void Unused(u32 task) { Show(task, 51); }
"#;
const HELPER: &str = r#"
#include "sprite.h"
#define DARK 61
u32 Shade(u32 level) { return level == 9 ? 62 : level == 2 ? DARK : level; }
"#;

/// The changes when `old` becomes `new` in those texts.
fn after(old: &str, new: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/engine");
    let own = |file| std::fs::read_to_string(root.join(file)).unwrap();
    let scene = own("vblank-scene.c").replace("turn;", "turn, power;").replace(
        "scene->turn, power;",
        "scene->turn; extern u16 gAnimMovePower; gAnimMovePower = scene->power;",
    );
    let texts = [
        (
            "data/battle_anim_scripts.s",
            own("data/battle_anim_scripts.s") + &SCRIPT.replace("; ", "\n"),
        ),
        ("src/battle_anim_tasks.c", TASKS.to_owned()),
        ("src/helper.c", HELPER.to_owned()),
        ("include/limit.h", "static inline u32 Limit(u32 n) { return n < 71 ? n : 0; }".to_owned()),
        ("vblank-scene.c", scene),
    ];
    assert!(texts.iter().any(|(_, text)| text.contains(old)), "{old}");
    let version = |old: &str, new: &str| {
        let edit = |files: Files, (path, text): &(&str, String)| {
            files.with(root.join(path), text.replace(old, new))
        };
        open(&root, texts.iter().fold(Files::default(), edit))
    };
    changes(&*version(old, old), &*version(old, new))
}

#[test]
fn only_the_moves_that_can_reach_an_edit_are_played() {
    let reach_shade = |name| format!("Move_{name}: reaches Shade");
    assert_eq!(
        after("DARK 61", "DARK 60"),
        [&reach_shade("A"), "Move_B: plays", &reach_shade("D")]
    );
    assert_eq!(after("? 62", "? 63"), ["A", "B", "D"].map(reach_shade));
    assert_eq!(after("Slide, 1", "Slide, 2"), ["Move_E: reaches nudge"]);
    assert_eq!(after("Flash, 3", "Flash, 4"), ["Move_D: plays"]);
    assert_eq!(after("< 71", "< 72"), ["Move_I: reaches the game's Limit"]);
    assert_eq!(after(".2byte 1", ".2byte 2"), ["Move_I: plays"]);
}

#[test]
fn a_move_reaches_its_own_rows_of_a_table_and_the_members_that_it_reads() {
    assert_eq!(after("{21,", "{20,"), ["Move_F: plays"]);
    assert_eq!(after("{22,", "{20,"), ["Move_G: plays"]);
    assert_eq!(after("{23,", "{20,"), [""; 0]);
    assert_eq!(after("{32, 42}", "{33, 42}"), ["Move_H: plays --attacker 1"]);
    assert_eq!(after("{32, 42}", "{32, 43}"), [""; 0]);
}

#[test]
fn a_move_that_reads_its_power_is_played_with_others() {
    assert_eq!(after("? 11", "? 10"), ["Move_C: plays --power 150"]);
}

#[test]
fn every_move_reaches_the_scene() {
    let changed = after("= gPlttBufferFaded[32];", "= gPlttBufferFaded[32] + 1;");
    assert_eq!(changed.iter().filter(|it| it.ends_with(": plays")).count(), 10);
}

#[test]
fn lines_names_and_unused_code_are_no_change() {
    for (old, new) in
        [("u16 gAnimMovePower;\n", "\nu16 gAnimMovePower;\n"), ("Flash", "Blink"), ("51", "52")]
    {
        assert_eq!(after(old, new), [""; 0], "{new}");
    }
}
