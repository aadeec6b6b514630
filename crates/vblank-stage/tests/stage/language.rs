//! Values, flow and input.

use vblank_stage::{Buttons, Point};

use crate::support::*;

fn says(declarations: &str, commands: &str) -> Vec<i32> {
    emitted(&after(
        1,
        &format!("{declarations}\nmain {{ {} }}", commands.replace("say ", "emit \"e\", ")),
    ))
}

#[test]
fn expressions_give_the_same_when_folded_and_when_run() {
    for (expression, value) in [
        ("N + 2 * 3", 13),
        ("-N / 2", -3),
        ("-N % 4", -3),
        ("N & 3 == 3", 1),
        ("1 << N | 1", 129),
        ("not N == 7", 0),
        ("N > 1 and N < 5 or N", 1),
        ("0x7FFFFFFF + N", i32::MIN + 6),
        ("0x80000000 / (6 - N)", i32::MIN),
        ("clamp(N, 0, 5) + abs(-N) + sign(-N) + min(N, 1) + max(N, 1)", 19),
        ("approach(N, 0, 3) + approach(N, 8, 3)", 12),
        ("sin(64, N) + cos(128, 100) + sin(32, 100)", -22),
    ] {
        for kind in ["const", "var"] {
            assert_eq!(
                says(&format!("{kind} N = 7"), &format!("say {expression}")),
                [value],
                "{kind} {expression}"
            );
        }
    }
}

#[test]
fn and_and_or_skip_what_they_do_not_need() {
    assert_eq!(says("var zero = 0", "say zero and 1 / zero; say not zero or 1 / zero"), [0, 1]);
}

#[test]
fn loops_count_break_and_continue() {
    assert_eq!(
        says(
            "",
            "for i in 1 to 9 { if i == 2 { continue }; if i == 5 { break }; say i }; for i in 1 to 0 { say 99 }"
        ),
        [1, 3, 4]
    );
    assert_eq!(
        says("", "repeat 2 { repeat 2 { say 1 }; say 2 }; repeat -1 { say 99 }"),
        [1, 1, 2, 1, 1, 2]
    );
    assert_eq!(says("", "for i in 0x7FFFFFFE to 0x7FFFFFFF { say 1 }"), [1, 1]);
}

#[test]
fn a_loop_over_actors_skips_the_destroyed_and_the_new() {
    assert_eq!(
        says(
            "object O {}",
            "repeat 3 { spawn O }; for o in O { say o; if o == 1 { destroy 2 }; spawn O }; say count(O)"
        ),
        [1, 3, 4]
    );
}

#[test]
fn functions_recurse_with_their_own_locals() {
    assert_eq!(
        says(
            "function fib(n) { if n < 2 { return n }; let a = fib(n - 1); return a + fib(n - 2) }",
            "say 100 + fib(10)"
        ),
        [155]
    );
}

#[test]
fn a_function_waits_and_shows_for_the_animation_that_calls_it() {
    assert_film(
        "function blink(frame) { show s[frame] for 1; hide; wait 1 }; animation a { for i in 4 to 5 { blink(i) } }; object O { play a }; main { spawn O }",
        "4 - 5 - -",
    );
}

#[test]
fn an_animation_can_switch_itself_smoothly_from_inside_a_function() {
    assert_film(
        "function turn() { switch @it to b smoothly; wait 1 }
         animation a { for i in 0 to 2 { show s[i] for 1; turn() } }; animation b { for i in 0 to 2 { show s[10 + i] for 1; turn() } }
         object O { @it = a; play @it }; main { spawn O }",
        "0 0 11 11 12 12 -",
    );
}

#[test]
fn speeds_count_in_256ths_in_both_directions() {
    let positions =
        record(&mut stage("object O { vx = 384; vy = -128 }; main { spawn O }"), 5, |stage| {
            stage.actor(FIRST).unwrap().position()
        });
    assert_eq!(
        positions,
        [(0, 0), (1, -1), (3, -1), (4, -2), (6, -2)].map(|(x, y)| Point::new(x, y))
    );
}

#[test]
fn an_idle_actor_moves_once_another_gives_it_a_speed() {
    assert_eq!(
        after(10, "object O {}; main { let o = spawn O; wait 5; o.vx = 256 }").get(FIRST, "x"),
        Ok(5)
    );
}

#[test]
fn each_player_reads_its_own_pad() {
    let mut stage = after(
        1,
        r#"player P { on tick { emit "e", 100 * held a + 10 * pressed a + released a } }; main { spawn P; spawn P with pad = 1 }"#,
    );
    let seen = [[Buttons::A, Buttons::NONE], [Buttons::A, Buttons::A], [Buttons::NONE, Buttons::A]]
        .map(|pads| {
            stage.tick(pads);
            emitted(&stage)
        });
    assert_eq!(seen, [[110, 0], [100, 110], [1, 100]]);
}

#[test]
fn scripts_press_buttons_until_autoplay_is_off() {
    let mut stage = stage(r#"main { press a; loop { emit "e", held a; wait 1 } }"#);
    assert_eq!(record(&mut stage, 2, emitted), [[0], [1]]);
    stage.set_global("autoplay", 0).unwrap();
    assert_eq!(record(&mut stage, 1, emitted), [[0]]);
}

#[test]
fn a_tap_lasts_one_tick() {
    assert_eq!(
        record(&mut stage(r#"main { tap a; loop { emit "e", held a; wait 1 } }"#), 3, emitted),
        [[0], [1], [0]]
    );
}

#[test]
fn random_numbers_follow_the_seed_and_fill_their_range() {
    let rolls = |seed| {
        let mut stage = stage(r#"main { repeat 600 { emit "e", random(6) } }"#);
        stage.seed(seed);
        record(&mut stage, 1, emitted).concat()
    };
    assert_eq!(rolls(1), rolls(1));
    assert_ne!(rolls(1), rolls(2));
    assert!(
        (0..6)
            .all(|face| (70..130).contains(&rolls(0).iter().filter(|&&roll| roll == face).count()))
    );
}

#[test]
fn the_host_starts_functions_and_switches_lists() {
    let mut stage = stage(
        "animation a { loop { show s[0, 1] for 2 } }; animation b { loop { show s[10, 11] for 2 } }
         function shift(by) { x += by }; object O { @it = a }",
    );
    let actor = stage.spawn("O", Point::ZERO).unwrap();
    stage.play(actor, "@it").unwrap();
    stage.start(Some(actor), "shift", &[7]).unwrap();
    assert_eq!((film(&mut stage, 1), stage.get(actor, "x")), ("0".into(), Ok(7)));
    stage.switch_smoothly(actor, "@it", "b").unwrap();
    assert_eq!(film(&mut stage, 2), "0 11");
    stage.switch(actor, "@it", "a").unwrap();
    assert_eq!(film(&mut stage, 1), "0");
    stage.stop(actor, "@it").unwrap();
    assert_eq!(picture(&stage), "-");
}
