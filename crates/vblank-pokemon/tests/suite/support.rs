use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use vblank_files::{Files, Text};
use vblank_pokemon::SYSTEM;
use vblank_system::{OpenRequest, Setup, Source};

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x6BA),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn open(path: impl AsRef<Path>, files: Files) -> Box<dyn Source> {
    open_with(path, files, &Setup::default())
}

pub(crate) fn open_with(path: impl AsRef<Path>, files: Files, setup: &Setup) -> Box<dyn Source> {
    (SYSTEM.open)(&OpenRequest { path: path.as_ref(), files: &files, setup, previous: None })
        .unwrap()
}

pub(crate) fn setup_of(json: impl ToString) -> Setup {
    Setup::from_json(&Text::decode(Path::new("setup.json"), json.to_string().as_bytes())).unwrap()
}

/// The names of the entries whose fingerprints differ, each with the parts that do.
pub(crate) fn changes(old: &dyn Source, new: &dyn Source) -> Vec<String> {
    let change = |name: String| {
        let parts =
            old.fingerprint(&name).unwrap().differing_parts(&new.fingerprint(&name).unwrap());
        (!parts.is_empty()).then(|| format!("{name}: {}", parts.join(" ")))
    };
    let (names, _) = (old.names().unwrap().value, new.names());
    names.into_iter().filter(|name| !new.has_same_inputs(name, old)).filter_map(change).collect()
}
