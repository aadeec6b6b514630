//! Editing a script while it runs.

use vblank_stage::{Buttons, Stage};

use crate::support::*;

fn edited(ticks: usize, script: &str, old: &str, new: &str) -> (Stage, Vec<String>) {
    assert!(script.contains(old));
    let mut stage = after(ticks, script);
    let losses = stage.reload(&compile(&script.replace(old, new))).unwrap();
    (stage, losses)
}

const WALKER: &str = "animation walk { loop { show s[0 to 3] for 2 } }
    object O { var speed = 1; var steps = 0; play walk; on tick { x += speed; steps += 1 } }; main { spawn O; wait 100; spawn O }";

#[test]
fn an_animation_goes_on_from_its_place_with_the_new_frames() {
    let (mut stage, losses) = edited(3, WALKER, "0 to 3", "10 to 13");
    assert_eq!((film(&mut stage, 4), losses), ("1 12 12 13".into(), vec![]));
}

#[test]
fn a_script_keeps_its_place_when_commands_are_added_around_it() {
    for (old, new) in [
        ("spawn O; wait", "spawn O; camera.x = 0; wait"),
        ("100; spawn O", "100; spawn O; camera.x = 0"),
    ] {
        let (mut stage, losses) = edited(3, WALKER, old, new);
        assert_eq!(record(&mut stage, 98, |stage| stage.actors().count())[96..], [1, 2]);
        assert_eq!(losses, [""; 0]);
    }
}

#[test]
fn variables_keep_their_values_unless_they_were_never_changed() {
    let (stage, _) = edited(
        3,
        WALKER,
        "var speed = 1; var steps = 0",
        "var extra = 9; var steps = 50; var speed = 5",
    );
    assert_eq!(
        ["x", "steps", "speed", "extra"].map(|name| stage.get(FIRST, name).unwrap()),
        [3, 3, 5, 9]
    );
}

#[test]
fn a_held_animation_shows_its_new_frame() {
    let (mut stage, _) = edited(
        3,
        "animation a { show s[1]; hold }; object O { play a }; main { spawn O }",
        "s[1]",
        "s[2]",
    );
    assert_eq!(film(&mut stage, 1), "2");
}

#[test]
fn what_is_gone_is_dropped_and_named() {
    let (stage, losses) = edited(3, WALKER, " O", " Renamed");
    assert_eq!((stage.actors().count(), losses), (0, vec!["the type `O` is gone".into()]));
}

#[test]
fn a_mended_tick_handler_runs_again() {
    let mut stage = stage("object O { on tick { x += 1 / y } }; main { spawn O }");
    stage.tick(Buttons::NONE);
    stage.reload(&compile("object O { on tick { x += 1 } }; main { spawn O }")).unwrap();
    run(&mut stage, 2);
    assert_eq!(stage.get(FIRST, "x"), Ok(2));
}
