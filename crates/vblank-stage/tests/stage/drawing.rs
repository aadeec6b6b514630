//! Order, camera, backdrops and numbers.

use vblank_stage::Point;

use crate::support::*;

fn xs(script: &str) -> Vec<i32> {
    after(1, script).sprites().map(|sprite| sprite.position.x).collect()
}

#[test]
fn actors_are_drawn_by_priority_and_age_with_status_objects_in_front() {
    assert_film(
        "animation a { show s[self]; hold }; status S { priority = -9; play a }; object O { play a }; player P { play a }
         main { spawn S; spawn O; spawn P; spawn O with priority = -1; wait 1; first(O).priority = 1; wait 1; destroy player }",
        "4+2+3+1 4+3+2+1 4+2+1",
    );
}

#[test]
fn the_camera_moves_each_thing_by_its_parallax() {
    let script = "scene { backdrop s[0] parallax 25 }; animation a { show s[0]; hold }; object O { play a }; status S { show s[0] }
        main { camera.x = 100; spawn O; spawn O with parallax = 150; spawn S }";
    assert_eq!(xs(script), [-25, -100, -150, 0]);
}

#[test]
fn a_tiled_backdrop_fills_the_screen_whichever_way_the_camera_goes() {
    assert_eq!(
        xs("scene { size 16, 16; backdrop s[0] tiled across }; main { camera.x = 803 }"),
        [-3, 5, 13]
    );
    assert_eq!(
        xs("scene { size 16, 16; backdrop s[0] tiled across }; main { camera.x = -803 }"),
        [-5, 3, 11]
    );
    assert_eq!(xs("scene { size 16, 16; backdrop s[0] tiled }"), [0, 8, 0, 8]);
}

#[test]
fn a_number_shows_its_variable_in_digits() {
    let script = "var score = 7; status S { number score in s at 10, 0 pad 2 step 5 }; main { spawn S; wait 1; score = 1203; wait 1; score = -45 }";
    assert_film(script, "0+7 1+2+0+3 10+4+5");
    assert_eq!(xs(script), [10, 15]);
}

#[test]
fn show_at_nudges_one_frame() {
    let mut stage = stage(
        "animation a { show s[0] at 2, -1 for 1; show s[0] for 1 }; object O { play a }; main { spawn O }",
    );
    assert_eq!(
        record(&mut stage, 2, |stage| stage.sprites().next().unwrap().position),
        [Point::new(2, -1), Point::ZERO]
    );
}
