//! A user at the window, and the sources that the tests open.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, Pos2, Ui, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::Value;
use tempfile::TempDir;
use vblank_core::Point;
use vblank_files::Files;
use vblank_project::Project;
use vblank_system::Setup;

use crate::app::Studio;
use crate::origin::Origin;
use crate::player::LoadedClip;
use crate::session::Session;
use crate::views::apply_theme;

pub(super) const ANIMATIONS: &str = "\
// Two animations.
pub(super) const union AnimCmd sAnim_Blink[] = {
    ANIMCMD_FRAME(0, 4),
    ANIMCMD_FRAME(1, 6),
    ANIMCMD_JUMP(0),
};

pub(super) const union AffineAnimCmd sAffine_Grow[] = {
    AFFINEANIMCMD_FRAME(128, 128, 0, 0),
    AFFINEANIMCMD_FRAME(1, 1, 0, 100),
    AFFINEANIMCMD_END,
};
";

pub(super) const WALKER: &str = "\
var pace = 256
player Hero { on tick { vx = pace * (held right - held left) } }
main { spawn Hero at 10, 10 }
";

pub(super) struct User {
    pub window: Harness<'static, Studio>,
    pub folder: TempDir,
    pub file: PathBuf,
}

impl User {
    pub(super) fn opens(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::create_dir_all(file.with_file_name("")).unwrap();
        fs::write(&file, content).unwrap();
        Self::starts(Origin::Disk(file.clone()), folder, file)
    }

    pub(super) fn starts(origin: Origin, folder: TempDir, file: PathBuf) -> Self {
        let builder = Harness::builder().with_size([1440.0, 860.0]).with_step_dt(1.0 / 60.0);
        // The tests poll, so no window needs to be woken.
        let studio = Studio::new(&Context::default(), origin, None, Setup::default(), Vec::new());
        let repaint = |ui: &mut Ui, studio: &mut Studio| {
            studio.poll(ui);
            studio.show(ui);
        };
        let window = builder.with_context_setup(apply_theme).build_ui_state(repaint, studio);
        let mut user = Self { window, folder, file };
        user.waits_until(|user| {
            user.session().loaded.is_some() || !user.session().errors.is_empty()
        });
        user.presses(Key::Home);
        user
    }

    /// Also waits for the background threads. The deadline only keeps a broken test from hanging.
    pub(super) fn waits_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        self.window.run_steps(2);
        loop {
            // A repaint is slow in a debug build, so there is none until the threads are idle.
            self.window.state_mut().session.poll();
            if self.session().progress().is_none() {
                self.window.step();
                if done(self) && self.session().progress().is_none() {
                    return;
                }
            }
            assert!(Instant::now() < deadline, "{:?}", self.session().errors);
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    pub(super) fn settles(&mut self) {
        self.waits_until(|_| true);
    }

    pub(super) fn presses(&mut self, key: Key) {
        self.window.key_press(key);
        self.settles();
    }

    pub(super) fn presses_ctrl(&mut self, key: Key) {
        self.window.key_press_modifiers(Modifiers::COMMAND | Modifiers::CTRL, key);
        self.settles();
    }

    pub(super) fn clicks(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.settles();
    }

    pub(super) fn replaces(&mut self, field: &str, text: &str) {
        self.window.get_by_label(field).focus();
        self.presses_ctrl(Key::A);
        self.window.event(Event::Text(text.to_owned()));
        self.settles();
    }

    pub(super) fn exports(&mut self, kind: &str, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        self.clicks("Export");
        self.clicks(kind);
        self.replaces("Path", path.to_str().unwrap());
        self.clicks("Write");
        self.waits_until(|_| path.exists());
        path
    }

    pub(super) fn sees(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    pub(super) fn clicks_at(&mut self, point: Pos2) {
        self.drags(point, point);
    }

    pub(super) fn drags(&mut self, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        self.window.hover_at(to);
        self.window.drop_at(to);
        self.settles();
    }

    /// Where a pixel of the scene is, while the picture is centred and fitted.
    pub(super) fn on_screen(&self, point: Point) -> Pos2 {
        let (view, area) = (self.window.get_by_label("Picture").rect(), self.loaded().area);
        let size = vec2(area.width as f32, area.height as f32);
        let zoom = (view.size() / size).min_elem().min(8.0).floor();
        let from_corner = vec2((point.x - area.x) as f32 + 0.5, (point.y - area.y) as f32 + 0.5);
        view.center() + (from_corner - size / 2.0) * zoom
    }

    pub(super) fn session(&self) -> &Session {
        &self.window.state().session
    }

    pub(super) fn loaded(&self) -> &LoadedClip {
        self.session().loaded.as_ref().unwrap()
    }

    pub(super) fn frame(&self) -> (u32, u32) {
        (self.loaded().run.playhead(), self.loaded().run.frames())
    }

    pub(super) fn state(&self) -> Value {
        self.loaded().run.now().trace()
    }

    pub(super) fn text(&self) -> String {
        self.window.get_by_label("Source").value().unwrap()
    }
}

pub(super) fn longer_blink() -> String {
    ANIMATIONS.replace("(1, 6)", "(1, 16)")
}

pub(super) fn trace_of(file: &Path, name: Option<&str>, setup: &Setup, frames: u32) -> Vec<Value> {
    let mut playback =
        Project::open(file, Files::default(), setup).unwrap().clip(name, setup).unwrap().start();
    (0..frames).map(|_| playback.tick(None).map(|()| playback.trace()).unwrap()).collect()
}
