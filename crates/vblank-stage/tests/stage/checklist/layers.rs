use crate::support::*;

#[test]
fn b02_each_animation_has_its_own_timer_and_frame() {
    assert_film(
        "animation slow { loop { show s[0, 1] for 3 } }; animation quick { loop { show s[5, 6] for 2 } }
         object O { play slow; add quick }; main { spawn O }",
        "0+5 0+5 0+6 1+6 1+5 1+5 0+6",
    );
}

#[test]
fn b03_a_frame_stays_without_being_set_again() {
    assert_film(
        "animation a { show s[4]; loop { wait 1; x += 1 } }; object O { play a }; main { spawn O }",
        "4 4 4 4",
    );
}

#[test]
fn b04_the_sprite_disappears_when_its_animation_ends() {
    assert_film(
        "animation a { show s[1] for 2; show s[2] }; object O { play a }; main { spawn O }",
        "1 1 - -",
    );
}

#[test]
fn b05_an_animation_that_waits_in_a_loop_keeps_its_last_frame() {
    for ending in ["loop { wait 1 }", "hold"] {
        let mut stage = after(
            1000,
            &format!(
                "animation a {{ show s[1] for 2; show s[2]; {ending} }}; object O {{ play a }}; main {{ spawn O }}"
            ),
        );
        assert_eq!(film(&mut stage, 2), "2 2");
    }
}

#[test]
fn b06_players_objects_and_status_objects_show_one_sprite_for_each_animation() {
    for role in ["player", "object", "status"] {
        let script = format!(
            "animation a {{ show s[1]; hold }}; animation b {{ show s[2]; hold }}; {role} O {{ play a; add b }}; main {{ spawn O }}"
        );
        assert_film(&script, "1+2");
    }
}

#[test]
fn b07_sprites_are_drawn_in_starting_order() {
    assert_film(
        "animation a { show s[1]; hold }; animation b { show s[2]; hold }; animation c { show s[3]; hold }
         object O { on spawn { add c; wait 1; add a; wait 1; add b } }; main { spawn O }",
        "3 3+1 3+1+2",
    );
}

#[test]
fn b08_the_first_animation_started_is_the_primary() {
    let stage = after(
        1,
        "sprite low = s[1] { hotspot tip 1, 1 }; sprite high = s[2] { hotspot tip 2, 2 }
         animation a { show low; hold }; animation b { show high; hold }
         object O { on spawn { add b; add a } }; main { spawn O }",
    );
    let actor = stage.actor(FIRST).unwrap();
    assert_eq!(actor.layers().next().unwrap().animation, "b");
    assert_eq!(actor.hotspot("tip").unwrap().x, 2);
}

#[test]
fn b12_only_a_status_object_shows_a_sprite_without_an_animation() {
    assert_film(
        "status S { show s[7]; on spawn { wait 1; show s[8] for 1; hide } }; object O {}; player P {}; main { spawn S; spawn O; spawn P }",
        "7 8 -",
    );
    assert_eq!(problems("object O { show s[7] }"), [("misuse", 1)]);
}

#[test]
fn b13_from_outside_a_status_object_gets_an_animation_only_through_its_entry() {
    let mut stage = stage(
        "animation a { show s[1]; hold }; animation b { show s[2]; hold }; status S { play a }; main { add b on (spawn S) }",
    );
    stage.tick(vblank_stage::Buttons::NONE);
    assert_eq!(stage.faults()[0].error().kind(), vblank_stage::ErrorKind::NotAllowed);
    assert!(stage.play(FIRST, "b").is_err());
    assert_eq!(film(&mut stage, 1), "1");
}

#[test]
fn b14_a_status_animation_starts_and_stops_others_in_the_same_object() {
    assert_film(
        "animation a { show s[1] for 1; add b; wait 2; stop b; hold }; animation b { show s[2]; hold }; status S { play a }; main { spawn S }",
        "1 1+2 1+2 1",
    );
}
