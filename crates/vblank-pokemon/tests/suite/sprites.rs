use serde_json::json;
use vblank_files::Files;
use vblank_system::{Clip, Length, Setup, Source};
use vblank_testkit::in_repository;

use crate::support::{self, setup_of};

fn open(path: &str) -> Box<dyn Source> {
    support::open(in_repository(path), Files::default())
}

/// An affine array of these commands.
fn affine(commands: &str) -> Box<dyn Clip> {
    let commands: Vec<String> =
        commands.split("; ").map(|command| format!("AFFINEANIMCMD_{command}")).collect();
    let files = Files::default()
        .with("/a.c", format!("const union AffineAnimCmd sA[] = {{\n{} }};", commands.join(",\n")));
    support::open("/a.c", files).clip(None, &Setup::default()).unwrap()
}

#[test]
fn the_example_is_clean_and_has_all_its_art() {
    let project = open("examples/gba/sprites.c");
    assert_eq!(project.check(), []);
    let entries = project.entries().unwrap().value;
    assert_eq!(entries.len(), 9);
    for entry in entries {
        assert_eq!(project.clip(Some(&entry.name), &Setup::default()).unwrap().notes(), []);
    }
}

#[test]
fn a_length_says_how_it_goes_on() {
    assert_eq!(affine("FRAME(16, 16, 0, 0); FRAME(16, 16, 0, 15); END").length(), Length::Ends(16));
    assert_eq!(affine("FRAME(0, 0, 1, 255); LOOP(255); END").length(), Length::Ends(255 * 256));
    assert_eq!(
        affine("FRAME(256, 256, 0, 0); FRAME(0, 0, 8, 1); JUMP(1)").length(),
        Length::Loops { intro: 1, period: 32 }
    );
    assert_eq!(
        affine("FRAME(256, 256, 0, 0); JUMP(0)").length(),
        Length::Loops { intro: 0, period: 1 }
    );
    assert_eq!(affine("FRAME(1, 1, 0, 1); JUMP(0)").length(), Length::Endless(120));
}

#[test]
fn an_uneven_pulse_shows_where_it_ends() {
    let tables = affine("FRAME(8, 8, 0, 6); FRAME(-8, -8, 0, 5); END").tables();
    let last = tables.last().and_then(|table| table.rows.last()).unwrap();
    assert_eq!(last, &["The final scale is 264 (1.031) and the angle 0 (0 degrees)."]);
}

#[test]
fn lanes_tell_when_each_command_begins() {
    let clip = affine("FRAME(0, 0, 1, 2); LOOP(1); FRAME(0, 0, 1, 2); END");
    let (commands, mut playback) = (clip.scripts().remove(0).commands, clip.start());
    let begun = (0..8).map(|_| {
        playback.tick(None).unwrap();
        let ran = playback.lanes().remove(0).ran.into_iter();
        ran.map(|id| commands.iter().position(|command| command.id == id).unwrap().to_string())
            .collect::<String>()
    });
    assert_eq!(begun.collect::<Vec<_>>(), ["0", "", "10", "", "12", "", "3", ""]);
}

#[test]
fn a_freeze_is_a_fault_at_its_command() {
    let mut playback = affine("FRAME(0, 0, 0, 1); LOOP(0); LOOP(0); LOOP(1); END").start();
    let fault = (0..2).find_map(|_| playback.tick(None).err()).unwrap();
    assert_eq!(
        fault.to_string(),
        "/a.c:5: on frame 1, the LOOP at command 3 repeats without end, which freezes the game"
    );
}

#[test]
fn the_task_player_is_chosen_x() {
    let project = open("crates/vblank-gba/tests/formats/v1");
    let player =
        |setup: &Setup| project.clip(Some("gSquash"), setup).unwrap().controls().remove(0).value;
    assert_eq!(player(&Setup::default()), "task");
    assert_eq!(player(&setup_of(json!({}))), "task");
    assert_eq!(player(&setup_of(json!({"player": "sprite"}))), "sprite");
}

#[test]
fn a_setup_of_the_first_release_plays() {
    let folder = in_repository("crates/vblank-gba/tests/formats/v1");
    let mut setup =
        Setup::from_json(&Files::default().text(&folder.join("setup.json")).unwrap()).unwrap();
    for key in ["image", "palette"] {
        let path = folder.join(setup.get(key).unwrap().as_str().unwrap());
        setup.set(key, path.to_str());
    }
    let source =
        support::open_with(&folder, Files::default(), &setup.filtered(|key| key == "define"));
    let clip = source.clip(Some("gSpark"), &setup.filtered(|key| key != "define")).unwrap();
    assert_eq!((clip.length(), clip.notes()), (Length::Ends(14), vec![]));
}

#[test]
fn a_bad_setup_names_its_cause() {
    let project = open("examples/gba/sprites.c");
    for (setup, cause) in [
        (json!({"anim": 1}), "there is no frame animation 1: the table has 1 entry"),
        (
            json!({"events": [{"frame": 900, "start_affine_anim": 3}]}),
            "there is no affine animation 3",
        ),
        (json!({"amin": 0}), "did you mean `anim`?"),
        (json!({"events": [{"frame": 1, "seek_anin": 0}]}), "did you mean `seek_anim`?"),
        (json!({"events": [{"h_flip": true}]}), "an event is a frame and one call"),
        (json!({"player": "task"}), "the task player takes one affine array"),
        (json!({"sprite_size": "24x24"}), "the sizes are 8x8"),
        (json!({"image": "absent.png"}), "absent.png"),
    ] {
        let error =
            project.clip(Some("gCoinTemplate"), &setup_of(&setup)).err().unwrap().to_string();
        assert!(error.contains(cause), "{setup}: {error}");
    }
}

#[test]
fn a_misspelt_symbol_gets_the_nearest() {
    let error = open("crates/vblank-gba/tests/formats/v1")
        .clip(Some("gSprak"), &Setup::default())
        .err()
        .unwrap();
    assert!(error.to_string().contains("did you mean `gSpark`?"), "{error}");
}
