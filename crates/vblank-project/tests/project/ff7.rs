//! Final Fantasy VII sources, through the interface that front ends see.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vblank_core::{Place, Point};
use vblank_ff7::format::{FieldFile, lgp, read_field};
use vblank_files::Files;
use vblank_project::Project;
use vblank_system::{Edit, Input, Setup};

const HALL: &str = include_str!("../../../../examples/ff7/hall.ff7");
const CAST: &str = include_str!("../../../../examples/ff7/cast.ff7");
const FIELD: &[u8] = include_bytes!("../../../vblank-ff7/tests/data/conformance/fields/seed_02");
const OTHER: &[u8] = include_bytes!("../../../vblank-ff7/tests/data/conformance/fields/seed_00");

fn open(files: &Files, path: &str) -> Project {
    Project::open(Path::new(path), files.clone(), &Setup::default()).unwrap()
}

fn one(path: &str, content: impl AsRef<[u8]>) -> Project {
    open(&Files::default().with(path, content), path)
}

fn setup(keys: Value) -> Setup {
    let mut setup = Setup::default();
    keys.as_object().unwrap().iter().for_each(|(key, value)| setup.set(key, value.clone()));
    setup
}

fn table(project: &Project, title: &str, keys: Value) -> Vec<Vec<String>> {
    let tables = project.clip(None, &setup(keys)).unwrap().tables();
    tables.into_iter().find(|table| table.title.starts_with(title)).unwrap().rows
}

fn archive() -> Vec<u8> {
    let maplist = [b"\x01\0wiped".as_slice(), &[0; 27]].concat();
    let entries = [
        ("door", FIELD),
        ("cut", &FIELD[..300]),
        ("maplist", &maplist),
        ("wiped", b"...."),
        ("help.tut", b"x"),
        ("room", OTHER),
    ];
    lgp::write(&entries).unwrap()
}

fn entry(archive: &[u8], name: &str) -> Vec<u8> {
    let entries = lgp::entries(archive).unwrap();
    entries.iter().find(|entry| entry.name == name).unwrap().data(archive).unwrap().to_vec()
}

fn assemble(files: &Files, texts: &[&str], keys: Value) -> Result<(Vec<u8>, String), String> {
    let texts: Vec<PathBuf> = texts.iter().map(PathBuf::from).collect();
    let built = open(files, "flevel.lgp").assemble(&texts, Path::new("new.lgp"), &setup(keys));
    let built = built.map_err(|error| error.to_string())?;
    Ok((built.value, built.notes.iter().map(ToString::to_string).collect()))
}

#[test]
fn the_hall_is_sound_and_runs_all_six_slots() {
    let hall = one("hall.ff7", HALL);
    assert_eq!(hall.check(), []);
    let log = table(&hall, "The walk", json!({}));
    for slot in 1..=6 {
        let ran = |row: &Vec<String>| {
            row[2].contains(&format!("(slot {slot}) was raised")) && row[2].ends_with("and ran")
        };
        assert!(log.iter().any(ran), "slot {slot}");
    }
}

#[test]
fn every_character_of_the_cast_gets_the_model_of_its_own_name() {
    for rules in ["game", "documented"] {
        let rows = table(&one("cast.ff7", CAST), "Entities", json!({"rules": rules}));
        let models: Vec<&str> = rows.iter().map(|row| row[2].as_str()).collect();
        assert_eq!(models, ["0 knight", "1 archer", "2 mage", "-", "3 cat", "4 dog", "-", "5 owl"]);
    }
}

#[test]
fn an_archive_skips_what_is_no_field_and_names_what_is_damaged() {
    let project = one("FLEVEL.LGP", archive());
    let entries = project.entries().unwrap();
    let listed: Vec<_> =
        entries.value.iter().map(|entry| (entry.name.as_str(), entry.length.is_some())).collect();
    assert_eq!(listed, [("cut", false), ("door", true), ("room", true), ("wiped", false)]);
    assert!(entries.notes[0].message.starts_with("`cut` is damaged: LZS data: it is cut short"));
    assert!(project.check().iter().any(|finding| finding.code == "damaged-field"));
    let texts = project.disassemble(None, Path::new(""), &Setup::default()).unwrap();
    assert_eq!((texts.value.len(), texts.omitted.len()), (2, 2));
}

#[test]
fn unedited_texts_give_back_the_very_archive() {
    let mut files = Files::default().with("flevel.lgp", archive());
    for text in open(&files, "flevel.lgp")
        .disassemble(None, Path::new(""), &Setup::default())
        .unwrap()
        .value
    {
        files = files.with(Path::new("texts").join(text.path), text.content);
    }
    assert_eq!(assemble(&files, &["texts"], json!({})), Ok((archive(), String::new())));
}

#[test]
fn a_text_replaces_only_the_script_unless_its_room_is_asked_for() {
    let text: String = HALL
        .lines()
        .filter(|line| !line.starts_with("model"))
        .flat_map(|line| [line, "\n"])
        .collect();
    let files = Files::default().with("flevel.lgp", archive()).with("hall.ff7", text);
    assert!(assemble(&files, &["hall.ff7"], json!({})).unwrap_err().contains("--into NAME"));

    let (changed, notes) = assemble(&files, &["hall.ff7"], json!({"into": "door"})).unwrap();
    assert!(notes.contains("keeps its own walkmesh, gateways"));
    assert_eq!(entry(&changed, "room"), OTHER);
    let mut restored = FieldFile::read(&entry(&changed, "door")).unwrap();
    restored.set_script(&read_field(FIELD).unwrap().script);
    assert!(restored.unpacked() == FieldFile::read(FIELD).unwrap().unpacked());

    let (changed, _) =
        assemble(&files, &["hall.ff7"], json!({"into": "room", "room": true})).unwrap();
    let log = |project: Project| table(&project, "The walk", json!({}));
    assert_eq!(log(one("room", entry(&changed, "room"))), log(one("hall.ff7", HALL)));
}

#[test]
fn two_texts_for_one_field_are_refused() {
    let files = Files::default()
        .with("flevel.lgp", archive())
        .with("a/door.ff7", HALL)
        .with("b/door.ff7", CAST);
    assert!(
        assemble(&files, &["a", "b"], json!({})).unwrap_err().contains("would both replace `door`")
    );
}

#[test]
fn keys_that_were_recorded_replay_alike() {
    let hall = one("hall.ff7", HALL);
    let walk = setup(json!({"cross": "chime"}));
    let mut recorded = hall.clip(None, &walk).unwrap().hands_off(walk);
    let input = Input {
        buttons: vec!["left".into(), "cancel".into()],
        set: [("var[5][0]".into(), 9)].into(),
    };
    let mut live = hall.clip(None, &recorded).unwrap().start();
    recorded.set_input(&vec![input.clone(); 12]);
    let mut replay = hall.clip(None, &recorded).unwrap().start();
    let mut triggers = 0;
    for _ in 0..12 {
        live.tick(Some(&input)).unwrap();
        replay.tick(None).unwrap();
        assert_eq!((live.trace(), live.scene()), (replay.trace(), replay.scene()));
        triggers += live.events().iter().filter(|event| event.kind == "trigger").count();
    }
    assert!(
        triggers > 0
            && live.variables().iter().any(|(name, value)| name == "var[5][0]" && *value >= 9)
    );
}

#[test]
fn dragging_a_line_end_edits_its_text_or_else_the_setup() {
    let drag = |project: &Project, setup: &Setup| {
        let mut playback = project.clip(None, setup).unwrap().start();
        playback.tick(None).unwrap();
        let at = playback.handles()[1].at;
        (at, playback.drag(1, at + Point::new(20, 10)).unwrap())
    };
    let (at, Edit::Text { location, replacement }) =
        drag(&one("hall.ff7", HALL), &Setup::default())
    else {
        panic!()
    };
    let Place::Text { line, columns } = location.place else { panic!() };
    let old =
        &HALL.lines().nth(line as usize - 1).unwrap()[columns.start as usize..columns.end as usize];
    assert_eq!(
        drag(&one("hall.ff7", HALL.replace(old, &replacement)), &Setup::default()).0,
        at + Point::new(20, 10)
    );

    let compiled = one("door", FIELD);
    let (at, Edit::Setup { key, value }) = drag(&compiled, &Setup::default()) else { panic!() };
    assert_eq!(drag(&compiled, &setup(json!({key: value}))).0, at + Point::new(20, 10));
}

#[test]
fn a_waiting_command_begins_once() {
    let clip = one("hall.ff7", HALL).clip(None, &Setup::default()).unwrap();
    let commands = clip.scripts().into_iter().flat_map(|script| script.commands);
    let walk = commands.into_iter().find(|command| command.text.starts_with("MOVE")).unwrap().id;
    let (mut playback, mut began, mut running) = (clip.start(), 0, 0);
    for _ in 0..clip.length().frames() {
        playback.tick(None).unwrap();
        let keeper = playback.lanes().pop().unwrap();
        began += usize::from(keeper.ran.contains(&walk));
        running += usize::from(keeper.running == Some(walk));
    }
    assert_eq!((began, running), (1, 23));
}

#[test]
fn a_line_lights_up_when_it_fires() {
    let clip = one("hall.ff7", HALL).clip(None, &setup(json!({"cross": "stairs"}))).unwrap();
    let mut playback = clip.start();
    let is_lit = |playback: &dyn vblank_system::Playback| {
        let Point { x, y } = playback.handles()[4].at;
        let picture = vblank_render::draw(&playback.scene());
        let color =
            picture.pixels()[(y - 10) as usize * picture.size().width as usize + x as usize];
        color.r > color.b
    };
    playback.tick(None).unwrap();
    assert!(!is_lit(&*playback));
    while !playback.events().iter().any(|event| event.kind == "trigger") {
        playback.tick(None).unwrap();
    }
    assert!(is_lit(&*playback));
}
