//! What loading a script reports.

use crate::support::*;

fn message(script: &str) -> String {
    try_compile(script)
        .map_or_else(|error| error.to_string(), |program| program.problems()[0].to_string())
}

#[test]
fn unknown_names_get_the_nearest() {
    for (script, expected) in [
        (
            "animation walk { hold }\nobject O { play wlak }",
            "line 2: there is no animation `wlak` (did you mean `walk`?)",
        ),
        (
            "object O { var speed = 0\non tick { x += sped } }",
            "line 2: there is no variable `sped` (did you mean `speed`?)",
        ),
        (
            "object Slime {}; main { spawn Slim }",
            "line 1: there is no type `Slim` (did you mean `Slime`?)",
        ),
        (
            "function shake() {}; main { shaek() }",
            "line 1: there is no function `shaek` (did you mean `shake`?)",
        ),
        (
            "main { top:\nwait 1; goto tpo }",
            "line 2: there is no label `tpo` (did you mean `top`?)",
        ),
        ("main { wiat 1 }", "line 1: expected a command, found `wiat` (did you mean `wait`?)"),
    ] {
        assert_eq!(message(script), expected);
    }
}

#[test]
fn every_unknown_name_is_reported_at_once() {
    assert_eq!(
        problems("main {\nfoo()\nspawn Bar\n}\nanimation a { show baz }"),
        [("unknown-name", 2), ("unknown-name", 3), ("unknown-name", 5)]
    );
}

#[test]
fn habits_from_other_languages_get_a_hint() {
    assert!(message("main { if 1 && 2 {} }").ends_with("(write `and`)"));
    assert!(message("main { if tick = 2 {} }").ends_with("(to compare, write `==`)"));
    assert!(message("const A = 1.5").ends_with("write 1.5 as 384)"));
}

#[test]
fn loops_that_never_wait_are_found() {
    for body in [
        "loop { x += 1 }",
        "top:; x += 1; goto top",
        "while not held a { x += 1 }",
        "loop { busy() }",
        "loop { show s[0] for 0 }",
        "while true {}",
    ] {
        assert_eq!(
            problems(&format!("function busy() {{ y += 1 }}\nanimation a {{ {body} }}")),
            [("endless-loop", 2)],
            "{body}"
        );
    }
}

#[test]
fn loops_that_wait_or_end_are_not() {
    for body in [
        "loop { rest() }",
        "while x < 9 { x += 1 }",
        "loop { x += 1; if x > 9 { break } }",
        "loop { wait x }",
        "repeat 9 {}",
    ] {
        assert_eq!(
            problems(&format!("function rest() {{ wait 1 }}\nanimation a {{ {body} }}")),
            [],
            "{body}"
        );
    }
}

#[test]
fn a_last_frame_that_vanishes_is_found() {
    assert_eq!(problems("animation a {\nshow s[0] for 5\nshow s[1]\n}"), [("vanishing-frame", 3)]);
    assert_eq!(
        problems("animation a { show s[0, 1] for 5 }\nobject O { play a }"),
        [("vanishing-frame", 2)]
    );
    assert_eq!(
        problems("animation a { show s[0] for 5; show s[1]; hold }; object O { play a }"),
        []
    );
    assert_eq!(problems("animation a { show s[0, 1] for 5; destroy }; object O { play a }"), []);
}

#[test]
fn a_smooth_switch_is_checked_against_all_that_the_slot_can_hold() {
    let script = |switch| {
        format!(
            "animation idle {{ show s[0]; hold }}; animation walk {{ loop {{ show s[1, 2] for 2 }} }}; animation run {{ loop {{ show s[3, 4] for 1 }} }}
             object O {{ @legs = idle; on tick {{ switch @legs to walk; switch @legs {switch} smoothly }} }}"
        )
    };
    assert_eq!(problems(&script("to run")), [("switch-shape", 2)]);
    assert_eq!(problems(&script("from idle to run")), [("switch-shape", 2)]);
    assert_eq!(problems(&script("from walk to run")), []);
}

#[test]
fn a_shared_animation_that_needs_a_missing_variable_is_found() {
    assert_eq!(
        problems(
            "object A { var speed = 1 }; object B { play a }\nanimation a { loop { wait speed } }"
        ),
        [("missing-variable", 2)]
    );
}

#[test]
fn an_affine_animation_that_would_freeze_is_found() {
    assert_eq!(
        problems("affine a {\nframe 1, 1, 0, 1\nloop 0\nloop 0\nloop 1\n}"),
        [("endless-loop", 5)]
    );
}

#[test]
fn a_line_handler_with_no_line_is_found() {
    assert_eq!(problems("object Gate {\non line cross { destroy }\n}"), [("no-line", 2)]);
    assert_eq!(
        problems(
            "function lay() { line 0, 0, 0, 9 }; object Gate { on spawn { lay() }; on line cross { destroy } }"
        ),
        []
    );
}

#[test]
fn a_function_that_waits_has_no_value() {
    assert_eq!(
        problems("function slow() { wait 1; return 1 }\nmain { let a = slow() }"),
        [("misuse", 2)]
    );
}

#[test]
fn huge_scripts_are_refused_by_name() {
    let deep = format!("const A = {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    let long = format!("const A = 1{}", " + 1".repeat(100_000));
    let tiles = "scene { size 4096, 4096; backdrop s[0] tiled }";
    for script in [&deep, &long, tiles, "var a[1000000]; var b[1000000]"] {
        assert_eq!(problems(script), [("limit", 1)]);
    }
}
