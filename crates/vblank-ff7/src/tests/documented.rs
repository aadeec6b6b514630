//! Each claim of the wiki's pages on LINE and CHAR, under the documented rules.

use crate::adapter::run::Run;
use crate::adapter::trace;
use crate::{Segment, Vec3};
use serde_json::{Value, json};

use super::rooms::{FLOOR, LINE, chime, end, entity, hero, play, sounds, timed_sounds};

fn by_rules(rules: &str, entities: &str, y: i32, input: Value) -> Vec<Run> {
    play(
        &format!("{}{entities}{FLOOR}", hero()),
        json!({"rules": rules, "player": {"position": [0, y, 0]}, "input": input}),
    )
}

/// The player starts at `y`. Up leads to +y at 4 units a frame.
fn walk(entities: &str, y: i32, input: Value) -> Vec<Run> {
    by_rules("documented", entities, y, input)
}

fn hold(button: &str, frames: u32) -> Value {
    json!({"buttons": [button], "repeat": frames})
}

fn models(entities: &[(&str, &str)]) -> Vec<Option<u8>> {
    let source: String = entities.iter().map(|(label, init)| entity(label, init, "")).collect();
    let frames =
        play(&format!("{source}{FLOOR}model a\nmodel b\nmodel c"), json!({"rules": "documented"}));
    frames[0].player().actors().iter().map(|actor| actor.model).collect()
}

#[test]
fn line_is_d0_and_six_shorts_that_give_its_two_ends() {
    let frames = walk(&entity("line", "LINE 1,2,3, -4,5,6", ""), 200, json!([]));
    assert_eq!(
        frames[0].player().lines()[0].line.ends,
        Segment { a: Vec3::new(1, 2, 3), b: Vec3::new(-4, 5, 6) }
    );
    let script = &frames[0].field().script;
    assert_eq!(
        script.instruction(script.entities()[1].slots[0]).unwrap().bytes(),
        [0xD0, 1, 0, 2, 0, 3, 0, 0xFC, 0xFF, 5, 0, 6, 0]
    );
}

#[test]
fn crossing_runs_one_of_the_entitys_scripts() {
    assert_eq!(sounds(&walk(&chime(&[5]), -60, json!([hold("up", 30)]))), [5]);
    assert_eq!(sounds(&walk(&chime(&[5]), -200, json!([hold("up", 30)]))), [0; 0]);
}

#[test]
fn any_playable_character_sets_a_line_off_but_no_other_model() {
    let friend = |init| {
        entity(
            "friend",
            &format!("CHAR 1 / {init} / XYZI 50,-60,0,0"),
            "script 3 / MOVE 50, 60 / RET",
        )
    };
    let room = |init| chime(&[5]) + &friend(init) + &entity("cue", "REQ friend, 3, 6", "");
    assert_eq!(sounds(&walk(&room("PC 1 / VISI 1"), -300, json!([]))), [5]);
    assert_eq!(sounds(&walk(&room("NOP"), -300, json!([]))), [0; 0]);
    assert_eq!(sounds(&by_rules("game", &room("PC 1 / VISI 1"), -300, json!([]))), [0; 0]);
}

#[test]
fn linon_switches_every_line_of_the_field_off_and_on() {
    let room = chime(&[5]) + &entity("far", "LINE 0,300,0, 50,300,0 / LINON 0", "");
    let enabled = |frames: Vec<Run>| {
        frames[0].player().lines().iter().map(|record| record.line.is_enabled()).collect::<Vec<_>>()
    };
    assert_eq!(enabled(walk(&room, -60, json!([]))), [false, false]);
    assert_eq!(sounds(&walk(&room, -60, json!([hold("up", 30)]))), [0; 0]);
    assert_eq!(
        enabled(walk(&(room.clone() + &entity("on", "LINON 1", "")), -60, json!([]))),
        [true, true]
    );
    assert_eq!(enabled(by_rules("game", &room, -60, json!([]))), [true, false]);
}

#[test]
fn the_six_scripts_after_init_and_main_are_ok_move_move_go_go_1x_and_go_away() {
    for (slot, name) in (1..).zip(["ok", "move", "cross", "go", "go_1x", "go_away"]) {
        let frames = walk(
            &entity("line", LINE, &format!("script {name} / SOUND 9, 0 / RET")),
            -60,
            json!([hold("up", 30)]),
        );
        assert!(frames.iter().any(|run| trace::frame(run)["started"][0]["slot"] == slot), "{name}");
    }
}

#[test]
fn ok_fires_on_proximity_just_as_move_does() {
    let frames_of = |slot| {
        timed_sounds(&walk(&chime(&[slot]), -60, json!([hold("up", 30)])))
            .into_iter()
            .map(|(frame, _)| frame)
            .collect::<Vec<_>>()
    };
    assert_eq!(frames_of(1), frames_of(2));
    assert_eq!(frames_of(1).len(), 17);
}

#[test]
fn ok_also_fires_on_the_button_and_only_once_while_it_is_held() {
    assert_eq!(sounds(&walk(&chime(&[1]), -20, json!([hold("ok", 20)]))), [1]);
    assert_eq!(sounds(&walk(&chime(&[1]), -20, json!([hold("ok", 5), {}, hold("ok", 5)]))), [1, 1]);
    assert_eq!(sounds(&walk(&chime(&[1]), -50, json!([hold("ok", 5)]))), [0; 0]);
}

#[test]
fn move_fires_for_every_frame_of_a_key_near_the_line_and_not_without_one() {
    assert_eq!(sounds(&walk(&chime(&[2]), -20, json!([hold("left", 7), {"repeat": 9}]))), [2; 7]);
}

#[test]
fn move_goes_by_where_the_character_will_be() {
    assert_eq!(sounds(&walk(&chime(&[2]), -36, json!([hold("up", 1)]))), [2]);
    assert_eq!(sounds(&by_rules("game", &chime(&[2]), -36, json!([hold("up", 1)]))), [0; 0]);
}

#[test]
fn move_fires_every_frame_against_a_wall() {
    let frames = walk(
        &chime(&[2]).replace(LINE, "LINE -100,480,0, 100,480,0"),
        464,
        json!([hold("up", 12)]),
    );
    assert!(end(&frames)[1] < 470);
    assert_eq!(sounds(&frames), [2; 12]);
}

#[test]
fn move_needs_no_crossing_and_no_particular_direction() {
    for (y, button) in [(-30, "up"), (-10, "down"), (10, "up"), (30, "down")] {
        assert_eq!(
            sounds(&walk(&chime(&[2]), y, json!([hold(button, 4)]))),
            [2; 4],
            "{y} {button}"
        );
    }
}

#[test]
fn move_the_second_move_and_go_1x_play_to_their_ret_though_the_player_leaves() {
    for slot in [2, 3, 5] {
        let room = entity("line", LINE, &format!("script {slot} / WAIT 60 / SOUND 7, 0 / RET"));
        let frames = walk(&room, -60, json!([hold("up", 90)]));
        let [(frame, 7)] = timed_sounds(&frames)[..] else { panic!("slot {slot}") };
        assert!(frames[frame as usize].player().hero().position().y > 150);
    }
}

#[test]
fn the_second_move_is_like_the_first_but_only_very_close() {
    let beside = |slot, y| sounds(&walk(&chime(&[slot]), y, json!([hold("left", 5)]))).len();
    assert_eq!([beside(2, -8), beside(2, -20), beside(3, -8), beside(3, -20)], [5, 5, 5, 0]);
}

#[test]
fn go_plays_its_sound_every_frame_whatever_is_pressed() {
    let frames = walk(&chime(&[4]), 0, json!([{"repeat": 5}, hold("ok", 5), hold("left", 5)]));
    assert_eq!(
        timed_sounds(&frames),
        (1..frames.len() as u32).map(|frame| (frame, 4)).collect::<Vec<_>>()
    );
}

#[test]
fn go_reaches_as_far_as_move() {
    for (y, fires) in [(33, true), (34, false), (-33, true), (-34, false)] {
        let heard = [2, 4]
            .map(|slot| !sounds(&walk(&chime(&[slot]), y, json!([hold("left", 2)]))).is_empty());
        assert_eq!(heard, [fires; 2], "{y}");
    }
}

#[test]
fn go_1x_fires_once_whatever_is_pressed_and_once_more_on_coming_back() {
    assert_eq!(
        sounds(&walk(&chime(&[5]), 0, json!([{"repeat": 9}, hold("ok", 3), hold("left", 5)]))),
        [5]
    );
    assert_eq!(sounds(&walk(&chime(&[5]), 0, json!([hold("up", 20), hold("down", 20)]))), [5, 5]);
}

#[test]
fn go_away_fires_on_leaving_the_inner_zone_for_the_outer() {
    let frames = walk(&chime(&[6]), 0, json!([hold("up", 30)]));
    assert_eq!(timed_sounds(&frames), [(9, 6)]);
    assert_eq!(sounds(&walk(&chime(&[6]), 50, json!([hold("up", 30)]))), [0; 0]);
    assert_eq!(sounds(&walk(&chime(&[6]), 0, json!([{}, {"step": [0, 100, 0]}]))), [0; 0]);
}

#[test]
fn an_entity_runs_one_script_at_a_time() {
    let room = entity(
        "line",
        LINE,
        "script go_1x / SOUND 5, 0 / WAIT 10 / RET / script go / SOUND 4, 0 / RET",
    );
    assert_eq!(timed_sounds(&walk(&room, 0, json!([])))[..2], [(1, 5), (12, 4)]);
}

#[test]
fn a_go_of_120_frames_loses_go_away_only_if_the_player_has_left_the_outer_zone() {
    let room = entity(
        "line",
        LINE,
        "script go / WAIT 120 / SOUND 4, 0 / RET / script go_away / SOUND 6, 0 / RET",
    );
    assert_eq!(sounds(&walk(&room, 0, json!([hold("up", 40), {"repeat": 100}]))), [4]);
    assert_eq!(sounds(&walk(&room, 0, json!([hold("up", 12), {"repeat": 128}]))), [4, 6]);
    assert_eq!(sounds(&by_rules("game", &room, 0, json!([hold("up", 12), {"repeat": 128}]))), [4]);
}

#[test]
fn the_priority_is_go_1x_go_move_move_ok_go_away() {
    let order = [5, 4, 2, 3, 1, 6];
    // One leap onto the line raises the first five together.
    for first in 0..5 {
        assert_eq!(
            sounds(&walk(&chime(&order[first..]), -40, json!([{"step": [0, 38, 0]}])))[0],
            u16::from(order[first])
        );
    }
    // Go away needs the player outside, so it can only wait its turn.
    let frames = walk(
        &entity(
            "line",
            LINE,
            "script ok / WAIT 3 / SOUND 1, 0 / RET / script go_away / SOUND 6, 0 / RET",
        ),
        32,
        json!([hold("ok", 1), hold("up", 1)]),
    );
    assert_eq!(sounds(&frames), [1, 6]);
}

#[test]
fn char_is_a1_and_makes_the_entity_a_visible_model() {
    let frames = walk(&entity("friend", "CHAR 7", ""), 0, json!([]));
    assert_eq!(
        trace::frame(&frames[0])["models"][1],
        json!({"entity": "friend", "model": 1, "visible": true, "position": [0, 0, 0], "facing": 0, "triangle": 0, "offset": [0, 0, 0]})
    );
    let script = &frames[0].field().script;
    assert_eq!(script.instruction(script.entities()[1].slots[0]).unwrap().bytes(), [0xA1, 7]);
}

#[test]
fn the_first_example_of_char() {
    assert_eq!(
        models(&[("Ent1", "CHAR 0"), ("Ent2", "CHAR 1"), ("Ent3", "CHAR 2"), ("Ent4", "")]),
        [Some(0), Some(1), Some(2), None]
    );
}

#[test]
fn the_second_example_of_char() {
    assert_eq!(
        models(&[
            ("Ent1", "CHAR 0x60"),
            ("Ent2", "CHAR 0x12"),
            ("Ent3", ""),
            ("Ent4", "CHAR 0xFF")
        ]),
        [Some(0), Some(1), None, Some(2)]
    );
}

#[test]
fn the_model_depends_solely_on_the_entitys_place_among_those_with_a_char() {
    let skipped = "IFUB 0 == 1 else past / CHAR 0 / past:";
    assert_eq!(
        models(&[("a", skipped), ("b", "CHAR 2 / CHAR 2"), ("c", "CHAR 0")]),
        [None, Some(1), Some(2)]
    );
}
