use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use vblank_core::Diagnostic;
use vblank_ff5::{Overflow, Player, Program, Rom, SYSTEM, Spellbook};
use vblank_files::{Files, Text};
use vblank_system::{OpenRequest, OutputFile, Setup, Source, WithNotes};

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

pub(crate) const ROUTINE_POINTERS: usize = 0x19_7D42;
pub(crate) const ROUTINE_BODIES: std::ops::Range<usize> = 0x19_7F4E..0x19_9655;

/// An image with random data in every table.
pub(crate) fn made_up() -> &'static Rom {
    static ROM: LazyLock<Rom> = LazyLock::new(|| rom("drawing/made-up.sfc.gz"));
    &ROM
}

pub(crate) fn changed(rom: &Rom, change: impl FnOnce(&mut Vec<u8>)) -> Rom {
    let mut bytes = rom.to_bytes();
    change(&mut bytes);
    Rom::new(rom.path(), bytes).unwrap()
}

pub(crate) fn assemble(
    base: &Rom,
    text: &str,
    overflow: Overflow,
) -> Result<Spellbook, Vec<Diagnostic>> {
    Spellbook::assemble(&Files::default(), base, &[Text::new("edit.ff5", text)], overflow)
}

pub(crate) fn edited(base: &Rom, text: &str) -> Rom {
    assemble(base, text, Overflow::Refuse).unwrap().rom().unwrap().clone()
}

pub(crate) fn disassemble(rom: &Rom) -> Vec<Text> {
    let files = Spellbook::from_rom(rom.clone()).disassemble(Path::new("")).unwrap();
    files.into_iter().map(|(path, text)| Text::new(path, text)).collect()
}

/// Where a routine starts in a file without a copier header.
pub(crate) fn routine_start(image: &[u8], routine: usize) -> usize {
    let pointer = &image[ROUTINE_POINTERS + 2 * routine..];
    usize::from(image[0x1_C100] & 0x3F) << 16
        | usize::from(pointer[1]) << 8
        | usize::from(pointer[0])
}

/// Every routine's header and commands, without their addresses.
pub(crate) fn listings(rom: &Rom) -> Vec<Vec<(String, String)>> {
    let book = Spellbook::from_rom(rom.clone());
    (0..262)
        .map(|routine| {
            book.explain(routine).into_iter().map(|line| (line.text, line.meaning)).collect()
        })
        .collect()
}

pub(crate) fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1").join(name)
}

/// Opens a text that stands alone, with `sparks.png` beside it.
pub(crate) fn alone(text: impl AsRef<[u8]>) -> Result<Spellbook, Vec<Diagnostic>> {
    let files =
        Files::default().with("a.ff5", text).with("sparks.png", read(&stored("sparks.png")));
    Spellbook::open(&files, Path::new("a.ff5"))
}

/// The player after each frame, up to the end.
pub(crate) fn frames(program: &Program, mut player: Player) -> impl Iterator<Item = Player> {
    std::iter::from_fn(move || {
        (!player.has_ended()).then(|| {
            player.tick(program).unwrap();
            player.clone()
        })
    })
}

/// A setup, out of a JSON object.
pub(crate) fn setup(keys: Value) -> Setup {
    Setup::from_json(&Text::new("setup.json", keys.to_string())).unwrap()
}

/// Opens a source as the front ends do.
pub(crate) fn try_open(
    files: &Files,
    path: &str,
    keys: Value,
) -> vblank_system::Result<Box<dyn Source>> {
    (SYSTEM.open)(&OpenRequest {
        path: Path::new(path),
        files,
        setup: &setup(keys),
        previous: None,
    })
}

pub(crate) fn open(files: &Files, path: &str) -> Box<dyn Source> {
    try_open(files, path, json!({})).unwrap()
}

/// The made-up image as `ff5.sfc`.
pub(crate) fn with_rom() -> Files {
    Files::default().with("ff5.sfc", made_up().to_bytes())
}

pub(crate) const EXAMPLES: [&str; 7] = ["comet", "ember", "frost", "gale", "mend", "spark", "void"];

pub(crate) fn example(name: &str) -> PathBuf {
    vblank_testkit::in_repository("examples/ff5").join(name).with_extension("ff5")
}

pub(crate) fn as_rom(image: &[u8]) -> Rom {
    Rom::new(Path::new("ff5.sfc"), image.to_vec()).unwrap()
}

pub(crate) fn read_text(files: &Files, path: &str) -> String {
    files.text(Path::new(path)).unwrap().as_str().to_owned()
}

/// `asm PATHS --base ff5.sfc -o out.sfc`
pub(crate) fn asm(
    files: &Files,
    paths: &str,
    keys: Value,
) -> vblank_system::Result<WithNotes<Vec<u8>>> {
    let paths: Vec<PathBuf> = paths.split(' ').map(PathBuf::from).collect();
    open(files, "ff5.sfc").assemble(&paths, Path::new("out.sfc"), &setup(keys))
}

/// The files after `disasm ff5.sfc NAME -o edits`.
pub(crate) fn disasm(files: &Files, name: &str, keys: Value) -> Files {
    let written = open(files, "ff5.sfc").disassemble(Some(name), Path::new("edits"), &setup(keys));
    let add = |files: Files, file: OutputFile| {
        files.with(Path::new("edits").join(file.path), file.content)
    };
    written.unwrap().value.into_iter().fold(files.clone(), add)
}

/// The rows that `diff` would name.
pub(crate) fn changed_rows(base: &Rom, image: &[u8]) -> Vec<String> {
    let [old, new] = [&base.to_bytes()[..], image]
        .map(|image| open(&Files::default().with("a.sfc", image), "a.sfc"));
    let mut names = new.names().unwrap().value;
    assert_eq!(names, old.names().unwrap().value);
    names.retain(|name| old.fingerprint(name).unwrap() != new.fingerprint(name).unwrap());
    names
}
