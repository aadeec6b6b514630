//! Every example, and so every system, through every verb.

use std::collections::HashSet;

use crate::sandbox::Sandbox;

/// Each example's path, with the name of its first entry, as arguments.
pub(crate) fn targets(sandbox: &Sandbox) -> impl Iterator<Item = (String, String)> {
    vblank_examples::scripts().map(|path| {
        let path = path.to_str().unwrap().to_owned();
        let entries = sandbox.succeeds(&format!("list {path} --json")).lines();
        (path, entries[0]["name"].as_str().unwrap().replace(' ', "+"))
    })
}

#[test]
fn every_example_is_shown_traced_and_drawn() {
    let sandbox = Sandbox::with_examples();
    for (path, name) in targets(&sandbox) {
        assert!(sandbox.succeeds(&format!("show {path} {name}")).out.contains("meaning"));
        assert_eq!(sandbox.succeeds(&format!("trace {path} {name} --frames 7")).lines().len(), 7);
        sandbox.succeeds(&format!("render {path} {name} --frames 2 --scale 1 --boxes -o a.png"));
        assert!(sandbox.read("a.png").starts_with(b"\x89PNG"));
    }
}

#[test]
fn no_example_has_an_error() {
    let sandbox = Sandbox::with_examples();
    for path in vblank_examples::scripts() {
        sandbox.succeeds(&format!("check {}", path.display()));
    }
}

fn as_windows_saves_it(text: &[u8]) -> String {
    let text = str::from_utf8(text).unwrap();
    format!("\u{FEFF}{}", text.trim_end().replace("    ", "\t").replace('\n', "\r\n"))
}

#[test]
fn the_battle_as_windows_saves_it_plays_the_same() {
    let mut sandbox = Sandbox::with_examples();
    let trace = |sandbox: &Sandbox| sandbox.succeeds("trace battle headlong --frames 24").out;
    let before = trace(&sandbox);
    for (path, content) in vblank_examples::files().filter(|(path, _)| path.starts_with("battle")) {
        if !vblank_files::has_extension(&path, &["png"]) {
            sandbox = sandbox.with(path.to_str().unwrap(), as_windows_saves_it(content));
        }
    }
    assert_eq!(trace(&sandbox), before);
}

#[test]
fn an_example_as_windows_saves_it_plays_the_same() {
    let mut sandbox = Sandbox::with_examples();
    let single_files = targets(&sandbox).filter(|(path, _)| path != vblank_examples::BATTLE);
    for (path, name) in single_files.collect::<Vec<_>>() {
        let saved = as_windows_saves_it(&sandbox.read(&path));
        let (stem, extension) = path.rsplit_once('.').unwrap();
        let copy = format!("{stem}-é.{}", extension.to_uppercase());
        sandbox = sandbox.with(&copy, saved);
        let trace = |file: &str, name: &str| {
            sandbox.succeeds(&format!("trace {file} {name} --frames 90")).out
        };
        let listed = sandbox.succeeds(&format!("list {copy} --json")).lines();
        let new_name = listed[0]["name"].as_str().unwrap().replace(' ', "+");
        assert_eq!(trace(&copy, &new_name), trace(&path, &name), "{path}");
    }
}

#[test]
fn the_demo_needs_no_files_and_has_over_a_hundred_distinct_frames() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeeds("demo").out.contains("--examples"));
    let gif = sandbox.read("vblank-demo.gif");
    let frames = gif::DecodeOptions::new().read_info(&*gif).unwrap().into_iter();
    let distinct: HashSet<_> = frames.map(|frame| frame.unwrap().buffer.into_owned()).collect();
    assert!(distinct.len() > 100);
}
