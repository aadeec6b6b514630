//! Replays the frames that were recorded from the game's code.

use std::path::Path;

use crate::adapter::run::Run;
use crate::format::read_field;
use serde_json::Value;

use super::data::{file_of, rows, suite};

/// The first place where `got` departs from `want`. Objects may have more keys.
fn difference(want: &Value, got: &Value) -> Option<String> {
    match (want, got) {
        (Value::Object(want), _) => want
            .iter()
            .find_map(|(key, want)| Some(format!(".{key}{}", difference(want, &got[key])?))),
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => (0..want.len())
            .find_map(|index| Some(format!("[{index}]{}", difference(&want[index], &got[index])?))),
        _ => (want != got).then(|| format!(": want {want}, got {got}")),
    }
}

fn replay(folder: &Path, count: usize) {
    let cases = rows(&folder.join("cases.jsonl.gz"));
    let failure = |case: &Value| {
        let field = read_field(&file_of(folder, case)).unwrap();
        let mut run =
            Run::new(field, &serde_json::from_value(case["setup"].clone()).unwrap()).unwrap();
        case["frames"].as_array().unwrap().iter().find_map(|want| {
            run.tick(None);
            let fault = run.player().fault().map(|fault| format!(": {fault}"));
            let found = fault.or_else(|| difference(want, &run.trace()))?;
            Some(format!("{} frame {}{found}", case["id"], run.frame()))
        })
    };
    let failures: Vec<String> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} cases fail:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(cases.len(), count);
}

#[test]
fn every_frame_of_the_main_suite_matches() {
    replay(&suite(), 549);
}

#[test]
fn every_frame_of_the_walking_suite_matches() {
    replay(&suite().join("walk"), 54);
}
