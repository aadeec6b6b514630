use vblank_stage::{Buttons, ErrorKind, Point, limits};

use super::control::{POSES, switched};
use crate::support::*;

#[test]
fn b40_a_delay_of_n_lasts_n_ticks_and_zero_does_not_wait() {
    assert_film(
        "animation a { show s[1] for 2; show s[2] for 0; show s[3] for x - 5; show s[4] for 1 }; object O { play a }; main { spawn O }",
        "1 1 4 -",
    );
}

#[test]
fn b41_a_relative_delay_is_sampled_when_it_starts() {
    assert_film(
        "animation a { loop { show s[0, 1] for pace(4, speed, 256) } }
         object O { var speed = 0; play a; on spawn { wait 1; speed = 9999 } }; main { spawn O }",
        "0 0 0 0 1 0 1",
    );
    // The walk of the Mega Drive Sonic games: floor(max(0, 8 - |speed|)) + 1.
    let stage =
        after(1, r#"main { for half in -20 to 20 { emit "delay", pace(9, half * 128, 256) } }"#);
    let expected: Vec<i32> = (-20..=20)
        .map(|half: i32| (8.0 - f64::from(half.abs()) / 2.0).max(0.0) as i32 + 1)
        .collect();
    assert_eq!(emitted(&stage), expected);
}

#[test]
fn b42_a_started_animation_runs_in_the_same_tick_and_shows_nothing_until_told() {
    let script = "animation late { wait 1; show s[9] for 2 }; object O { play a; on spawn { wait 1; play flat; wait 4; play late } }; main { spawn O }";
    assert_film(&format!("{POSES}{script}"), "1 0 0 0 1 - 9 9 -");
}

#[test]
fn b43_the_oldest_animation_left_becomes_the_primary() {
    let script = "sprite f = s[5] { hotspot p 3, 0 }; animation brief { show s[0] for 1 }; animation heir { show f; hold }
        object O { play brief; add heir; add a }; main { spawn O }";
    let hotspots = record(&mut stage(&format!("{POSES}{script}")), 2, |stage| {
        stage.actor(FIRST).unwrap().hotspot("p")
    });
    assert_eq!(hotspots, [None, Some(Point::new(3, 0))]);
}

#[test]
fn b44_starting_a_running_animation_leaves_it_alone_unless_told_again() {
    for start in ["play", "add"] {
        assert_film(
            &format!("{POSES}object O {{ on tick {{ {start} flat }} }}; main {{ spawn O }}"),
            "0 0 0 1 1 1 2",
        );
        assert_film(
            &format!(
                "{POSES}object O {{ play flat; on spawn {{ wait 4; {start} flat again }} }}; main {{ spawn O }}"
            ),
            "0 0 0 1 0 0 0 1",
        );
    }
}

#[test]
fn b45_nothing_of_an_animation_runs_after_it_stops_or_replaces_itself() {
    for command in ["stop quitter", "stop all", "play a", "switch @it to a", "destroy"] {
        let script = format!(
            "{POSES}var ran = 0; animation quitter {{ {command}; ran = 1 }}; object O {{ @it = quitter; play @it }}; main {{ spawn O }}"
        );
        assert_eq!(after(2, &script).global("ran"), Ok(0), "{command}");
    }
}

#[test]
fn b46_after_a_smooth_switch_the_old_picture_stays_until_the_next_frame() {
    assert_film(&switched("player", 1, "smoothly"), "0 0 0 11");
    // One that holds has no next frame, so it changes at once.
    assert_film(
        &format!(
            "{POSES}object O {{ @it = a; play @it; on spawn {{ wait 1; switch @it to b smoothly }} }}; main {{ spawn O }}"
        ),
        "1 2",
    );
}

#[test]
fn b47_a_smooth_switch_between_unlike_animations_is_an_error_and_starts_over() {
    let script = format!(
        "{POSES}object O {{ @it = flat; play @it; on spawn {{ wait 7; switch @it to b smoothly }} }}; main {{ spawn O }}"
    );
    assert_eq!(problems(&script), [("switch-shape", 3)]);
    assert_film(&script, "0 0 0 1 1 1 2 2 2");
}

#[test]
fn b48_a_switch_keeps_the_layers_place_and_spares_what_was_started_by_name() {
    assert_film(
        &format!(
            "{POSES}object O {{ @it = a; play @it; add b; on spawn {{ wait 1; switch @it to c }} }}; main {{ spawn O }}"
        ),
        "1+2 3+2",
    );
    assert_film(
        &format!(
            "{POSES}object O {{ @it = a; play a; on spawn {{ wait 1; switch @it to c }} }}; main {{ spawn O }}"
        ),
        "1 1",
    );
}

#[test]
fn b51_an_owners_animations_run_in_starting_order_up_to_a_limit() {
    let animations: String = (0..=limits::LAYERS)
        .map(|n| format!("animation a{n} {{ loop {{ emit \"e\", {n}; wait 1 }} }}\n"))
        .collect();
    let mut stage = stage(&format!("{animations}object O {{}}"));
    let actor = stage.spawn("O", Point::ZERO).unwrap();
    (1..=limits::LAYERS).rev().for_each(|n| stage.add(actor, format!("a{n}").as_str()).unwrap());
    assert_eq!(stage.add(actor, "a0").unwrap_err().kind(), ErrorKind::TooMany);
    assert_eq!(
        record(&mut stage, 2, emitted)[1],
        (1..=limits::LAYERS as i32).rev().collect::<Vec<_>>()
    );
}

#[test]
fn b52_a_loop_that_never_waits_is_an_error_and_a_fault() {
    let script = "animation a { loop { show s[0] } }; object O { play a }; main { spawn O }";
    assert_eq!(problems(script), [("endless-loop", 1)]);
    let mut stage = stage(script);
    stage.tick(Buttons::NONE);
    assert_eq!(stage.faults()[0].error().kind(), ErrorKind::Runaway);
}

#[test]
fn b53_objects_can_switch_and_players_can_have_offsets() {
    assert_film(&switched("object", 5, "smoothly"), "0 0 0 1 1 1 12");
    let stage = after(
        1,
        &format!("{POSES}player P {{ var lift = -6; play a offset x, lift }}; main {{ spawn P }}"),
    );
    assert_eq!(stage.sprites().next().unwrap().position, Point::new(0, -6));
}
