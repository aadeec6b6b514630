//! What real fields need and the recorded cases leave out.

use crate::adapter::run::Run;
use crate::player::FaultKind;
use serde_json::{Value, json};

use super::rooms::{FLOOR, LINE, end, entity, hero, play, sounds, timed_sounds};

/// A model that runs `script` from frame 0, far from the player.
fn actor(script: &str, setup: Value) -> Vec<Run> {
    let actor = entity("actor", "CHAR 1 / XYZI 0,0,0,0", &format!("script 3 / {script} / RET"));
    play(&[hero(), actor, entity("cue", "REQ actor, 3, 1", ""), FLOOR.into()].concat(), setup)
}

fn standing(input: Value) -> Value {
    json!({"from": [300, 300], "input": input})
}

#[test]
fn a_slope_shortens_the_step_and_lifts_the_player() {
    let ramp = hero() + "floor -500,0,0, 500,0,0, 500,800,600, -500,800,600";
    let walk = |button| {
        end(&play(&ramp, json!({"from": [0, 200], "input": [{"buttons": [button], "repeat": 50}]})))
    };
    // 200 units along a slope of 3 in 4 are 160 on the map and 120 up.
    assert_eq!(walk("up"), [0, 359, 269]);
    assert_eq!(walk("right"), [200, 200, 150]);
}

#[test]
fn a_scripted_move_arrives_at_the_models_speed() {
    let frames = actor(
        "MOVE 120, 160 / SOUND 1, 0 / MSPED 2048 / MOVE 120, 0 / SOUND 2, 0",
        standing(json!([])),
    );
    assert_eq!(timed_sounds(&frames), [(50, 1), (70, 2)]);
    assert_eq!(frames.last().unwrap().trace()["models"][1]["position"], json!([120, 0, 0]));
}

#[test]
fn dialogue_shows_each_page_and_waits_for_ok() {
    let press = json!({"buttons": ["ok"]});
    let frames = actor(
        "MESSAGE 0, \"One{PAGE}Two\" / SOUND 1, 0",
        standing(json!([{"repeat": 40}, press, {}, press])),
    );
    assert_eq!(
        [39, 41].map(|frame| frames[frame].trace()["dialogue"][0]["text"].clone()),
        ["One", "Two"]
    );
    assert_eq!(timed_sounds(&frames), [(43, 1)]);
}

#[test]
fn a_question_stores_the_row_that_was_chosen() {
    let input = json!([{}, {"buttons": ["down"]}, {"buttons": ["ok"]}]);
    assert_eq!(
        sounds(&actor(
            "ASK 0, \"?\\nA\\nB\", 1, 2, var[5][0] / SOUND var[5][0], 0",
            standing(input)
        )),
        [2]
    );
}

#[test]
fn ok_does_not_close_a_window_that_wmode_keeps_open() {
    let frames = actor(
        "WMODE 0, 0, 1 / MESSAGE 0, \"Clock\" / SOUND 1, 0",
        standing(json!([{}, {"buttons": ["ok"]}])),
    );
    assert_eq!((sounds(&frames), frames.last().unwrap().player().windows().count()), (vec![], 1));
}

#[test]
fn the_press_that_ends_a_talk_does_not_begin_it_again() {
    let friend = entity(
        "friend",
        "CHAR 1 / XYZI 0,100,0,0",
        "script talk / SOUND 1, 0 / MESSAGE 0, \"Hi\" / RET",
    );
    assert_eq!(
        sounds(&play(
            &[hero(), friend, FLOOR.into()].concat(),
            json!({"from": [0, -50], "to": [0, 20], "ok": true})
        )),
        [1]
    );
}

#[test]
fn the_trace_names_what_is_approximated_or_not_simulated() {
    let trace = actor("MUSIC 0 / RANDOM var[5][0] / SOUND 1, 0", standing(json!([])))[0].trace();
    assert_eq!(
        (&trace["approximated"], &trace["not_simulated"]),
        (&json!(["RANDOM"]), &json!(["MUSIC"]))
    );
}

#[test]
fn where_the_game_would_hang_or_crash_the_field_stops() {
    let fault = |script| {
        actor(script, standing(json!([]))).last().unwrap().player().fault().map(|fault| fault.kind)
    };
    assert_eq!(fault("bytes \"0C\""), Some(FaultKind::NotAnInstruction(0x0C)));
    assert_eq!(fault("JMPBL 0"), Some(FaultKind::OutsideCode));
    assert_eq!(fault("DIV var[5][0], 0"), Some(FaultKind::DivisionByZero));
    assert_eq!(fault("LINE 1,1,1, 1,1,1"), Some(FaultKind::ZeroLengthLine));
    assert_eq!(fault(LINE), None);
}
