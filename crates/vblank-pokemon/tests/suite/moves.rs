//! Whole moves, on the example battle.

use std::path::PathBuf;

use serde_json::{Value, json};
use vblank_core::Diagnostic;
use vblank_files::Files;
use vblank_pokemon::SYSTEM;
use vblank_system::{Clip, Length, OpenRequest, Playback, Setup, Source};
use vblank_testkit::in_repository;

use crate::support::{open, open_with, setup_of};

const SCRIPT: &str = "data/battle_anim_scripts.s";
const SPRITES: &str = "src/battle_anim_sprites.c";

fn root() -> PathBuf {
    vblank_files::normalize(&in_repository("examples/battle"))
}

/// The example's files, with the first `old` in one of them replaced.
fn edited(file: &str, old: &str, new: &str) -> Files {
    let text = std::fs::read_to_string(root().join(file)).unwrap();
    assert!(text.contains(old), "{file} lacks {old}");
    Files::default().with(root().join(file), text.replacen(old, new, 1))
}

fn example() -> Box<dyn Source> {
    open(root(), Files::default())
}

fn clip(source: &dyn Source, name: &str, setup: Value) -> Box<dyn Clip> {
    source.clip(Some(name), &setup_of(setup)).unwrap()
}

fn at_frame(clip: &dyn Clip, frame: u32) -> Box<dyn Playback> {
    let mut playback = clip.start();
    (0..=frame).for_each(|_| playback.tick(None).unwrap());
    playback
}

/// What `render` and `trace` meet, which play a clip for its length.
fn fault_of(source: &dyn Source, name: &str) -> Option<Diagnostic> {
    let clip = clip(source, name, json!({}));
    let mut playback = clip.start();
    (0..clip.length().frames()).find_map(|_| playback.tick(None).err())
}

/// The text of the line that a location in the example names.
fn line(files: &Files, location: &vblank_core::Location) -> String {
    files.text(&location.file).unwrap().line(location.line().unwrap()).unwrap().trim().to_owned()
}

#[test]
fn moves_are_listed_first_and_each_plays_to_its_end() {
    let source = example();
    let entries = source.entries().unwrap().value;
    assert_eq!((entries[0].name.as_str(), entries[0].kind), ("MOVE_CINDER_VOLLEY", "move"));
    assert_eq!(
        entries.iter().map(|it| it.name.clone()).collect::<Vec<_>>(),
        source.names().unwrap().value
    );
    assert_eq!(entries.iter().filter(|it| it.kind == "status").count(), 1);
    for entry in entries {
        assert_eq!(fault_of(&*source, &entry.name), None, "{}", entry.name);
    }
    assert_eq!(source.check(), []);
}

#[test]
fn a_move_is_found_by_its_short_name_and_by_its_label() {
    let source = example();
    for (typed, name) in [
        ("sky bolt", "MOVE_SKY_BOLT"),
        ("cinder", "MOVE_CINDER_VOLLEY"),
        ("Move_BASK", "Move_BASK"),
    ] {
        assert_eq!(clip(&*source, typed, json!({})).name(), name);
    }
    let picture = |name| at_frame(&*clip(&*source, name, json!({"target": 1})), 20).trace();
    assert_eq!(picture("Move_HEADLONG"), picture("headlong"));
}

#[test]
fn turns_play_in_a_row_unless_one_is_chosen() {
    let source = example();
    let frames = |setup| clip(&*source, "starfall", setup).length().frames();
    assert_eq!(frames(json!({})), frames(json!({"turn": 0})) + frames(json!({"turn": 1})));
}

#[test]
fn each_key_changes_the_picture() {
    let source = example();
    let picture =
        |setup| at_frame(&*clip(&*source, "headlong", setup), 20).trace()["picture"].clone();
    let usual = picture(json!({}));
    for setup in [
        json!({"attacker": 1}),
        json!({"party": ["mossback"]}),
        json!({"terrain": "SHORE"}),
        json!({"hide": ["sprites"]}),
    ] {
        assert_ne!(picture(setup.clone()), usual, "{setup}");
    }
}

#[test]
fn a_bad_setup_names_its_cause() {
    let source = example();
    for (setup, cause) in [
        (json!({"party": ["PUDLET"]}), "did you mean `PUDDLET`?"),
        (json!({"terrain": "X"}), "the choices are `MEADOW`, `SHORE`, `NIGHT`"),
        (json!({"target": 3}), "this battle has battlers 0 to 1"),
        (json!({"hide": ["bg4"]}), "`hide` cannot be `bg4`"),
        (json!({"anim": 1}), "unknown setup key `anim`"),
    ] {
        let error = source.clip(Some("bask"), &setup_of(&setup)).err().unwrap().to_string();
        assert!(error.contains(cause), "{setup}: {error}");
    }
}

#[test]
fn a_sprite_leads_to_its_command_its_callback_and_its_fields() {
    let clip = clip(&*example(), "cinder_volley", json!({}));
    let (commands, playback) = (clip.scripts().remove(0).commands, at_frame(&*clip, 24));
    let lanes = playback.lanes();
    // A cinder is made by its fireball's callback, and so belongs to the same command.
    for name in ["gFireballTemplate", "gCinderTemplate 2"] {
        let lane = lanes.iter().find(|lane| lane.name == name).unwrap();
        let command = commands.iter().find(|command| Some(command.id) == lane.running).unwrap();
        assert_eq!(command.text, "createsprite gFireballTemplate, ANIM_ATTACKER, -12, 6, 22, 24");
        assert_eq!(command.meaning, "make a sprite from gFireballTemplate");
    }
    let link = playback.code_links("gFireballTemplate").remove(0);
    assert_eq!(
        line(&Files::default(), &link.location),
        "static void AnimFireball(struct Sprite *sprite)"
    );
    let fields = playback.fields("gFireballTemplate");
    assert!(
        fields.iter().any(|(name, value)| name == "args" && value.starts_with("-12, 6, 22, 24")),
        "{fields:?}"
    );
    assert!(playback.lane_boxes().iter().any(|(lane, _)| lane == "gFireballTemplate"));
    let sounds = clip.tables().into_iter().find(|table| table.title == "Sounds").unwrap();
    assert_eq!(
        sounds.rows.iter().map(|row| &row[1]).collect::<Vec<_>>(),
        ["SE_WHOOSH", "SE_CRACKLE"]
    );
}

#[test]
fn a_sprite_tells_the_lines_that_it_ran_and_its_own_names_for_its_fields() {
    let head = "static void AnimFireball(struct Sprite *sprite)\n{";
    let new = format!("#define sSpeed args[2]\n{head}\nif (sprite->sSpeed < 0)\nreturn;\n");
    let files = edited(SPRITES, head, &new);
    let mut playback = clip(&*open(root(), files.clone()), "cinder_volley", json!({})).start();
    playback.record_lines();
    (0..=24).for_each(|_| playback.tick(None).unwrap());
    let lines = |lane| Vec::from_iter(playback.lines_run(lane).iter().map(|it| line(&files, it)));
    let (own, test) = (lines(Some("gFireballTemplate")), "if (sprite->sSpeed < 0)".to_owned());
    assert!(own.contains(&test) && !own.contains(&"return;".to_owned()), "{own:?}");
    assert!(lines(None).contains(&test) && !lines(Some("gCinderTemplate 2")).contains(&test));
    let running = line(&files, &playback.code_links("gFireballTemplate")[0].location);
    assert!(own.contains(&running) && running != test, "{running}");
    assert_eq!(playback.fields("gFireballTemplate")[1], ("sSpeed".to_owned(), "22".to_owned()));
}

#[test]
fn a_fork_goes_on_as_its_original_does() {
    let mut original = at_frame(&*clip(&*example(), "riptide", json!({})), 30);
    let mut fork = original.fork();
    (0..10).for_each(|_| original.tick(None).unwrap());
    (0..10).for_each(|_| fork.tick(None).unwrap());
    assert_eq!(fork.trace(), original.trace());
}

#[test]
fn a_reload_shows_a_save_of_the_script_the_code_a_header_or_a_picture() {
    let first = example();
    let picture =
        |source: &dyn Source| at_frame(&*clip(source, "cinder_volley", json!({})), 24).trace();
    let (before, effects) = (picture(&*first), root().join("graphics/effects"));
    for files in [
        edited(SCRIPT, "-12, 6, 22, 24", "-12, 6, 50, 24"),
        edited(SPRITES, "startY = -4", "startY = -24"),
        edited(
            "include/constants/battle.h",
            "MEADOW 0",
            "MEADOW 0\n#define gFireballTemplate gBurstTemplate\n//",
        ),
        Files::default()
            .with(effects.join("flame.png"), std::fs::read(effects.join("burst.png")).unwrap()),
    ] {
        let request = OpenRequest {
            path: &root(),
            files: &files,
            setup: &Setup::default(),
            previous: Some(&*first),
        };
        let after = picture(&*(SYSTEM.open)(&request).unwrap());
        assert_ne!(after, before);
        assert_eq!(after, picture(&*open(root(), files)));
    }
}

#[test]
fn a_mistake_names_its_line_and_spoils_only_the_moves_that_reach_it() {
    for (file, old, new, cause) in [
        (SCRIPT, "shake ANIM_TARGET, distance=4, frames=34", "shak ANIM_TARGET", "shak"),
        (
            SCRIPT,
            "createsprite gBurstTemplate, ANIM_TARGET, -14, -10",
            "createsprite gBrust, ANIM_TARGET",
            "`gBrust` is not defined",
        ),
        (
            SPRITES,
            "Spawn(sprite, &gCinderTemplate, 4);",
            "Spawn(sprite, &gCinderTemplate, spred);",
            "spred",
        ),
    ] {
        let files = edited(file, old, new);
        let source = open(root(), files.clone());
        let fault = fault_of(&*source, "cinder_volley").unwrap();
        assert!(fault.message.contains(cause), "{fault}");
        assert_eq!(line(&files, fault.location.as_ref().unwrap()), new);
        assert_eq!(fault_of(&*source, "headlong"), None);
    }
}

#[test]
fn a_crash_has_the_scripts_line_and_a_backtrace() {
    for new in [
        "for (;;);",
        "*(int *)0x0F000000 = 1;",
        "((void (*)(void))8)();",
        "AnimFireball(sprite);",
        "for (;;) DestroySprite(&gSprites[CreateSpriteAt(&gCinderTemplate, 0, 0)]);",
    ] {
        let files = edited(SPRITES, "Spawn(sprite, &gCinderTemplate, 4);", new);
        let fault = fault_of(&*open(root(), files.clone()), "cinder_volley").unwrap();
        assert!(
            line(&files, fault.location.as_ref().unwrap())
                .starts_with("createsprite gFireballTemplate"),
            "{fault}"
        );
        assert!(
            fault.notes.iter().any(|note| note.message.ends_with("`AnimFireball`")),
            "{fault:?}"
        );
    }
}

#[test]
fn a_write_through_a_null_pointer_is_reported_once_and_the_move_goes_on() {
    let source = open(root(), edited(SPRITES, "s32 nearness", "*(int *)32 = 1; s32 nearness"));
    let (mut playback, mut faults) = (clip(&*source, "leaf_whirl", json!({})).start(), Vec::new());
    while !playback.has_ended() {
        playback.tick(None).unwrap();
        faults.extend(playback.faults());
    }
    assert!(
        matches!(&faults[..], [only] if only.message.ends_with("through a null pointer")),
        "{faults:?}"
    );
}

#[test]
fn a_script_that_never_ends_is_a_fault_that_names_what_it_waits_for() {
    let source = open(
        root(),
        edited(SPRITES, "Hump(LIFE_SIZE, sprite->age, sprite->args[2]));", "0); return;"),
    );
    let fault = fault_of(&*source, "headlong").unwrap();
    assert_eq!(fault.message, "the script has not ended after 1800 frames");
    assert!(fault.notes[0].message.contains("`gImpactTemplate`"), "{fault:?}");
    assert!(matches!(
        clip(&*source, "headlong", json!({})).known_length(),
        Length::Unknown(1801..)
    ));
}

#[test]
fn a_scene_that_does_not_fit_names_what_is_missing() {
    let files = edited("vblank-scene.c", "void Scene_Pass(", "void Scene_Step(");
    assert!(
        fault_of(&*open(root(), files.clone()), "bask").unwrap().message.contains("`Scene_Pass`")
    );

    let own = root().join("own.c");
    let files = files.with(&own, std::fs::read(root().join("vblank-scene.c")).unwrap());
    assert_eq!(
        fault_of(&*open_with(root(), files, &setup_of(json!({"scene_file": own}))), "bask"),
        None
    );
}

#[test]
fn a_label_and_a_static_function_have_their_definitions() {
    let source = example();
    let defined = |name| line(&Files::default(), &source.definition(name).unwrap());
    assert_eq!(defined("ThrowSparks"), "ThrowSparks:");
    assert_eq!(defined("AnimPop"), "static void AnimPop(struct Sprite *sprite)");
    for constant in ["SE_WHOOSH", "MOVE_BASK", "ANIM_TARGET"] {
        assert!(defined(constant).starts_with(&format!("#define {constant} ")), "{constant}");
    }
}
