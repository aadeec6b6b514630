//! The copied conformance suite.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::format::lgp;
use flate2::read::GzDecoder;
use serde_json::Value;

pub(crate) fn suite() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/conformance")
}

pub(crate) fn rows(path: &Path) -> Vec<Value> {
    let lines = BufReader::new(GzDecoder::new(fs::File::open(path).unwrap())).lines();
    lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

/// The bytes of the field that a row names.
pub(crate) fn file_of(folder: &Path, row: &Value) -> Vec<u8> {
    let bytes = fs::read(folder.join(row["source"].as_str().unwrap())).unwrap();
    if !lgp::is_archive(&bytes) {
        return bytes;
    }
    let entries = lgp::entries(&bytes).unwrap();
    entries.iter().find(|entry| row["name"] == entry.name).unwrap().data(&bytes).unwrap().to_vec()
}

/// Each field of the main suite: what is known of it, and its file.
pub(crate) fn fixtures() -> Vec<(Value, Vec<u8>)> {
    let with_file = |row| {
        let file = file_of(&suite(), &row);
        (row, file)
    };
    rows(&suite().join("fields.jsonl.gz")).into_iter().map(with_file).collect()
}

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    fs::read(suite().join("fields").join(name)).unwrap()
}
