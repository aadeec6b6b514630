use std::sync::Arc;

use vblank_cvm::{Assets, Fault, Host, Machine, NoHost, Options, Program};
use vblank_files::Files;

/// Each asset is the letters of its first argument, and the one called `missing` cannot be loaded.
pub(crate) struct Letters;

impl Assets for Letters {
    fn load(&self, _: &str, arguments: &[String]) -> Result<Arc<[u8]>, String> {
        match arguments[0].as_str() {
            "missing" => Err("there is no such picture".to_owned()),
            letters => Ok(letters.as_bytes().into()),
        }
    }
}

pub(crate) fn files_and_options(sources: &[(&str, &str)]) -> (Files, Options) {
    let mut options =
        Options { asset_calls: vec!["INCBIN".to_owned()], steps: 1_000_000, ..Options::default() };
    options.c.sources = sources
        .iter()
        .filter(|(path, _)| path.ends_with(".c"))
        .map(|(path, _)| path.into())
        .collect();
    (sources.iter().fold(Files::default(), |files, (path, text)| files.with(path, text)), options)
}

pub(crate) fn program_with(sources: &[(&str, &str)], adjust: impl FnOnce(&mut Options)) -> Program {
    let (files, mut options) = files_and_options(sources);
    adjust(&mut options);
    Program::new(files, options, Arc::new(Letters))
}

pub(crate) fn program(sources: &[(&str, &str)]) -> Program {
    program_with(sources, |_| {})
}

/// Calls `name` on a new machine.
pub(crate) fn call_with(
    program: &mut Program,
    host: &mut dyn Host,
    name: &str,
) -> Result<u32, Fault> {
    let address = program.address_of(name).unwrap_or_else(|| panic!("`{name}` is not defined"));
    Machine::default().call(program, host, address, &[])
}

pub(crate) fn call(program: &mut Program, name: &str) -> Result<u32, Fault> {
    call_with(program, &mut NoHost, name)
}

pub(crate) fn run(source: &str) -> Result<u32, Fault> {
    call(&mut program(&[("a.c", source)]), "main")
}
