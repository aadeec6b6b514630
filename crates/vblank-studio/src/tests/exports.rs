//! The files that the Export menu writes.

use std::fs;

use egui::Key;
use vblank_files::Files;
use vblank_project::read_setup;

use super::user::{ANIMATIONS, User, WALKER, trace_of};
use crate::origin::Origin;

#[test]
fn exports_are_pictures_of_the_kind_asked_for() {
    let mut user = User::opens("a.c", ANIMATIONS);
    assert!(fs::read(user.exports("GIF…", "a.gif")).unwrap().starts_with(b"GIF89a"));
    let apng = fs::read(user.exports("APNG…", "a.apng")).unwrap();
    assert!(apng.windows(4).any(|chunk| chunk == b"acTL"));
    let frame = Files::default().png(&user.exports("This frame…", "a.png")).unwrap();
    assert_eq!(frame.image.size(), user.loaded().area.size());
}

#[test]
fn a_recorded_run_is_saved_as_a_setup_that_plays_the_same() {
    let mut user = User::opens("walker.stage", WALKER);
    let start = user.state()["actors"].clone();
    user.presses(Key::K);
    user.window.key_down(Key::ArrowRight);
    user.window.run_steps(24);
    user.window.key_up(Key::ArrowRight);
    user.presses(Key::Escape);
    user.window.state_mut().session.set_variable("pace".to_owned(), 512);
    let (last, end) = (user.frame().0, user.state());
    user.presses(Key::Home);
    assert_eq!(user.state()["actors"], start);
    assert_ne!(end["actors"], start);

    let setup = read_setup(&Files::default(), &user.exports("Setup file…", "run.json")).unwrap();
    assert!(last >= 20 && setup.to_json().contains("right") && setup.to_json().contains("pace"));
    assert_eq!(trace_of(&user.file, None, &setup, last + 1).last(), Some(&end));
}

#[test]
fn an_export_replaces_a_file_only_on_a_click_and_never_an_input() {
    let mut user = User::opens("a.c", ANIMATIONS);
    let art = user.file.with_file_name("art.gif");
    fs::write(&art, "the user's art").unwrap();
    user.presses_ctrl(Key::E);
    user.replaces("Path", art.to_str().unwrap());
    user.presses(Key::Enter);
    assert_eq!(fs::read(&art).unwrap(), b"the user's art");
    user.clicks("Replace");
    user.waits_until(|user| user.sees("Wrote"));
    assert!(fs::read(&art).unwrap().starts_with(b"GIF89a"));

    let sheet = user.exports("This frame…", "sheet.png");
    let before = fs::read(&sheet).unwrap();
    user.session().project().unwrap().files().read(&sheet).unwrap();
    user.clicks("Export");
    user.clicks("Contact sheet…");
    user.replaces("Path", sheet.to_str().unwrap());
    user.clicks("Replace");
    user.waits_until(|user| user.sees("one of the inputs"));
    assert_eq!(fs::read(&sheet).unwrap(), before);
}

#[test]
fn a_setup_names_a_chosen_file_from_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let rom = folder.path().join("roms/game.sfc");
    vblank_files::write(&rom, b"").unwrap();
    let mut user = User::starts(Origin::Example("ff5/mend.ff5".into()), folder, rom.clone());
    user.clicks("Choose…");
    user.replaces("Path", rom.to_str().unwrap());
    user.clicks("Use it");
    let setup = fs::read(user.exports("Setup file…", "setups/a.json")).unwrap();
    let setup: serde_json::Value = serde_json::from_slice(&setup).unwrap();
    assert_eq!(setup, serde_json::json!({ "rom": "../roms/game.sfc" }));
}
