//! An empty folder in which to run the binary.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use vblank_testkit::in_repository;

pub(crate) const BLINK: &str = "\
const union AnimCmd sAnim_Blink[] = {
    ANIMCMD_FRAME(0, 4),
    ANIMCMD_FRAME(1, 6),
    ANIMCMD_JUMP(0),
};
";

pub(crate) const GROW: &str = "\
const union AffineAnimCmd sAffine_Grow[] = {
    AFFINEANIMCMD_FRAME(128, 128, 0, 0),
    AFFINEANIMCMD_FRAME(8, 8, 0, 16),
    AFFINEANIMCMD_END,
};
";

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with_examples() -> Self {
        vblank_examples::files().fold(Self::new(), |all, (path, content)| all.with(path, content))
    }

    /// With the examples in `ex`, and the sources of `tests/data/robustness`.
    pub(crate) fn with_accidents() -> Self {
        let examples = vblank_examples::files();
        let sandbox = examples.fold(Self::new(), |all, (path, content)| {
            all.with(Path::new("ex").join(path), content)
        });
        let folder = in_repository("crates/vblank/tests/data/robustness");
        let paths = vblank_files::Files::default().walk(&folder).unwrap();
        paths.iter().fold(sandbox, |all, path| {
            all.with(path.strip_prefix(&folder).unwrap(), fs::read(path).unwrap())
        })
    }

    /// With a made-up `ff5.sfc` and a made-up `flevel.lgp`.
    pub(crate) fn with_games(self) -> Self {
        let packed =
            fs::File::open(in_repository("crates/vblank-ff5/tests/data/drawing/made-up.sfc.gz"));
        let mut rom = Vec::new();
        flate2::read::GzDecoder::new(packed.unwrap()).read_to_end(&mut rom).unwrap();
        let archive =
            fs::read(in_repository("crates/vblank-ff7/tests/data/conformance/flevel.lgp"));
        self.with("ff5.sfc", rom).with("flevel.lgp", archive.unwrap())
    }

    pub(crate) fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        vblank_files::write(&self.path(name), content.as_ref()).unwrap();
        self
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in one of its folders, hidden ones too.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split at spaces; a `+` stands for a space within an argument.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vblank"));
        command.args(line.split(' ').map(|it| it.replace('+', " "))).current_dir(&self.0);
        command.env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    #[track_caller]
    pub(crate) fn succeeds(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "vblank {line}\n{}{}", run.out, run.err);
        run
    }

    /// The job is refused, the message holds `words`, and the file at `path` stays as it is.
    #[track_caller]
    pub(crate) fn spares(&self, path: &str, line: &str, words: &str) {
        let before = fs::read(self.path(path)).ok();
        self.refuses(line, words);
        assert!(fs::read(self.path(path)).ok() == before, "vblank {line} changed {path}");
    }

    /// The job cannot be done, and the message holds `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &str) {
        let run = self.run(line);
        assert!(run.status == 2 && run.err.contains(words), "vblank {line}\n{run:?}");
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    /// One key of each line of JSON.
    pub(crate) fn column(&self, key: &str) -> Vec<String> {
        self.lines().iter().map(|line| line[key].as_str().unwrap_or_default().to_owned()).collect()
    }

    pub(crate) fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
