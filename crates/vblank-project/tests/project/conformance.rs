//! The frames that were recorded from the original engines, replayed as `vblank trace` plays them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;
use vblank_files::{Files, has_extension};
use vblank_project::Project;
use vblank_system::Setup;

use crate::{in_repository, stored};

/// Declares a test for each suite: its folder under `crates/`, and how many cases it has.
macro_rules! suites {
    ($($name:ident: $folder:literal, $cases:literal;)*) => {$(
        #[test]
        fn $name() {
            replay_suite(&in_repository("crates").join($folder), $cases);
        }
    )*};
}

suites! {
    gba: "vblank-gba/tests/data", 1236;
    ff5: "vblank-ff5/tests/data/traces", 1037;
    ff7: "vblank-ff7/tests/data/conformance", 549;
    ff7_walk: "vblank-ff7/tests/data/conformance/walk", 54;
    ff7_motion: "vblank-ff7/tests/data/conformance/motion", 224;
}

fn replay_suite(folder: &Path, expected_cases: usize) {
    let text = String::from_utf8(unzip(&folder.join("cases.jsonl.gz"))).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines.len(), expected_cases);

    let sources: BTreeSet<&str> = lines.iter().map(|line| source_of(line)).collect();
    let projects: BTreeMap<&str, Project> =
        sources.into_par_iter().map(|source| (source, open(&folder.join(source)))).collect();
    let failure = |line: &str| {
        let case: Value = line.parse().unwrap();
        let why = replay_case(&projects[source_of(line)], &case).err()?;
        Some(format!("{}: {why}", case["id"]))
    };
    let failures: Vec<String> = lines.into_par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} cases fail:\n{}", failures.len(), failures.join("\n"));
}

/// A case's `source`, found without parsing its frames.
fn source_of(line: &str) -> &str {
    let after_key = line.split_once("\"source\":").unwrap().1;
    after_key.split('"').nth(1).unwrap()
}

fn open(source: &Path) -> Project {
    let (path, files) = if has_extension(source, &["gz"]) {
        let path = source.with_extension("");
        (path.clone(), Files::default().with(path, unzip(source)))
    } else {
        (source.to_owned(), Files::default())
    };
    Project::open(&path, files, &Setup::default()).unwrap()
}

fn unzip(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).unwrap();
    flate2::read::GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

fn replay_case(project: &Project, case: &Value) -> Result<(), String> {
    let clip = project.clip(case["name"].as_str(), &stored(&case["setup"]));
    let mut playback = clip.map_err(|error| error.to_string())?.start();
    for (frame, want) in case["frames"].as_array().unwrap().iter().enumerate() {
        playback.tick(None).map_err(|fault| format!("frame {frame}: {fault}"))?;
        if let Some(difference) = difference(want, &playback.trace()) {
            return Err(format!("frame {frame}{difference}"));
        }
    }
    Ok(())
}

/// The first place where `got` departs from `want`. Its objects may have more keys.
fn difference(want: &Value, got: &Value) -> Option<String> {
    match (want, got) {
        (Value::Object(want), Value::Object(got)) => want.iter().find_map(|(key, want)| {
            let Some(got) = got.get(key) else { return Some(format!(".{key}: missing")) };
            difference(want, got).map(|rest| format!(".{key}{rest}"))
        }),
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => (0..want.len())
            .find_map(|at| difference(&want[at], &got[at]).map(|rest| format!("[{at}]{rest}"))),
        _ => (want != got).then(|| format!(": want {want}, got {got}")),
    }
}

#[test]
fn the_comparer_allows_more_keys_and_nothing_else() {
    let compare = |want: &str, got: &str| difference(&want.parse().unwrap(), &got.parse().unwrap());
    assert_eq!(compare(r#"{"a":[{"b":1}]}"#, r#"{"a":[{"b":1,"c":2}],"d":3}"#), None);
    assert_eq!(
        compare(r#"{"a":[{"b":1}]}"#, r#"{"a":[{"b":2}]}"#).unwrap(),
        ".a[0].b: want 1, got 2"
    );
    assert_eq!(compare(r#"{"a":null}"#, "{}").unwrap(), ".a: missing");
    assert_eq!(compare("[1]", "[1,1]").unwrap(), ": want [1], got [1,1]");
}
