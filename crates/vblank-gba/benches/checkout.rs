//! Reading the checkout that `POKEEMERALD` names, or else the example.

use std::path::{Path, PathBuf};

use criterion::Criterion;
use vblank_files::Files;
use vblank_gba::{Art, Checkout};

fn sprite_art(checkout: &Checkout, name: &str) -> Art {
    let item = &checkout.find(name)[0];
    checkout.art(item, &checkout.load(item).unwrap())
}

fn main() {
    let (path, name): (PathBuf, _) = match std::env::var_os("POKEEMERALD") {
        Some(checkout) => (checkout.into(), "gAngerMarkSpriteTemplate"),
        None => (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/gba"), "gStarTemplate"),
    };
    let open = || Checkout::open(Files::default(), &path, &[]).unwrap();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("gba/cold check", |bencher| bencher.iter(|| open().check()));
    criterion
        .bench_function("gba/cold template", |bencher| bencher.iter(|| sprite_art(&open(), name)));

    let listed = open();
    listed.items();
    let file = listed.find(name)[0].location.file.clone();
    let saved = Files::default().with(&file, std::fs::read_to_string(&file).unwrap() + "\n");
    criterion.bench_function("gba/template after a save", |bencher| {
        bencher.iter(|| sprite_art(&listed.reopen(saved.clone()).unwrap(), name));
    });
}
