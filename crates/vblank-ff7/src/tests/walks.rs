//! Steering the player, and the log of what that sets off.

use crate::adapter::run::Run;
use crate::adapter::setup::PlayKeys;
use serde_json::{Value, json};

use super::rooms::{FLOOR, LINE, assemble, chime, end, entity, hero, play, sounds, story};

/// Two arms that join at the top.
const HORSESHOE: &str = "
floor -300,-300,0, -100,-300,0, -100,100,0, -300,100,0
floor 100,-300,0, 300,-300,0, 300,100,0, 100,100,0
floor -300,100,0, -100,100,0, -100,300,0, -300,300,0
floor -100,100,0, 100,100,0, 100,300,0, -100,300,0
floor 100,100,0, 300,100,0, 300,300,0, 100,300,0
";

fn room(entities: &str) -> String {
    format!("{}{entities}{FLOOR}", hero())
}

#[track_caller]
fn assert_near(got: [i32; 3], x: i32, y: i32) {
    assert!((got[0] - x).abs() <= 8 && (got[1] - y).abs() <= 8, "{got:?}");
}

#[test]
fn a_walk_goes_straight_at_four_units_a_frame_or_sixteen_running() {
    let frames_to_cross = |run| {
        let frames = play(&room(""), json!({"from": "-200,-100", "to": "200,200", "run": run}));
        assert_near(end(&frames), 200, 200);
        frames.iter().position(|run| run.player().hero().position() == end(&frames).into()).unwrap()
            + 1
    };
    assert_eq!([frames_to_cross(false), frames_to_cross(true)], [125, 31]);
}

#[test]
fn a_walk_goes_round_walls_and_solid_models() {
    let guard = entity("guard", "CHAR 1 / XYZI 0,200,0,0", "script contact / SOUND 1, 0 / RET");
    let frames = play(
        &[&hero(), &guard, HORSESHOE].concat(),
        json!({"from": [-200, -200], "to": [200, -200]}),
    );
    assert_near(end(&frames), 200, -200);
    assert_eq!(sounds(&frames), [0; 0]);
}

#[test]
fn a_walk_that_cannot_arrive_says_where_it_stopped() {
    let story = story(&play(&room(""), json!({"from": [0, 0], "to": [900, 0]})));
    assert!(
        story.last().unwrap().starts_with("the walk to 900,0 ends early: the way is blocked at 46"),
        "{story:?}"
    );
}

#[test]
fn cross_starts_outside_the_zone_and_ends_beyond_it_at_any_angle_and_pace() {
    for ends in ["-100,0,0, 100,0,0", "0,100,0, 0,-100,0", "-70,31,0, 113,-200,0"] {
        for run in [false, true] {
            let room = room(&chime(&[3, 5, 6]).replace(LINE, &format!("LINE {ends}")));
            let mut heard = sounds(&play(&room, json!({"cross": "chime", "run": run})));
            heard.dedup();
            assert_eq!(heard, [5, 3, 6], "{ends} {run}");
        }
    }
}

#[test]
fn ok_is_pressed_once_on_nearing_a_line() {
    for (run, ok, heard) in [(false, true, &[1][..]), (true, true, &[1]), (false, false, &[])] {
        assert_eq!(
            sounds(&play(
                &room(&chime(&[1])),
                json!({"rules": "psx", "cross": "chime", "ok": ok, "run": run})
            )),
            heard
        );
    }
}

#[test]
fn a_press_of_ok_that_raises_nothing_is_explained() {
    let told = |rules, y, keys: &[&str]| {
        let input = json!([{"buttons": keys, "repeat": 2}, {"buttons": ["ok"]}]);
        story(&play(&room(&chime(&[1])), json!({"rules": rules, "from": [0, y], "input": input})))
            .join("\n")
    };
    assert!(told("psx", -30, &["up"]).contains("OK (slot 1) ran"));
    assert!(told("pc", -30, &["up"]).contains("OK was not raised: the game used a stale angle"));
    assert!(told("psx", -10, &["down"]).contains("not towards the line"));
    assert!(told("psx", -30, &["up", "right"]).contains("45 degrees or more"));
}

#[test]
fn with_no_walk_given_every_line_in_reach_is_crossed_and_an_exit_last() {
    let line = |label, ends, script: &str| {
        entity(label, &format!("LINE {ends}"), &format!("script go_1x / {script} / RET"))
    };
    let lines = [
        line("exit", "100,-250,0, 200,-250,0", "SOUND 3, 0 / MAPJUMP 1, 0, 0, 0, 0"),
        line("north", "-300,300,0, -200,300,0", "SOUND 1, 0"),
        line("east", "300,200,0, 300,300,0", "SOUND 1, 0"),
    ];
    assert_eq!(sounds(&play(&room(&lines.concat()), json!({}))), [1, 1, 3]);
    let story = story(&play(&room(&line("roof", "0,0,900, 90,0,900", "SOUND 1, 0")), json!({})));
    assert!(story.contains(&"lines that are off or cannot be walked to: roof".to_owned()));
}

#[test]
fn a_walk_waits_out_a_cutscene_and_gives_up_on_an_endless_one() {
    let scene =
        |script| room(&entity("gate", LINE, &format!("script go_1x / UC 1 / {script} / RET")));
    let setup = json!({"from": [0, -100], "to": [0, 100]});
    assert_near(end(&play(&scene("MESSAGE 0, \"Halt\" / UC 0"), setup.clone())), 0, 100);
    assert!(
        story(&play(&scene("NOP"), setup))
            .contains(&"the walk ends early: control stays locked".to_owned())
    );
}

#[test]
fn the_log_says_why_each_raised_slot_ran_or_did_not() {
    let line = entity("door", LINE, "script go_1x / WAIT 2 / RET / script go / SOUND 4, 0 / RET");
    let frames = play(&room(&line), json!({"from": [0, -38], "to": [0, -20]}));
    let told = |frame: u32| {
        frames[frame as usize]
            .log_entries()
            .iter()
            .map(|entry| entry.tell(frame..=frame))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        told(2),
        [
            "Go 1x (slot 5) was raised on frame 1 and ran",
            "Go (slot 4) was raised on frame 1 and dropped: Go 1x (slot 5) came first"
        ]
    );
    assert_eq!(
        told(3),
        [
            "Move (slot 2) was raised on frame 2 and dropped: the slot is empty",
            "Go (slot 4) was raised on frame 2 and dropped: the entity was busy with Go 1x (slot 5)"
        ]
    );
}

#[test]
fn a_setup_that_does_not_fit_says_why() {
    let refusal = |setup: Value| match serde_json::from_value::<PlayKeys>(setup) {
        Ok(setup) => {
            Run::new(assemble(&room(&chime(&[]))).field, &setup).map(drop).unwrap_err().to_string()
        }
        Err(error) => error.to_string(),
    };
    let cases = [
        (json!({"cross": "chim"}), "did you mean `chime`?"),
        (json!({"from": "900,0"}), "not on the walkmesh"),
        (json!({"to": "1;2"}), "is not X,Y"),
        (json!({"to": vec!["0,0"; 65]}), "the limit is 64"),
        (json!({"to": "0,0", "input": [{}]}), "cannot both steer"),
        (json!({"party": []}), "one to three"),
        (json!({"vars": ["var[9][0]=1"]}), "no bank 9"),
        (json!({"vars": ["var[1][0]=300"]}), "a byte, which cannot hold 300"),
        (json!({"input": [{"buttons": ["cancle"]}]}), "did you mean `cancel`?"),
    ];
    for (setup, words) in cases {
        let refusal = refusal(setup);
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_walk_starts_again_before_its_line_after_a_scene() {
    let scene = entity("scene", "", "script 3 / UC 1 / REQEW hero, 3, 6 / UC 0 / RET");
    let hero = entity("hero", "CHAR 0 / PC 0", "script 3 / XYZI 400,400,0,0 / RET");
    let room =
        [hero, chime(&[5]), scene, entity("cue", "REQ scene, 3, 1", ""), FLOOR.into()].concat();
    let frames = play(&room, json!({"cross": "chime"}));
    assert_eq!(sounds(&frames), [5]);
    assert!(story(&frames).iter().any(|it| it.starts_with("the walk starts again at 0,")));
}

#[test]
fn a_walk_keeps_clear_of_another_exit() {
    let exit = |label, y| {
        entity(label, &format!("LINE -100,{y},0, 100,{y},0"), "script go_1x / MAPJUMP 1,0,0,0,0")
    };
    let room = room(&(chime(&[5]) + &exit("north", 60) + &exit("south", -60)));
    assert_eq!(sounds(&play(&room, json!({"cross": "chime"}))), [5]);
}

#[test]
fn a_tour_starts_on_the_side_of_a_gateway_where_the_lines_are() {
    for y in [-150, 150] {
        for ends in [format!("-500,{y},0, 500,{y},0"), format!("500,{y},0, -500,{y},0")] {
            let room = room(&chime(&[5])) + &format!("\ngateway {ends} to 1, 0, 0, 0, 0\n");
            assert_eq!(sounds(&play(&room, json!({}))), [5], "{ends}");
        }
    }
}

#[test]
fn a_line_that_is_off_names_its_guards_and_what_gets_past_them() {
    let init = format!(
        "{LINE} / LINON 0 / IFSW var[2][0] > 99 else off / IFUB var[3][1] has_bit 2 else off / LINON 1 / off:"
    );
    let room = room(&entity("door", &init, "script go_1x / SOUND 1, 0 / RET"));
    assert_eq!(
        story(&play(&room, json!({"cross": "door"}))).last().unwrap(),
        "the walk across door ends early: the line is off; the guard is `IFSW var[2][0] > 99` in door and \
         `IFUB var[3][1] has_bit 2` in door, which --vars 'var[2][0]=100' --vars 'var[3][1]=4' gets past"
    );
    assert_eq!(
        sounds(&play(&room, json!({"cross": "door", "vars": ["var[2][0]=100", "var[3][1]=4"]}))),
        [1]
    );
}

#[test]
fn a_line_that_does_not_fire_says_why() {
    let why = |entities: &str| story(&play(&room(entities), json!({"cross": "chime"}))).join("\n");
    assert!(why(&chime(&[1])).contains("the walk presses it only with --ok"));
    assert!(
        why(&chime(&[5]).replace(LINE, "LINE 0,0,900, 90,0,900"))
            .contains("can stand nowhere by the line")
    );
    let off = entity(
        "chime",
        &format!("{LINE} / LINON 0"),
        "script go / NOP / RET / script 9 / LINON 1 / RET",
    );
    let lever = entity("lever", "", "script 3 / REQ chime, 9, 6 / RET");
    assert!(why(&(off + &lever)).contains("its slot 9 switches it on, when lever requests that"));
    let init = format!("{LINE} / BITON var[3][0], 1 / IFUB var[3][0] & 2 else on / LINON 0 / on:");
    let barred = why(&entity("chime", &init, "script go / NOP / RET"));
    assert!(barred.contains("`IFUB var[3][0] & 2` in chime, which no setting tried"), "{barred}");
}
