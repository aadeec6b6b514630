//! Typing in the source, and saving it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{DroppedFile, Event, Key, vec2};
use egui_kittest::kittest::Queryable;

use super::user::{ANIMATIONS, User, WALKER, longer_blink};
use crate::origin::Origin;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn an_error_leaves_the_last_good_picture_until_it_is_mended() {
    let mut user = User::opens("a.c", ANIMATIONS);
    let (frames, state) = (user.frame().1, user.state());
    user.replaces("Source", &ANIMATIONS.replace("(1, 6)", "(1, SIX)"));
    assert!(user.sees("SIX") && user.sees("the last picture that could be made"));
    assert_eq!(user.state(), state);

    user.replaces("Source", &longer_blink());
    assert!(!user.sees("the last picture that could be made"));
    assert_eq!(user.frame().1, frames + 10);
    assert_eq!(fs::read_to_string(&user.file).unwrap(), ANIMATIONS);
}

#[test]
fn undo_takes_an_edit_back() {
    let mut user = User::opens("a.c", ANIMATIONS);
    let frame = user.frame();
    user.replaces("Source", &longer_blink());
    user.presses_ctrl(Key::Z);
    assert_eq!((user.text(), user.frame()), (ANIMATIONS.to_owned(), frame));
}

#[test]
fn saving_keeps_line_ends_and_the_byte_order_mark() {
    let as_saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let mut user = User::opens("a.c", as_saved(ANIMATIONS));
    user.replaces("Source", &longer_blink());
    user.presses_ctrl(Key::S);
    assert_eq!(fs::read_to_string(&user.file).unwrap(), as_saved(&longer_blink()));
}

#[test]
fn a_conflicting_save_writes_nothing_until_both_changes_are_merged() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.replaces("Source", &longer_blink());
    let theirs = ANIMATIONS.replace("100", "90");
    fs::write(&user.file, &theirs).unwrap();
    user.presses_ctrl(Key::S);
    assert!(user.sees("not saved"));
    assert_eq!(fs::read_to_string(&user.file).unwrap(), theirs);

    user.clicks("Merge both");
    user.presses_ctrl(Key::S);
    assert_eq!(fs::read_to_string(&user.file).unwrap(), longer_blink().replace("100", "90"));
}

#[test]
fn leaving_unsaved_edits_asks_first() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.replaces("Source", &longer_blink());
    user.presses_ctrl(Key::Q);
    user.clicks("Cancel");
    assert_eq!(user.text(), longer_blink());

    let other = user.folder.path().join("walker.stage");
    fs::write(&other, WALKER).unwrap();
    user.window.input_mut().dropped_files.push(Arc::new(Dropped(other)));
    user.settles();
    user.clicks("Save");
    assert_eq!(fs::read_to_string(&user.file).unwrap(), longer_blink());
    assert_eq!(user.text(), WALKER);
}

#[test]
fn an_edited_example_is_saved_with_a_copy_of_them_all() {
    let folder = tempfile::tempdir().unwrap();
    let (copies, example) = (folder.path().join("mine"), Path::new("gba/sprites.c"));
    let mut user = User::starts(Origin::Example(example.into()), folder, copies.join(example));
    let edited = format!("// Mine.\n{}", user.text());
    user.replaces("Source", &edited);
    user.presses_ctrl(Key::S);
    user.replaces("Path", copies.to_str().unwrap());
    user.clicks("Save");
    assert_eq!(fs::read_to_string(&user.file).unwrap(), edited);
    assert!(vblank_examples::files().all(|(path, _)| copies.join(path).exists()));
}

#[test]
fn saving_keeps_utf_16() {
    let as_saved = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let mut user = User::opens("a.c", as_saved(ANIMATIONS));
    user.replaces("Source", &longer_blink());
    user.presses_ctrl(Key::S);
    assert_eq!(fs::read(&user.file).unwrap(), as_saved(&longer_blink()));
}

#[test]
fn a_save_into_a_folder_that_is_gone_asks_where_and_follows_the_file() {
    let mut user = User::opens("old/a.c", ANIMATIONS);
    let [old, new] = ["old", "new"].map(|name| user.folder.path().join(name));
    user.replaces("Source", &longer_blink());
    fs::rename(&old, &new).unwrap();
    user.presses_ctrl(Key::S);
    assert!(user.sees("is gone") && !user.sees("Saved") && !old.exists());

    user.replaces("Path", new.join("a.c").to_str().unwrap());
    user.clicks("Replace");
    assert_eq!(fs::read_to_string(new.join("a.c")).unwrap(), longer_blink());
    assert_eq!(user.session().path(), new.join("a.c"));
    assert!(!old.exists());
}

#[test]
fn a_read_only_file_stays_as_it_is_and_the_edits_go_into_a_copy() {
    let mut user = User::opens("a.c", ANIMATIONS);
    let mut permissions = user.file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&user.file, permissions).unwrap();
    user.replaces("Source", &longer_blink());
    user.presses_ctrl(Key::S);
    assert!(user.sees("read-only"));
    user.clicks("Cancel");
    assert_eq!(user.text(), longer_blink());

    user.presses_ctrl(Key::S);
    user.clicks("Write");
    assert_eq!(fs::read_to_string(&user.file).unwrap(), ANIMATIONS);
    let copy = user.file.with_file_name("copy-of-a.c");
    assert_eq!(fs::read_to_string(copy).unwrap(), longer_blink());
}

#[test]
fn typing_in_a_long_file_goes_where_the_cursor_is() {
    let text = format!("{}{ANIMATIONS}", "// Füller.\n\n".repeat(400));
    let mut user = User::opens("a.c", &text);
    user.window.get_by_label("Source").focus();
    user.presses_ctrl(Key::End);
    user.window.event(Event::Text("// end".to_owned()));
    user.presses_ctrl(Key::Home);
    (0..2).for_each(|_| user.presses(Key::ArrowDown));
    user.window.event(Event::Text("// start ".to_owned()));
    user.presses_ctrl(Key::S);
    let expected = text.replacen("\n\n", "\n\n// start ", 1) + "// end";
    assert!(fs::read_to_string(&user.file).unwrap() == expected);
}

#[test]
fn a_script_that_never_loaded_shows_its_mistake_and_can_be_mended() {
    let mut user = User::opens("a.stage", "main { wait 1 ) }");
    assert!(user.sees("a.stage:1"));
    user.replaces("Source", WALKER);
    user.waits_until(|user| user.session().loaded.is_some());
    assert!(user.session().errors.is_empty());
}

#[test]
fn dragging_a_handle_edits_the_text_and_the_handle_follows() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::starts(Origin::Example("ff7/hall.ff7".into()), folder, PathBuf::new());
    user.presses(Key::ArrowRight);
    let handle = user.loaded().run.now().handles().remove(0);
    let grip = user.window.get_all_by_label(&handle.label).next().unwrap().rect().center();
    user.drags(grip, grip + vec2(0.0, 12.0));
    assert!(user.session().documents.has_edits());
    let moved = user.loaded().run.now().handles().remove(0).at - handle.at;
    assert!(moved.x.abs() <= 1 && (2..=14).contains(&moved.y), "{moved:?}");
}
