//! What real fields need and the recorded cases leave out.

use crate::adapter::run::Run;
use crate::adapter::trace;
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
    assert_eq!(timed_sounds(&frames), [(51, 1), (72, 2)]);
    assert_eq!(trace::frame(frames.last().unwrap())["models"][1]["position"], json!([120, 0, 0]));
}

#[test]
fn a_window_grows_writes_two_letters_a_frame_waits_for_ok_and_shrinks() {
    let presses = [json!({"buttons": ["ok"]}), json!({})];
    let input = Value::from_iter(presses.iter().cycle().take(120).cloned());
    let frames = actor("MESSAGE 0, \"0123456789{PAGE}Two\" / SOUND 1, 0", standing(input));
    // It is full-grown in frame 4 and written in 10. OK comes on even frames, in 12 and in 16.
    let text = |frame: usize| trace::frame(&frames[frame])["dialogue"][0]["text"].clone();
    assert_eq!(
        [11, 12, 15, 16].map(text),
        [json!("0123456789"), json!("Two"), json!("Two"), Value::Null]
    );
    assert_eq!(timed_sounds(&frames), [(19, 1)]);
}

#[test]
fn a_full_window_waits_for_ok_before_it_scrolls() {
    let script = "WROW 0, 1 / MESSAGE 0, \"a\\nb\" / SOUND 1, 0";
    let press = [json!({"repeat": 20}), json!({"buttons": ["ok"]})];
    let heard = |presses: usize| {
        sounds(&actor(script, standing(press.iter().cycle().take(2 * presses).cloned().collect())))
    };
    assert_eq!([heard(1), heard(2)], [vec![], vec![1]]);
}

#[test]
fn a_question_locks_control_and_stores_the_row_that_was_chosen() {
    let input = json!([{"repeat": 20}, {"buttons": ["down"]}, {}, {"buttons": ["down"]}, {"buttons": ["ok"]}]);
    let frames =
        actor("ASK 0, \"?\\nA\\nB\", 1, 2, var[5][0] / SOUND var[5][0], 0", standing(input));
    assert_eq!(sounds(&frames), [2]);
    assert_eq!((end(&frames), frames.last().unwrap().player().is_locked()), ([300, 300, 0], false));
}

#[test]
fn ok_does_not_close_a_window_that_wmode_keeps_open() {
    let input = json!([{"repeat": 20}, {"buttons": ["ok"]}]);
    let frames = actor("WMODE 0, 0, 1 / MESSAGE 0, \"Clock\" / SOUND 1, 0", standing(input));
    assert_eq!((sounds(&frames), frames.last().unwrap().player().windows().count()), (vec![], 1));
}

#[test]
fn split_walks_a_member_out_and_join_walks_it_back() {
    let script = "script 3 / SPLIT 100, 0, 64, 0, 0, 0, 10 / SOUND 1, 0 / JOIN 10 / RET";
    let others = [
        entity("friend", "CHAR 1 / PC 1", ""),
        entity("scene", "", script),
        entity("cue", "REQ scene, 3, 1", ""),
    ];
    let frames =
        play(&(hero() + &others.concat() + FLOOR), json!({"from": [0, 0], "party": "0,1"}));
    let friend =
        |run: &Run| (run.player().bodies()[1].position().x, run.player().bodies()[1].visible);
    assert_eq!(friend(&frames[timed_sounds(&frames)[0].0 as usize]), (100, true));
    assert_eq!(friend(frames.last().unwrap()), (0, false));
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
    let trace =
        trace::frame(&actor("MUSIC 0 / RANDOM var[5][0] / SOUND 1, 0", standing(json!([])))[0]);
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
