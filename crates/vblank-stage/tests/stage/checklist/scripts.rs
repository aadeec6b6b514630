use vblank_stage::Point;

use crate::support::*;

#[test]
fn b01_an_animation_can_do_anything_that_a_function_can() {
    let body = r#"{ let n = 0; for i in 1 to 3 { n += twice(i) }; total = n; let made = spawn Other; wait 1; destroy made; sound "x"; emit "e", n; press a }"#;
    let outcome = |declaration: &str, entry: &str| {
        let script = format!(
            "var total = 0; function twice(n) {{ return 2 * n }}; object Other {{}}; {declaration} {body}; object O {{ {entry} }}; main {{ spawn O }}"
        );
        let events = |stage: &vblank_stage::Stage| {
            stage
                .events()
                .map(|event| event.kind.to_string())
                .filter(|text| !text.starts_with("end"))
                .collect::<Vec<_>>()
        };
        record(&mut stage(&script), 2, |stage| (events(stage), stage.global("total").unwrap()))
    };
    let by_animation = outcome("animation work", "play work");
    assert_eq!(by_animation, outcome("function work", "on spawn { work() }"));
    assert_eq!(
        by_animation[1],
        (["destroy Other", "sound x", "emit e 12"].map(String::from).to_vec(), 12)
    );
}

#[test]
fn b15_the_owner_is_the_current_player_or_object() {
    let stage = after(
        1,
        r#"animation who { emit "self", self; emit "player", player; x = 10 * self }
           player P { play who }; object O { play who }; main { spawn P; spawn P; spawn O }"#,
    );
    assert_eq!(emitted(&stage), [1, 1, 2, 2, 3, 1]);
    assert_eq!(stage.actors().map(|actor| actor.position().x).collect::<Vec<_>>(), [10, 20, 30]);
}

#[test]
fn b16_a_delay_can_be_taken_from_a_variable() {
    for role in ["player", "object"] {
        assert_film(
            &format!(
                "animation a {{ show s[0, 1] for delay }}; {role} O {{ var delay = 3; play a }}; main {{ spawn O; spawn O with delay = 1 }}"
            ),
            "0+0 0+1 0 1 1 1 -",
        );
    }
}

#[test]
fn b17_a_delay_can_be_relative_to_a_variable() {
    for role in ["player", "object"] {
        let script = |speed| {
            format!(
                "animation a {{ show s[0, 1] for pace(4, speed, 256) }}; {role} O {{ var speed = {speed}; play a }}; main {{ spawn O }}"
            )
        };
        assert_film(&script(0), "0 0 0 0 1");
        assert_film(&script(-512), "0 0 1 1 -");
    }
}

#[test]
fn b32_an_animation_runs_without_interruption_until_it_waits() {
    let stage = after(
        1,
        r#"animation a { emit "e", 1; show s[1]; show s[2]; emit "e", 2; hold }; animation b { emit "e", 3 }; object O { play a; add b }; main { spawn O }"#,
    );
    assert_eq!((emitted(&stage), picture(&stage)), (vec![1, 2, 3], "2".into()));
}

#[test]
fn b33_a_wait_is_tested_once_a_tick_and_resumes_in_place() {
    let mut stage = stage(
        "var tests = 0; function ready() { tests += 1; return tests == 3 }
         animation a { show s[0]; wait until ready(); show s[1]; hold }; object O { play a }; main { spawn O }",
    );
    assert_eq!(film(&mut stage, 5), "0 0 1 1 1");
    assert_eq!(stage.global("tests"), Ok(3));
}

#[test]
fn b34_labels_conditions_and_an_early_end_work_in_animations() {
    assert_film(
        "animation a {
             top:
             if x == 0 { show s[1] for 1 } else if x == 1 { show s[2] for 1 } else { end }
             x += 1
             goto top
         }
         object O { play a }; main { spawn O }",
        "1 2 - -",
    );
}

#[test]
fn b35_animations_run_after_movement_and_before_scripts_in_priority_order() {
    let mut stage = stage(
        r#"animation a { loop { emit "a", x; wait 1 } }; object O { vx = 256; on tick { emit "t", -x }; play a }"#,
    );
    let late = stage.spawn("O", Point::new(10, 0)).unwrap();
    stage.spawn("O", Point::new(20, 0)).unwrap();
    stage.set(late, "priority", 5).unwrap();
    assert_eq!(record(&mut stage, 2, emitted), [[21, -21, 11, -11], [22, -22, 12, -12]]);
}

#[test]
fn b39_variables_start_from_the_type_and_globals_are_shared() {
    let stage = after(
        1,
        "var total = 0; object O { var worth = 7; on spawn { total += worth } }; main { spawn O; spawn O with worth = 30 }",
    );
    assert_eq!(
        (stage.get(FIRST, "worth"), stage.get(SECOND, "worth"), stage.global("total")),
        (Ok(7), Ok(30), Ok(37))
    );
}
