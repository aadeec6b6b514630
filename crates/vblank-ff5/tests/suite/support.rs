use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;
use vblank_ff5::Rom;

pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub(crate) fn read(path: &Path) -> Vec<u8> {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    if path.extension().is_none_or(|extension| extension != "gz") {
        return bytes;
    }
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(bytes.as_slice()).read_to_end(&mut unpacked).unwrap();
    unpacked
}

pub(crate) fn json_lines(path: &Path) -> impl Iterator<Item = Value> + use<> {
    let text = String::from_utf8(read(path)).unwrap();
    let lines: Vec<String> = text.lines().map(str::to_owned).collect();
    lines.into_iter().map(|line| line.parse().unwrap())
}

pub(crate) fn rom(name: &str) -> Rom {
    Rom::new(Path::new("ff5.sfc"), read(&data(name))).unwrap()
}

pub(crate) fn int(value: &Value) -> i32 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is no number")) as i32
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The first place where `got` departs from `want`. Objects may have more keys.
pub(crate) fn difference(want: &Value, got: &Value) -> Option<String> {
    match (want, got) {
        (Value::Object(want), _) => want
            .iter()
            .find_map(|(key, want)| Some(format!(".{key}{}", difference(want, &got[key])?))),
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => (0..want.len())
            .find_map(|at| Some(format!("[{at}]{}", difference(&want[at], &got[at])?))),
        _ => (want != got).then(|| format!(": want {want}, got {got}")),
    }
}
