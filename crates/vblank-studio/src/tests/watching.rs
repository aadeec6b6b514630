//! Following what other programs save.

use std::fs::{self, File};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

use egui::Key;
use notify::NullWatcher;
use vblank_files::Files;

use super::user::{ANIMATIONS, User, longer_blink};
use crate::watch::{WatchRequest, Watcher};

/// Writes in place, and leaves the size and time as they were.
fn replace_in_secret(file: &Path, from: &str, to: &str) {
    let time = file.metadata().unwrap().modified().unwrap();
    fs::write(file, fs::read_to_string(file).unwrap().replace(from, to)).unwrap();
    File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

/// Watches `read` as on a drive that sends no events.
fn watch_without_events(source: &Path, read: &[&Path]) -> (Watcher, Receiver<()>) {
    let (sender, changes) = channel();
    let watcher = Watcher::new::<NullWatcher>(move || _ = sender.send(()));
    let files = Files::default();
    read.iter().for_each(|file| _ = files.read(file));
    // The report of a file that is newer than its reading shows that the watches have been set.
    let read_since = SystemTime::UNIX_EPOCH;
    watcher.watch(WatchRequest { source: source.into(), files, at_hand: Vec::new(), read_since });
    await_change(&changes);
    (watcher, changes)
}

/// Also takes the reports that follow it closely. The deadline only keeps a broken test from hanging.
fn await_change(changes: &Receiver<()>) {
    changes.recv_timeout(Duration::from_secs(60)).unwrap();
    while changes.recv_timeout(Duration::from_millis(300)).is_ok() {}
}

#[test]
fn a_save_in_another_editor_reloads_and_keeps_the_playhead() {
    let mut user = User::opens("a.c", ANIMATIONS);
    (0..3).for_each(|_| user.presses(Key::ArrowRight));
    let (_, before) = user.frame();
    vblank_files::write(&user.file, longer_blink().as_bytes()).unwrap();
    user.waits_until(|user| user.frame().1 != before);
    assert_eq!(user.frame(), (3, before + 10));
    assert_eq!(user.text(), longer_blink());
}

#[test]
fn saves_show_after_the_folder_was_deleted_and_put_back() {
    let mut user = User::opens("game/a.c", ANIMATIONS);
    let (folder, before) = (user.file.with_file_name(""), user.frame().1);
    fs::remove_dir_all(&folder).unwrap();
    user.waits_until(|user| !user.session().errors.is_empty());
    fs::create_dir(&folder).unwrap();
    fs::write(&user.file, ANIMATIONS).unwrap();
    user.waits_until(|user| user.session().errors.is_empty());
    fs::write(&user.file, longer_blink()).unwrap();
    user.waits_until(|user| user.frame().1 == before + 10);
}

#[test]
fn saves_show_after_a_folder_above_was_swapped_and_f5_was_pressed() {
    let mut user = User::opens("top/game/a.c", ANIMATIONS);
    let (top, before) = (user.folder.path().join("top"), user.frame().1);
    fs::rename(&top, top.with_file_name("old")).unwrap();
    vblank_files::write(&user.file, longer_blink().as_bytes()).unwrap();
    user.presses(Key::F5);
    assert_eq!(user.frame().1, before + 10);
    fs::write(&user.file, ANIMATIONS).unwrap();
    user.waits_until(|user| user.frame().1 == before);
}

#[test]
fn a_file_with_the_same_size_and_time_is_read_again() {
    let mut user = User::opens("a.c", ANIMATIONS);
    let before = user.frame().1;
    replace_in_secret(&user.file, "(1, 6)", "(1, 9)");
    user.waits_until(|user| user.frame().1 == before + 3);
}

#[test]
fn polling_notices_changes_on_a_drive_that_sends_no_events() {
    let folder = tempfile::tempdir().unwrap();
    let [script, art] = ["a.stage", "art/a.png"].map(|name| folder.path().join(name));
    fs::write(&script, "wait 1").unwrap();
    let (_watcher, changes) = watch_without_events(&script, &[&script, &art]);
    replace_in_secret(&script, "1", "2");
    await_change(&changes);
    vblank_files::write(&art, b"a picture that was missing").unwrap();
    await_change(&changes);
}

#[test]
fn polling_covers_a_source_with_more_files_than_are_at_hand() {
    let folder = tempfile::tempdir().unwrap();
    let files: Vec<_> = (0..300).map(|number| folder.path().join(format!("{number}.c"))).collect();
    files.iter().for_each(|file| fs::write(file, "").unwrap());
    let read: Vec<&Path> = files.iter().map(AsRef::as_ref).collect();
    let (watcher, changes) = watch_without_events(folder.path(), &read);
    fs::write(&files[299], "changed").unwrap();
    watcher.poll_now();
    await_change(&changes);
}
