//! How fast C is compiled and run.

use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use vblank_cvm::{Machine, NoAssets, NoHost, Options, Program};
use vblank_files::Files;

/// The program and its machine after the first frame, with the address of the function for a frame.
fn start() -> (Program, Machine, u32) {
    let mut options = Options::default();
    options.c.sources.push("sprites.c".into());
    let files = Files::default().with("sprites.c", include_str!("sprites.c"));
    let (mut program, mut machine) =
        (Program::new(files, options, Arc::new(NoAssets)), Machine::default());
    let [begin, frame] = ["Begin", "Frame"].map(|name| program.address_of(name).unwrap());
    for function in [begin, frame] {
        machine.call(&mut program, &mut NoHost, function, &[]).unwrap();
    }
    (program, machine, frame)
}

fn machine(criterion: &mut Criterion) {
    criterion.bench_function("from source to the first frame", |bencher| bencher.iter(start));
    let (mut program, mut machine, frame) = start();
    criterion.bench_function("a frame of 64 sprites", |bencher| {
        bencher.iter(|| machine.call(&mut program, &mut NoHost, frame, &[]).unwrap());
    });
    criterion.bench_function("a clone of the machine", |bencher| bencher.iter(|| machine.clone()));
}

criterion_group!(benches, machine);
criterion_main!(benches);
