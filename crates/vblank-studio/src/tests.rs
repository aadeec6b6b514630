//! The whole window, driven as a user drives it, with no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{DroppedFile, Event, Key, Modifiers, OutputCommand, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::Value;
use tempfile::TempDir;
use vblank_files::Files;
use vblank_project::{Project, read_setup};
use vblank_system::Setup;

use crate::app::Studio;
use crate::origin::Origin;
use crate::session::{Motion, Take};

const ANIMATIONS: &str = "\
// Two animations.
const union AnimCmd sAnim_Blink[] = {
    ANIMCMD_FRAME(0, 4),
    ANIMCMD_FRAME(1, 6),
    ANIMCMD_JUMP(0),
};

const union AffineAnimCmd sAffine_Grow[] = {
    AFFINEANIMCMD_FRAME(128, 128, 0, 0),
    AFFINEANIMCMD_FRAME(1, 1, 0, 100),
    AFFINEANIMCMD_END,
};
";

const WALKER: &str = "\
var pace = 256
player Hero { on tick { vx = pace * (held right - held left) } }
main { spawn Hero at 10, 10 }
";

struct User {
    window: Harness<'static, Studio>,
    folder: TempDir,
    file: PathBuf,
}

impl User {
    fn opens(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, content).unwrap();
        Self::starts(Origin::Disk(file.clone()), folder, file)
    }

    fn starts(origin: Origin, folder: TempDir, file: PathBuf) -> Self {
        let builder = Harness::builder().with_size([1440.0, 860.0]).with_step_dt(1.0 / 60.0);
        let window =
            builder.build_eframe(|creation| Studio::new(creation, origin, None, Setup::default()));
        let mut user = Self { window, folder, file };
        user.waits_until(|user| user.window.state().session.take.is_some());
        user.presses(Key::Home);
        user
    }

    /// Also waits for the background threads. The deadline only keeps a broken test from hanging.
    fn waits_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        self.window.run_steps(2);
        while !done(self) || self.window.state().session.progress().is_some() {
            assert!(Instant::now() < deadline, "{:?}", self.window.state().session.errors);
            std::thread::sleep(Duration::from_millis(5));
            self.window.step();
        }
        self.window.run_steps(2);
    }

    fn settles(&mut self) {
        self.waits_until(|_| true);
    }

    fn presses(&mut self, key: Key) {
        self.window.key_press(key);
        self.settles();
    }

    fn commands(&mut self, key: Key) {
        self.window.key_press_modifiers(Modifiers::COMMAND, key);
        self.settles();
    }

    fn clicks(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.settles();
    }

    fn replaces(&mut self, field: &str, text: &str) {
        self.window.get_by_label(field).focus();
        self.commands(Key::A);
        self.window.event(Event::Text(text.to_owned()));
        self.settles();
    }

    fn exports(&mut self, product: &str, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        self.clicks("Export");
        self.clicks(product);
        self.replaces("Path", path.to_str().unwrap());
        self.clicks("Write");
        self.waits_until(|_| path.exists());
        path
    }

    fn sees(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    fn take(&self) -> &Take {
        self.window.state().session.take.as_ref().unwrap()
    }

    fn frame(&self) -> (u32, u32) {
        (self.take().run.playhead(), self.take().run.frames())
    }

    fn state(&self) -> Value {
        self.take().run.now().trace()
    }

    fn text(&self) -> String {
        self.window.get_by_label("Source").value().unwrap()
    }
}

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

fn longer_blink() -> String {
    ANIMATIONS.replace("(1, 6)", "(1, 16)")
}

fn trace_of(file: &Path, name: Option<&str>, setup: &Setup, frames: u32) -> Vec<Value> {
    let mut playback =
        Project::open(file, Files::default(), setup).unwrap().clip(name, setup).unwrap().start();
    (0..frames).map(|_| playback.tick(None).map(|()| playback.trace()).unwrap()).collect()
}

#[test]
fn opening_a_file_lists_it_and_shows_its_first_entry() {
    let user = User::opens("a.c", ANIMATIONS);
    assert!(user.sees("2 OF 2 ENTRIES"));
    assert_eq!(user.take().clip.name(), "sAnim_Blink");
    assert_eq!(user.text(), ANIMATIONS);
}

#[test]
fn searching_narrows_the_list_and_enter_opens_the_match() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.replaces("Search", "GROW");
    assert!(user.sees("1 OF 2 ENTRIES"));
    user.presses(Key::Enter);
    assert_eq!(user.take().clip.name(), "sAffine_Grow");
}

#[test]
fn stepping_back_gives_the_states_that_playing_forwards_gave() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.presses(Key::ArrowDown);
    user.presses(Key::End);
    let expected = trace_of(&user.file, Some("Grow"), &Setup::default(), user.frame().1);
    assert!(expected.len() > 100);
    for state in expected.iter().rev().take(45) {
        assert_eq!(user.state(), *state);
        user.clicks("Step back");
    }
    let before = user.frame().0;
    user.window.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    user.window.step();
    assert_eq!(user.frame().0, before - 10);
}

#[test]
fn a_paused_window_asks_for_no_repaints() {
    let mut user = User::opens("a.c", ANIMATIONS);
    assert!(user.window.try_run().is_ok());
    assert!(!user.window.ctx.has_requested_repaint());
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
    user.commands(Key::Z);
    assert_eq!((user.text(), user.frame()), (ANIMATIONS.to_owned(), frame));
}

#[test]
fn saving_keeps_line_ends_and_the_byte_order_mark() {
    let as_saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let mut user = User::opens("a.c", as_saved(ANIMATIONS));
    user.replaces("Source", &longer_blink());
    user.commands(Key::S);
    assert_eq!(fs::read_to_string(&user.file).unwrap(), as_saved(&longer_blink()));
}

#[test]
fn a_conflicting_save_writes_nothing_until_both_changes_are_merged() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.replaces("Source", &longer_blink());
    let theirs = ANIMATIONS.replace("100", "90");
    fs::write(&user.file, &theirs).unwrap();
    user.commands(Key::S);
    assert!(user.sees("not saved"));
    assert_eq!(fs::read_to_string(&user.file).unwrap(), theirs);

    user.clicks("Merge both");
    user.commands(Key::S);
    assert_eq!(fs::read_to_string(&user.file).unwrap(), longer_blink().replace("100", "90"));
}

#[test]
fn leaving_unsaved_edits_asks_first() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.replaces("Source", &longer_blink());
    user.commands(Key::Q);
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
fn a_click_on_a_command_goes_to_it_and_a_breakpoint_stops_there() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.clicks("Commands");
    let command = user.take().scripts[0].commands[1].text.clone();
    user.clicks(&command);
    assert_eq!(user.frame().0, 4);

    let gutter = user
        .window
        .get_all_by_label(&command)
        .map(|it| it.rect())
        .max_by_key(|it| it.width() as u32)
        .unwrap()
        .left_center()
        + vec2(8.0, 0.0);
    user.window.hover_at(gutter);
    user.window.drag_at(gutter);
    user.window.drop_at(gutter);
    user.presses(Key::Home);
    user.presses(Key::Space);
    user.waits_until(|user| user.window.state().session.transport.motion() == Motion::Paused);
    assert_eq!(user.frame().0, 4);
}

#[test]
fn exports_are_pictures_of_the_kind_asked_for() {
    let mut user = User::opens("a.c", ANIMATIONS);
    assert!(fs::read(user.exports("GIF…", "a.gif")).unwrap().starts_with(b"GIF89a"));
    let apng = fs::read(user.exports("APNG…", "a.apng")).unwrap();
    assert!(apng.windows(4).any(|chunk| chunk == b"acTL"));
    let frame = Files::default().png(&user.exports("This frame…", "a.png")).unwrap();
    assert_eq!(frame.image.size(), user.take().area.size());
}

#[test]
fn a_steered_run_is_saved_as_a_setup_that_plays_the_same() {
    let mut user = User::opens("walker.stage", WALKER);
    let start = user.state()["actors"].clone();
    user.presses(Key::K);
    user.window.key_down(Key::ArrowRight);
    user.window.run_steps(70);
    user.window.key_up(Key::ArrowRight);
    user.presses(Key::Escape);
    user.window.state_mut().session.set_variable("pace".to_owned(), 512);
    let (last, end) = (user.frame().0, user.state());
    user.presses(Key::Home);
    assert_eq!(user.state()["actors"], start);
    assert_ne!(end["actors"], start);

    let setup = read_setup(&Files::default(), &user.exports("Setup file…", "run.json")).unwrap();
    assert!(last >= 60 && setup.to_json().contains("right") && setup.to_json().contains("pace"));
    assert_eq!(trace_of(&user.file, None, &setup, last + 1).last(), Some(&end));
}

#[test]
fn an_edited_example_is_saved_with_a_copy_of_them_all() {
    let folder = tempfile::tempdir().unwrap();
    let (copies, demo) = (folder.path().join("mine"), Path::new(vblank_examples::DEMO));
    let mut user = User::starts(Origin::demo(), folder, copies.join(demo));
    let edited = format!("# Mine.\n{}", user.text());
    user.replaces("Source", &edited);
    user.commands(Key::S);
    user.replaces("Path", copies.to_str().unwrap());
    user.clicks("Save");
    assert_eq!(fs::read_to_string(&user.file).unwrap(), edited);
    assert!(vblank_examples::files().all(|(path, _)| copies.join(path).exists()));
}

#[test]
fn the_ease_window_copies_its_array() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.clicks("Ease");
    user.replaces("Name", "sPop");
    user.window.get_by_label("Copy the C").click();
    user.window.step();
    let copied =
        |it: &OutputCommand| matches!(it, OutputCommand::CopyText(c) if c.contains("sPop[]"));
    assert!(user.window.output().platform_output.commands.iter().any(copied));
}
