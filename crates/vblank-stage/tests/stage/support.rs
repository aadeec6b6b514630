use std::path::{Path, PathBuf};

use serde_json::Value;
use vblank_stage::{
    ActorId, Buttons, EventKind, Files, Image, LoadError, Program, Rgba, SYSTEM, Size, Stage,
};
use vblank_system::{Clip, OpenRequest, Setup, Source};

pub(crate) const FIRST: ActorId = ActorId::from_number(1);
pub(crate) const SECOND: ActorId = ActorId::from_number(2);

/// Every script here can use `s`: twenty frames of 8 by 8. The declaration shares its first line.
pub(crate) fn try_compile(script: &str) -> Result<Program, LoadError> {
    let sheet = Image::rgba(Size::new(160, 8), vec![Rgba::WHITE; 160 * 8]).unwrap();
    Program::compile(&format!("art s = \"s.png\" {{ grid 8, 8 }}; {script}"), &[("s.png", sheet)])
}

pub(crate) fn compile(script: &str) -> Program {
    try_compile(script).unwrap()
}

pub(crate) fn stage(script: &str) -> Stage {
    Stage::new(&compile(script))
}

/// Plays some ticks, none of which may fault.
pub(crate) fn run(stage: &mut Stage, ticks: usize) {
    record(stage, ticks, |_| ());
}

pub(crate) fn after(ticks: usize, script: &str) -> Stage {
    let mut stage = stage(script);
    run(&mut stage, ticks);
    stage
}

pub(crate) fn record<T>(stage: &mut Stage, ticks: usize, see: impl Fn(&Stage) -> T) -> Vec<T> {
    let tick = |_| {
        stage.tick(Buttons::NONE);
        assert_eq!(stage.faults(), []);
        see(stage)
    };
    (0..ticks).map(tick).collect()
}

/// The frames on screen from back to front, as in `0+5`, or `-` for none.
pub(crate) fn picture(stage: &Stage) -> String {
    let frames: Vec<String> = stage.sprites().map(|sprite| sprite.frame.to_string()).collect();
    if frames.is_empty() { "-".into() } else { frames.join("+") }
}

/// The [`picture`] of each of the next ticks.
pub(crate) fn film(stage: &mut Stage, ticks: usize) -> String {
    record(stage, ticks, picture).join(" ")
}

#[track_caller]
pub(crate) fn assert_film(script: &str, expected: &str) {
    assert_eq!(film(&mut stage(script), expected.split(' ').count()), expected);
}

/// The values of each tick's `emit` commands.
pub(crate) fn emitted(stage: &Stage) -> Vec<i32> {
    stage
        .events()
        .filter_map(
            |event| if let EventKind::Emitted(_, value) = event.kind { Some(value) } else { None },
        )
        .collect()
}

/// Each problem's code and line, whether or not the script loads.
pub(crate) fn problems(script: &str) -> Vec<(&'static str, u32)> {
    let problems = try_compile(script)
        .map_or_else(|error| error.problems().to_vec(), |program| program.problems().to_vec());
    problems.iter().map(|problem| (problem.code(), problem.line())).collect()
}

pub(crate) fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn example(name: &str) -> PathBuf {
    in_crate("../../examples/stage").join(name)
}

/// Loads a script as if it lay among the examples.
pub(crate) fn beside_examples(files: Files, script: &str) -> Result<Program, LoadError> {
    let path = example("test.stage");
    Program::load_from(&files.with(&path, script), path)
}

/// A file as the command line and the studio open it.
pub(crate) fn source(files: &Files, path: impl AsRef<Path>) -> Box<dyn Source> {
    let (path, setup) = (path.as_ref(), &Setup::default());
    (SYSTEM.open)(&OpenRequest { path, files, setup, previous: None }).unwrap()
}

/// Opens a script as if it lay among the examples.
pub(crate) fn written(script: &str) -> Box<dyn Source> {
    let path = example("test.stage");
    source(&Files::default().with(&path, script), path)
}

pub(crate) fn clip(source: &dyn Source, name: &str) -> Box<dyn Clip> {
    source.clip(Some(name), &Setup::default()).unwrap()
}

/// The first lines of a trace.
pub(crate) fn trace(clip: &dyn Clip, frames: usize) -> Vec<Value> {
    let mut playback = clip.start();
    (0..frames).map(|_| playback.tick(None).map(|()| playback.trace()).unwrap()).collect()
}

/// The `image` of each line of a trace.
pub(crate) fn images(clip: &dyn Clip, frames: usize) -> Vec<Value> {
    trace(clip, frames).iter().map(|line| line["image"].clone()).collect()
}

pub(crate) fn data(name: &str) -> PathBuf {
    in_crate("tests/data").join(name)
}

/// A file of `tests/data`, with some of its text replaced.
pub(crate) fn load_edited(name: &str, edits: &[(&str, &str)]) -> Program {
    let text = std::fs::read_to_string(data(name)).unwrap();
    let text = edits.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Program::load_from(&Files::default().with(data(name), text), data(name)).unwrap()
}

pub(crate) fn played(program: &Program, ticks: usize) -> Stage {
    let mut stage = Stage::new(program);
    run(&mut stage, ticks);
    stage
}

/// The code and the line of each finding of `check`.
pub(crate) fn findings(source: &dyn Source) -> Vec<(&'static str, u32)> {
    source
        .check()
        .iter()
        .map(|found| (found.code, found.location.as_ref().unwrap().line().unwrap()))
        .collect()
}

pub(crate) fn fight() -> Program {
    Program::load(example("../fight/fight.stage")).unwrap()
}
