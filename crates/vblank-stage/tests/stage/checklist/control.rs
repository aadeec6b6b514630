use vblank_stage::{Point, Stage, Start};

use crate::support::*;

pub(super) const POSES: &str = "animation a { show s[1]; hold }; animation b { show s[2]; hold }; animation c { show s[3]; hold }
    animation flat { loop { show s[0 to 3] for 3 } }; animation steep { loop { show s[10 to 13] for 2 } }\n";

fn position(stage: &Stage) -> Point {
    stage.sprites().last().unwrap().position
}

#[test]
fn b18_any_script_manages_the_animations_of_any_player_or_object() {
    let script = "player P { play a }; object O { play a }
        function meddle() { play b on player; add c on first(O); wait 1; stop a on first(O) }
        animation meddler { meddle() }; object Meddler { play meddler }; main { spawn P; spawn O; spawn Meddler }";
    assert_film(&format!("{POSES}{script}"), "2+1+3 2+3");
}

#[test]
fn b19_play_stops_all_others_and_starts_the_primary() {
    assert_film(
        &format!(
            "{POSES}object O {{ play a; add b; on spawn {{ wait 1; play c }} }}; main {{ spawn O }}"
        ),
        "1+2 3",
    );
}

#[test]
fn b20_add_leaves_the_rest_running() {
    assert_film(
        &format!(
            "{POSES}object O {{ play flat; on spawn {{ wait 2; add b }} }}; main {{ spawn O }}"
        ),
        "0 0 0+2 1+2",
    );
}

#[test]
fn b21_stop_ends_only_that_animation_and_ignores_one_that_is_not_running() {
    assert_film(
        &format!(
            "{POSES}object O {{ play a; add b; on spawn {{ stop c; wait 1; stop a; stop a }} }}; main {{ spawn O }}"
        ),
        "1+2 2",
    );
}

#[test]
fn b22_plain_names_are_shared_by_all_types() {
    assert_film(
        &format!(
            "{POSES}player P {{ @a = c; play a }}; object O {{ play a }}; main {{ spawn P; spawn O }}"
        ),
        "1+1",
    );
}

#[test]
fn b23_slots_index_each_types_own_list() {
    let script = "function act() { play @pose; add @extra; wait 1; stop @pose }
        player P { @pose = a; @extra = c; on spawn { act() } }; object O { @pose = b; @extra = a; on spawn { act() } }; main { spawn P; spawn O }";
    assert_film(&format!("{POSES}{script}"), "1+3+2+1 3+1");
}

#[test]
fn b24_switch_rewrites_slots_for_later_starts() {
    let script = "player P { @one = a; @two = a; on spawn { switch @one to b, @two to c; wait 1; play @one; add @two } }; main { spawn P }";
    assert_film(&format!("{POSES}{script}"), "- 2+3");
}

#[test]
fn b25_switch_replaces_what_is_running() {
    assert_film(
        &format!(
            "{POSES}player P {{ @pose = a; play @pose; on spawn {{ wait 1; switch @pose to b }} }}; main {{ spawn P }}"
        ),
        "1 2",
    );
}

pub(super) fn switched(role: &str, after: u32, how: &str) -> String {
    format!(
        "{POSES}{role} P {{ @walk = flat; play @walk; on spawn {{ wait {after}; switch @walk to steep {how} }} }}; main {{ spawn P }}"
    )
}

#[test]
fn b26_a_smooth_switch_goes_on_at_the_same_command() {
    // By elapsed time, tick 6 would be frame 13.
    assert_film(&switched("player", 5, "smoothly"), "0 0 0 1 1 1 12 12 13 13 10");
}

#[test]
fn b27_a_smooth_switch_keeps_the_timer() {
    for after in 0..3 {
        assert_film(&switched("player", after, "smoothly"), "0 0 0 11 11 12");
    }
}

#[test]
fn b28_a_plain_switch_starts_from_the_beginning() {
    assert_film(&switched("player", 4, ""), "0 0 0 1 10 10 11");
}

#[test]
fn b29_an_offset_displaces_the_sprite_by_two_variables() {
    for start in ["play", "add"] {
        let stage = after(
            1,
            &format!(
                "{POSES}object O {{ var dx = 3; var dy = -4; {start} a offset dx, dy }}; main {{ spawn O at 100, 50 }}"
            ),
        );
        assert_eq!(position(&stage), Point::new(103, 46));
    }
}

#[test]
fn b30_the_variables_of_an_offset_are_live() {
    let mut stage = stage(&format!("{POSES}object O {{ var dx = 0; var dy = 0 }}"));
    let actor = stage.spawn("O", Point::ZERO).unwrap();
    stage.add(actor, Start::new("flat").offset("dx", "dy")).unwrap();
    run(&mut stage, 4);
    stage.set(actor, "dy", 9).unwrap();
    assert_eq!((position(&stage), film(&mut stage, 3)), (Point::new(0, 9), "1 1 2".into()));
}

#[test]
fn b31_a_frames_own_origin_is_a_fixed_displacement() {
    let stage = after(
        1,
        "sprite hat = s[0] { origin 4, 20 }; animation a { show hat; hold }; object O { play a }; main { spawn O at 100, 50 }",
    );
    assert_eq!(position(&stage), Point::new(96, 30));
}
