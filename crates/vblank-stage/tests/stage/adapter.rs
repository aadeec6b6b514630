//! The stage, through the interface that front ends use.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vblank_core::{MarkKind, Place, Point};
use vblank_files::{Files, Text};
use vblank_stage::SYSTEM;
use vblank_system::{Clip, Edit, Input, Length, Playback, Setup, Source};

use crate::support::{clip, example, source, trace, written};

fn open(name: &str) -> Box<dyn Source> {
    source(&Files::default(), example(name))
}

fn setup(keys: Value) -> Setup {
    Setup::from_json(&Text::new("setup.json", keys.to_string())).unwrap()
}

fn after(clip: &dyn Clip, frames: u32) -> Box<dyn Playback> {
    let mut playback = clip.start();
    (0..frames).for_each(|_| playback.tick(None).unwrap());
    playback
}

#[test]
fn an_aseprite_tag_traces_the_files_frame_numbers() {
    let opened = open("knight.aseprite").clip(Some("swing"), &Setup::default()).unwrap();
    assert_eq!(opened.length(), Length::Ends(18));
    let images =
        [1, 5, 6, 9, 10, 18, 99].map(|frames| after(&*opened, frames).trace()["image"].clone());
    assert_eq!(images, [10, 10, 11, 11, 12, 12, 12]);
}

#[test]
fn lengths_are_found_by_playing() {
    let source = written(
        "art s = \"slime.png\" { grid 24, 20 }; scene { length main }; main { spawn O; wait 50 }; object O { play looping }
         animation once { show s[0, 1] for 3 }; animation held { show s[0] for 3; show s[1]; hold }
         animation looping { show s[0] for 4; loop { show s[1, 2] for 5 } }; animation timed { loop { show s[tick / 9 % 2] for 1 } }",
    );
    let lengths: Vec<_> =
        source.entries().unwrap().value.into_iter().map(|entry| entry.length.unwrap()).collect();
    let looping = Length::Loops { intro: 4, period: 10 };
    assert_eq!(
        lengths,
        [
            Length::Ends(50),
            looping,
            Length::Ends(6),
            Length::Ends(4),
            looping,
            Length::Endless(600)
        ]
    );
}

#[test]
fn each_layer_and_script_has_a_lane_whose_commands_are_listed() {
    let opened = open("tutorial.stage").clip(None, &Setup::default()).unwrap();
    let lanes = after(&*opened, 65).lanes();
    let names: Vec<&str> = lanes.iter().map(|lane| lane.name.as_str()).collect();
    assert_eq!(
        names,
        [
            "Slime 1: splat",
            "Slime 1: on hurt",
            "Knight 2: knight.body.idle",
            "Knight 2: sword",
            "Knight 2: on tick"
        ]
    );
    let commands: Vec<_> =
        opened.scripts().into_iter().flat_map(|script| script.commands).collect();
    let sword = commands.iter().find(|command| Some(command.id) == lanes[3].running).unwrap();
    assert_eq!(
        (sword.meaning.as_str(), sword.location.as_ref().unwrap().line()),
        ("shows frame 11 of knight.sword for 4 ticks", Some(10))
    );
    assert!(
        lanes
            .iter()
            .flat_map(|lane| &lane.ran)
            .all(|ran| commands.iter().any(|command| command.id == *ran))
    );
}

#[test]
fn a_hit_is_an_event_and_its_boxes_are_marks() {
    let playback = after(&*open("tutorial.stage").clip(None, &Setup::default()).unwrap(), 65);
    assert_eq!(
        playback.events().into_iter().map(|event| event.text).collect::<Vec<_>>(),
        ["Slime 1: sound splat", "Knight 2 hits Slime 1"]
    );
    for kind in [MarkKind::AttackBox, MarkKind::HurtBox, MarkKind::MainBox] {
        assert!(playback.scene().marks.iter().any(|mark| mark.kind == kind));
    }
}

#[test]
fn a_run_played_by_hand_replays_from_its_setup() {
    let source = open("meadow.stage");
    let opened = source.clip(None, &Setup::default()).unwrap();
    assert_eq!(opened.buttons(), ["left", "right", "a", "b"]);
    let mut by_hand = opened.hands_off(Setup::default());
    let mut inputs = vec![Input::default(); 40];
    inputs[5..30].iter_mut().for_each(|input| input.buttons = vec!["left".into()]);
    inputs[20].set = [("score".into(), 77), ("Knight 1.y".into(), 50)].into();
    let mut playback = source.clip(None, &by_hand).unwrap().start();
    inputs.iter().for_each(|input| playback.tick(Some(input)).unwrap());
    let variable =
        |name: &str| playback.variables().into_iter().find(|(own, _)| own == name).unwrap().1;
    assert!(variable("Knight 1.x") < 0 && variable("Knight 1.y") == 50 && variable("score") == 77);

    by_hand.set_input(&inputs);
    let replay = source.clip(None, &setup(by_hand.to_json().parse().unwrap())).unwrap();
    assert_eq!(after(&*replay, replay.length().frames()).trace(), playback.trace());
}

#[test]
fn a_first_value_changes_an_animation_that_plays_alone() {
    let length =
        |keys| open("meadow.stage").clip(Some("walk"), &setup(keys)).unwrap().length().frames();
    assert_eq!(length(json!({})), 48);
    let source = written(
        "art s = \"slime.png\" { grid 24, 20 }; object O { var delay = 9 }; animation a { show s for delay }",
    );
    assert_eq!(
        source.clip(Some("a"), &setup(json!({ "var": ["delay=2"] }))).unwrap().length(),
        Length::Ends(10)
    );
}

#[test]
fn a_setups_input_moves_the_sticks() {
    let keys = json!({ "hold": ["left"], "input": [{ "axes": { "left_x": 40 } }, {}] });
    let source = written("player P { on tick { x = axis(left_x) } }; main { spawn P }");
    let lines = trace(&*source.clip(None, &setup(keys)).unwrap(), 2);
    assert_eq!([&lines[0]["actors"][0]["x"], &lines[1]["actors"][0]["x"]], [40, -256]);
}

#[test]
fn mistakes_in_a_setup_suggest_what_was_meant() {
    for (keys, hint) in [
        (json!({ "hodl": ["a"] }), "`hold`"),
        (json!({ "input": [{ "buttons": ["rihgt"] }] }), "`right`"),
        (json!({ "input": [{ "axes": { "left_z": 1 } }] }), "`left_x`"),
        (json!({ "var": ["scroe=1"] }), "`score`"),
        (json!({ "input": [{ "set": { "Slime 3.helth": 1 } }] }), "`health`"),
        (json!({ "var": ["score"] }), "`speed=300`"),
    ] {
        let error = open("meadow.stage").clip(None, &setup(keys)).err().unwrap().to_string();
        assert!(error.contains(hint), "{error}");
    }
}

#[test]
fn check_reports_a_script_that_does_not_load_and_the_faults_of_one_that_does() {
    let found = |script| {
        written(script)
            .check()
            .into_iter()
            .map(|found| (found.code, found.location.unwrap().line(), found.message))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        found("\nmain { spawn Nobody }"),
        [("unknown-name", Some(2), "there is no type `Nobody`".into())]
    );
    assert_eq!(
        found("object O {\non spawn { wait 7; x = 1 / y } }; main { spawn O }"),
        [("fault", Some(2), "on frame 7, O 1: this divides by zero".into())]
    );
}

#[test]
fn a_fault_is_reported_on_its_frame_and_the_run_goes_on() {
    let mut playback = clip(&*written("main { wait 1; let z = 0; let q = 1 / z }"), "main").start();
    let faults = [(); 3].map(|()| playback.tick(None).map(|()| playback.faults().len()).unwrap());
    assert_eq!(faults, [0, 1, 0]);
}

#[test]
fn a_name_from_final_fantasy_vii_suggests_the_stages() {
    let found = written("object O { on line go_1x { } }").check();
    assert_eq!(found[0].help.as_deref(), Some("the stage calls that `on line enter`"));
}

#[test]
fn a_folder_is_covered_by_the_files_that_no_script_names() {
    let scripts = [
        ("g/a.stage", "include \"foes/bat.stage\""),
        ("g/foes/bat.stage", "art bat = \"bat.ase\"; include \"../a.stage\""),
        ("g/foes/bat.ase", ""),
        ("g/loose.aseprite", ""),
        ("g/z.stage", "spwan"),
    ];
    let files = scripts.iter().fold(Files::default(), |files, (path, text)| files.with(path, text));
    let inside = scripts.map(|(path, _)| PathBuf::from(path));
    let roots = (SYSTEM.sources_in)(&files, Path::new("g"), &inside);
    assert_eq!(roots, ["g/a.stage", "g/loose.aseprite", "g/z.stage"].map(PathBuf::from));
}

#[test]
fn an_animation_ends_when_it_plays_another() {
    let jab = source(&Files::default(), crate::support::data("scripts/jab-length.stage"));
    assert_eq!(clip(&*jab, "jab").length(), Length::Ends(6));
}

#[test]
fn imported_tags_come_after_the_authors_own_entries() {
    let mut kinds: Vec<_> =
        open("tutorial.stage").entries().unwrap().value.iter().map(|entry| entry.kind).collect();
    kinds.dedup();
    assert_eq!(kinds, ["scene", "player", "object", "animation", "tag"]);
}

#[test]
fn a_drag_rewrites_the_numbers_of_a_box_or_a_hotspot() {
    let line = "art s = \"slime.png\" { grid 24, 20; origin 10, 20; hurt 4, 7, 16, 13; hotspot eye 6, 9; attack N, 0, 1, 1 }";
    let script = format!(
        "const N = 1; {line}; animation a {{ show s[0]; hold }}; object O {{ play a }}; main {{ spawn O at 50, 50 with mirrored = 1 }}"
    );
    let playback = after(&*clip(&*written(&script), "main"), 1);
    let places: Vec<_> =
        playback.handles().iter().map(|handle| (handle.at.x, handle.at.y)).collect();
    assert_eq!(places, [(56, 37), (40, 50), (54, 39)]);
    let dragged = |handle, x, y| {
        let Some(Edit::Text { location, replacement }) = playback.drag(handle, Point::new(x, y))
        else {
            panic!()
        };
        let Place::Text { columns, .. } = location.place else { panic!() };
        format!("{} to {replacement}", &script[columns.start as usize..columns.end as usize])
    };
    assert_eq!(dragged(0, 58, 36), "4, 7, 16, 13 to 2, 6, 18, 14");
    assert_eq!(dragged(1, 99, 50), "4, 7, 16, 13 to 4, 7, 1, 13");
    assert_eq!(dragged(2, 50, 30), "6, 9 to 10, 0");
}
