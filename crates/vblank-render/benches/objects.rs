//! A frame of 32 double-size affine sprites, under the hardware's line budget and without it.
#![allow(missing_docs)]

#[path = "../tests/common/mod.rs"]
mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use vblank_core::{Content, Layer};

fn frames(criterion: &mut Criterion) {
    let json = std::fs::read_to_string(common::data("bench/scene.json")).unwrap();
    let mut scene = serde_json::from_str::<common::Recorded>(&json).unwrap().scene();
    criterion.bench_function("line budget", |bencher| bencher.iter(|| vblank_render::draw(&scene)));

    let Content::Objects(objects) = scene.layers.remove(0).content else { unreachable!() };
    scene.layers.push(Layer::sprites(
        objects.entries.into_iter().rev().map(|object| object.sprite).collect(),
    ));
    criterion
        .bench_function("all 32 sprites", |bencher| bencher.iter(|| vblank_render::draw(&scene)));
}

criterion_group!(benches, frames);
criterion_main!(benches);
