//! Sources, opened as the front ends open them.

use std::path::Path;

use serde_json::{Value, json};
use vblank_files::Files;
use vblank_system::{Clip, OpenRequest, Playback, Setup, Source};

use super::data::fixture;
use super::rooms::{FLOOR, entity, hero};
use crate::SYSTEM;
use crate::format::lgp;

pub(crate) fn setup(keys: Value) -> Setup {
    let mut setup = Setup::default();
    keys.as_object().unwrap().iter().for_each(|(key, value)| setup.set(key, value.clone()));
    setup
}

pub(crate) fn open_with(files: &Files, path: impl AsRef<Path>, keys: Value) -> Box<dyn Source> {
    (SYSTEM.open)(&OpenRequest { path: path.as_ref(), files, setup: &setup(keys), previous: None })
        .unwrap()
}

pub(crate) fn open(files: &Files, path: impl AsRef<Path>) -> Box<dyn Source> {
    open_with(files, path, json!({}))
}

/// A run that stands at `frame`.
pub(crate) fn at_frame(clip: &dyn Clip, frame: u32) -> Box<dyn Playback> {
    let mut playback = clip.start();
    (0..=frame).for_each(|_| playback.tick(None).unwrap());
    playback
}

pub(crate) fn traces(clip: &dyn Clip, frames: u32) -> Vec<Value> {
    let mut playback = clip.start();
    let next = |_| {
        playback.tick(None).unwrap();
        playback.trace()
    };
    (0..frames).map(next).collect()
}

/// Every cell of what `show` tells, a row to a line.
pub(crate) fn shown(clip: &dyn Clip) -> String {
    let rows = clip.tables().into_iter().flat_map(|table| table.rows);
    rows.map(|row| row.join(" | ") + "\n").collect()
}

#[test]
fn a_folder_covers_its_sub_folders_and_the_archives_that_hold_fields() {
    let files = Files::default()
        .with("mod/yard.ff7", hero())
        .with("mod/town/broken.ff7", "entity")
        .with("mod/char.lgp", lgp::write(&[("aaaa.hrc", b"bones")]).unwrap())
        .with("mod/data/flevel.lgp", lgp::write(&[("door", &fixture("seed_02"))]).unwrap());
    let inside = files.walk(Path::new("mod")).unwrap();
    let sources = (SYSTEM.sources_in)(&files, Path::new("mod"), &inside);
    assert_eq!(sources, [Path::new("mod"), Path::new("mod/data/flevel.lgp")]);
    let folder = open(&files, "mod");
    assert_eq!(folder.names().unwrap().value, ["town/broken", "yard"]);
    assert!(folder.check().iter().any(|finding| finding.code == "bad-field-text"));
}

#[test]
fn an_archive_of_zeros_is_damaged() {
    let (files, setup) = (Files::default().with("blank.lgp", [0; 9000]), Setup::default());
    let request =
        OpenRequest { path: Path::new("blank.lgp"), files: &files, setup: &setup, previous: None };
    assert_eq!((SYSTEM.open)(&request).err().unwrap().diagnostics()[0].code, "damaged-field");
}

#[test]
fn only_what_asm_could_have_written_counts_as_its_output() {
    let (field, other) = (fixture("seed_02"), fixture("seed_00"));
    let base = lgp::write(&[("door", &field), ("note.txt", b"old")]).unwrap();
    let files = Files::default().with("flevel.lgp", &base).with("door.ff7", hero());
    let source = open(&files, "flevel.lgp");
    for name in ["new.lgp", "door", "door.chunk.1"].map(Path::new) {
        let written = source.assemble(&["door.ff7".into()], name, &Setup::default()).unwrap().value;
        assert!(source.could_have_assembled(&[], name, &written), "{name:?}");
        assert!(!source.could_have_assembled(&[], name, b"a letter from a friend"), "{name:?}");
    }
    for (index, data) in [(0, &other[..]), (1, b"new")] {
        let foreign = lgp::replace(&base, &[(index, data)]).unwrap();
        assert!(!source.could_have_assembled(&[], Path::new("new.lgp"), &foreign));
    }
}

#[test]
fn a_list_finds_the_fields_that_read_or_write_a_variable() {
    let room = |statement| entity("clerk", statement, "") + FLOOR;
    let files = Files::default()
        .with("mod/reads.ff7", room("IFSW var[2][0] > 5 else past / past:"))
        .with("mod/writes.ff7", room("SETBYTE var[1][1], 7"))
        .with("mod/other.ff7", room("SETBYTE var[1][2], var[3][0]"));
    let entries = open_with(&files, "mod", json!({"uses": "var[2][0]"})).entries().unwrap().value;
    let found: Vec<_> =
        entries.iter().map(|entry| (entry.name.as_str(), entry.detail.as_str())).collect();
    assert_eq!(found, [("reads", "read by clerk"), ("writes", "written by clerk")]);
}
