//! What `check` finds by playing moves, on the small engine of `tests/data/engine`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use vblank_core::Diagnostic;
use vblank_files::Files;
use vblank_system::{Progress, Source};

use crate::support::open;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/engine")
}

/// The engine with more scripts, in which `;` ends a line. Each is `Move_` and its number.
fn with_moves(scripts: &[&str]) -> Box<dyn Source> {
    let path = root().join("data/battle_anim_scripts.s");
    let mut text = std::fs::read_to_string(&path).unwrap();
    for (number, script) in scripts.iter().enumerate() {
        text += &format!("Move_{number}:\n{}\n", script.replace("; ", "\n"));
    }
    open(root(), Files::default().with(path, text))
}

fn of_move(findings: &[Diagnostic], number: usize) -> Vec<&Diagnostic> {
    findings.iter().filter(|it| it.entry == Some(format!("Move_{number}"))).collect()
}

#[test]
fn each_mistake_has_its_code_and_no_other() {
    let dots = |count| format!("load DOT; {}end", "sprite gDot, 9; ".repeat(count));
    let (swarm, swarm_in_doubles) = (dots(7), dots(5));
    let mistakes = [
        ("task Quit; end", "move-hangs"),
        ("call Outer; end; Outer:; call Inner; return; Inner:; return", "move-hangs"),
        ("task QuitForOpponent; end", "move-hangs"),
        ("task QuitInDoubles; end", "move-hangs"),
        ("task QuitOnSecondTurn; end", "move-hangs"),
        ("task QuitOnThirdTurn; end", "move-hangs"),
        ("choosetwoturnanim Fine, Stuck; Fine:; end; Stuck:; task Quit; end", "move-hangs"),
        ("return", "move-crashes"),
        ("task gDot; end", "move-crashes"),
        ("goto gDot", "move-crashes"),
        ("choosetwoturnanim gNoScript, gNoScript", "move-crashes"),
        (&swarm, "out-of-sprites"),
        (&swarm_in_doubles, "out-of-sprites"),
        ("task Pause; task Pause; task Pause; task Pause; task Pause; end", "out-of-tasks"),
        ("load WALL; load WALL + 1; end", "out-of-tiles"),
        ("sprite gDot, 9; end", "graphics-not-loaded"),
        ("load DOT; sprite gStar, 9; end", "graphics-not-loaded"),
        ("task Pause, 1, 2, 3, 4, 5, 6, 7, 8, 9; end", "too-many-arguments"),
        ("task Slide, 0; task Slide; end", "missing-argument"),
        ("load DOT; sprite gDot, 0; end", "division-by-zero"),
        ("task Divide; end", "division-by-zero"),
        ("task Peek, 2; end", "out-of-bounds"),
        ("task Insist, 2; end", "failed-assertion"),
        ("sprite gCard, 9, 2; end", "out-of-bounds"),
        ("load DOT; load RING; load STAR; end", "move-leaks"),
        ("task Linger; end", "move-leaks"),
        ("task Borrow, 0; end", "move-leaks"),
        ("task Hide, 1; end", "scene-not-restored"),
        ("task Slide, -8; end", "scene-not-restored"),
        ("task Tint, 257; end", "scene-not-restored"),
        ("task Tint, 32; end", "scene-not-restored"),
        ("task Absent; end", "unreadable"),
        ("task Pause; wait", "runs-into-next-move"),
        ("call Back; Move_Next:; end; Back:; return", "runs-into-next-move"),
    ];
    let scripts: Vec<&str> = mistakes.iter().map(|(script, _)| *script).collect();
    let findings = with_moves(&scripts).check_fully(&());
    for (number, (script, code)) in mistakes.iter().enumerate() {
        let found = of_move(&findings, number);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.code)), [*code], "{script}: {found:#?}");
    }
}

#[test]
fn what_only_looks_like_a_mistake_has_no_finding() {
    let source = with_moves(&[
        "load DOT; load RING; load STAR; unload STAR; end",
        "load WALL; unload WALL; load WALL + 1; end",
        "load DOT; sprite gDot, 1; sprite gDot, 2; wait; sprite gDot, 3; end",
        "sprite gTimer, 9; sprite gCard, 9, 0; end",
        "setarg 0, 0; task Slide; end",
        "task Pause, 1, 2, 3, 4, 5, 6, 7, 8; task Peek, 1; end",
        "task Fade; task Borrow, 1; end",
        "task Slide, 8; task Tint, 257; task Pause; wait; task Slide, -8; task Tint, 257; end",
        "choosetwoturnanim Down, Up; Down:; task Hide, 1; end; Up:; task Hide, 0; end",
        "call Move_Part; choosetwoturnanim Short, Move_Tail; Short:; task Pause; Move_Tail:; end; Move_Part:; return",
        "task Pause; Own:; goto Move_11",
        "",
        "task Pause; Move_12Wait:; end",
    ]);
    assert_eq!(source.check_fully(&()), []);
}

#[test]
fn a_finding_has_the_scripts_line_the_c_and_the_command_that_shows_it() {
    let findings =
        with_moves(&["task Pause; task Peek, 5; end", "task QuitInDoubles; end"]).check_fully(&());
    let [peek, quit] = [0, 1].map(|number| of_move(&findings, number)[0]);
    let lines =
        std::fs::read_to_string(root().join("data/battle_anim_scripts.s")).unwrap().lines().count();
    assert_eq!(peek.location.as_ref().unwrap().line(), Some(lines as u32 + 3));
    assert!(peek.message.contains("reads `sSpeeds[5]`, outside an array of 2"), "{}", peek.message);
    assert_eq!(peek.notes[0].message, "in `Peek`");
    let help = quit.help.as_ref().unwrap();
    assert!(help.ends_with(" Move_1 --party LEFT,LEFT -o move.gif`"), "{help}");
}

#[test]
fn an_image_that_no_move_shows_is_no_finding_and_a_quick_check_plays_nothing() {
    let codes = |findings: Vec<Diagnostic>| Vec::from_iter(findings.iter().map(|it| it.code));
    let [unseen, first, second] =
        ["task Quit; end", "sprite gCard, 9, 0; end", "sprite gCard, 9, 1; end"]
            .map(|it| with_moves(&[it]));
    assert_eq!(codes(unseen.check()), ["image-out-of-range"]);
    assert_eq!(codes(unseen.check_fully(&())), ["move-hangs", "image-out-of-range"]);
    assert_eq!(codes(first.check_fully(&())), [""; 0]);
    assert_eq!(codes(second.check_fully(&())), ["image-out-of-range"]);
}

#[test]
fn only_the_moves_that_have_changed_are_played_again() {
    struct Counter(AtomicUsize);
    impl Progress for Counter {
        fn step(&self) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }
    let old = with_moves(&["task Quit; end", "task Slide, 0; end", "goto Move_1"]);
    let new = with_moves(&["task Quit; end", "task Slide, 1; end", "goto Move_1"]);
    let played = Counter(AtomicUsize::new(0));
    let [before, after] = new.check_changes(&*old, &played).unwrap();
    assert_eq!(played.0.into_inner(), 4);
    let entries = |all: Vec<Diagnostic>| Vec::from_iter(all.into_iter().filter_map(|it| it.entry));
    // The template's finding is in both, so the older excuses the newer.
    let card = "src/battle_anim_effects.c:gCard";
    assert_eq!(entries(before), [card]);
    assert_eq!(entries(after), ["Move_1", "Move_2", card]);
}

#[test]
fn the_example_battle_has_no_finding() {
    let example = open(vblank_testkit::in_repository("examples/battle"), Files::default());
    assert_eq!(example.check_fully(&()), []);
}
