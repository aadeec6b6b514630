//! Any text assembles, and each of its bytes has a statement and an origin.
#![no_main]

use std::path::Path;

use vblank_files::Files;
use vblank_gas::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = Files::default().with("a.s", bytes);
    let source = Source::read(&files, Path::new("a.s"), &[]).unwrap();
    let object = source.assemble(source.text().as_str(), &[], &mut |_| None);
    let mut end = 0;
    for statement in &object.statements {
        assert_eq!(statement.bytes.start, end);
        assert!(!object.origin(end).is_empty());
        end = statement.bytes.end;
    }
    assert_eq!(end as usize, object.bytes.len());
});
