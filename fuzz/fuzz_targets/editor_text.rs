//! Any text, in any system's language, has tokens and symbols that lie within it. Its first byte
//! chooses the system.
#![no_main]

use std::path::Path;

use vblank_files::Files;
use vblank_project::SYSTEMS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, text)) = input.split_first() else { return };
    let (system, Ok(text)) = (&SYSTEMS[usize::from(choice) % SYSTEMS.len()], str::from_utf8(text))
    else {
        return;
    };
    // An `include` could name any file of this machine.
    if text.contains("include") {
        return;
    }
    let language = &system.language;
    let path = Path::new("/fuzz/a").with_extension(system.text_extensions[0]);
    for token in (language.tokens)(&path, text) {
        assert!(text.get(token.bytes).is_some());
    }
    (language.symbols)(&Files::default().with(&path, text), &path);
});
