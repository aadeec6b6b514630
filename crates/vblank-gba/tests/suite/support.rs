use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use vblank_files::Files;
use vblank_gba::{Art, Checkout, Item};

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(0x6BA), failure_persistence: None, ..Config::default() }
}

/// A small checkout that must open in every later version.
pub(crate) fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1")
}

pub(crate) fn open_frozen(files: Files) -> Checkout {
    Checkout::open(files, &frozen(), &[]).unwrap()
}

pub(crate) fn snippet(source: impl AsRef<[u8]>) -> Checkout {
    Checkout::open(Files::default().with("/pasted/a.c", source), Path::new("/pasted/a.c"), &[])
        .unwrap()
}

pub(crate) fn item(checkout: &Checkout, name: &str) -> Item {
    let mut found = checkout.find(name);
    assert_eq!(found.len(), 1, "{name}: {found:?}");
    found.remove(0)
}

pub(crate) fn art(checkout: &Checkout, name: &str) -> Art {
    let item = item(checkout, name);
    checkout.art(&item, &checkout.load(&item).unwrap())
}

/// Each finding as `line code severity: message`.
pub(crate) fn findings(checkout: &Checkout) -> Vec<String> {
    let line = |finding: vblank_core::Diagnostic| {
        let line = finding.location.and_then(|location| location.line()).unwrap_or(0);
        format!("{line} {} {}: {}", finding.code, finding.severity.name(), finding.message)
    };
    checkout.check().into_iter().map(line).collect()
}
