//! An empty folder in which to run the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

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

    pub(crate) fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
