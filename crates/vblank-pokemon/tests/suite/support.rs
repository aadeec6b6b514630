use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use vblank_files::{Files, Text};
use vblank_pokemon::SYSTEM;
use vblank_system::{OpenRequest, Replay, Setup, Source};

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

/// The entries that differ. Each has the parts of its fingerprint that do, or else `plays` and the
/// flags that show it, or else `reaches` and the changes that it does not show.
pub(crate) fn changes(old: &dyn Source, new: &dyn Source) -> Vec<String> {
    let (names, _) = (old.names().unwrap().value, new.names());
    let all = Vec::from_iter(names.iter().map(String::as_str));
    let mut replays = new.replay_changes(old, &all, &Setup::default(), &()).unwrap();
    let change = |name: &&str| {
        let parts = old.fingerprint(name).unwrap().differing_parts(&new.fingerprint(name).unwrap());
        let how = match replays.remove(*name).map(Result::unwrap) {
            _ if !parts.is_empty() => parts.join(" "),
            Some(Replay { shown_with: Some(keys), .. }) => format!("plays {}", keys.as_flags()),
            Some(Replay { general_causes, .. }) if !general_causes.is_empty() => {
                format!("reaches the game's {}", general_causes.join(" "))
            }
            Some(Replay { causes, .. }) => format!("reaches {}", causes.join(" ")),
            None => return None,
        };
        Some(format!("{name}: {}", how.trim_end()))
    };
    all.iter().filter_map(change).collect()
}

pub(crate) fn data_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/sprites").join(name)
}

pub(crate) fn data(name: &str) -> String {
    std::fs::read_to_string(data_path(name)).unwrap()
}

/// The `healthy.c` of a folder of `tests/data/sprites`, with each text replaced once.
pub(crate) fn edited(folder: &str, edits: &[(&str, &str)]) -> Box<dyn Source> {
    let name = format!("{folder}/healthy.c");
    let source = edits.iter().fold(data(&name), |source, (from, to)| {
        assert!(source.contains(from), "{from}");
        source.replacen(from, to, 1)
    });
    open(data_path(&name), Files::default().with(data_path(&name), source))
}

pub(crate) fn codes(source: &dyn Source) -> Vec<&'static str> {
    source.check().iter().map(|finding| finding.code).collect()
}

/// The first frame of an entry, in a form that can be compared.
pub(crate) fn pixels(source: &dyn Source, name: &str, setup: impl ToString) -> String {
    let mut run = source.clip(Some(name), &setup_of(setup)).unwrap().start();
    run.tick(None).unwrap();
    format!("{:?}", run.scene().layers)
}
