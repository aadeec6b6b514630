//! Any C compiles, and its `main` ends or gives a fault that has a place.
#![no_main]

use std::path::Path;
use std::sync::Arc;

use vblank_cvm::{Assets, Machine, NoHost, Options, Program};
use vblank_files::Files;

struct Letters;

impl Assets for Letters {
    fn load(&self, _: &str, arguments: &[String]) -> Result<Arc<[u8]>, String> {
        Ok(arguments.concat().into_bytes().into())
    }
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    // An `#include` could name any file of this machine.
    if source.contains("include") {
        return;
    }
    let path = Path::new("/fuzz/a.c");
    let mut options = Options {
        steps: 100_000,
        check_bounds: source.len().is_multiple_of(2),
        ..Options::default()
    };
    (options.c.sources, options.asset_calls) = (vec![path.into()], vec!["_".into()]);
    let mut program = Program::new(Files::default().with(path, source), options, Arc::new(Letters));
    if let Some(main) = program.address_of("main")
        && let Err(fault) = Machine::default().call(&mut program, &mut NoHost, main, &[])
    {
        assert!(fault.backtrace.is_empty() || fault.location.is_some());
    }
    _ = (program.compile(path), program.constants(path, "A"), program.layout(path, "struct S"));
});
