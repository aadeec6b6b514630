//! Any text is refused, or makes a field that is checked, played, and written out alike.
#![no_main]

use vblank_ff7::run::{Run, Setup};
use vblank_ff7::{check, text};
use vblank_files::Text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(assembly) = text::assemble(Text::decode("f.ff7", bytes)) else { return };
    check::check(&assembly.field, &|offset| assembly.locate(offset));
    let again = text::assemble(Text::new("f.ff7", text::disassemble(&assembly.field))).unwrap();
    assert_eq!(again.field.script, assembly.field.script);
    let mut run = Run::new(assembly.field, &Setup::default()).unwrap();
    for _ in 0..100 {
        run.tick(None);
        run.remarks();
    }
});
