//! Any assembly can be preprocessed, and keeps its lines. The text after a zero byte is a header.
#![no_main]

use vblank_c::{Options, Sources};
use vblank_files::{Files, Text};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, header) = input.split_once('\0').unwrap_or((input, ""));
    // An `#include` could name any file of this machine.
    if input.replace("#include \"a.h\"", "").contains("include") {
        return;
    }
    let sources = Sources::new(Files::default().with("/fuzz/a.h", header), Options::default());
    let assembly = sources.preprocess_assembly(Text::new("/fuzz/a.s", text));
    assert_eq!(assembly.text.matches('\n').count(), text.matches('\n').count());
});
