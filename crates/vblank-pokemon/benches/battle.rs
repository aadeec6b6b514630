//! A move of the checkout that `POKEEMERALD` names, or else of the example.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use criterion::{Criterion, Throughput};
use vblank_files::Files;
use vblank_pokemon::SYSTEM;
use vblank_system::{Clip, OpenRequest, Setup, Source};

/// The frame that is on show when a file is saved.
const SHOWN_FRAME: u32 = 30;

fn open(path: &Path, files: &Files, previous: Option<&dyn Source>) -> Box<dyn Source> {
    (SYSTEM.open)(&OpenRequest { path, files, setup: &Setup::default(), previous }).unwrap()
}

/// Plays `frames` frames, and draws the last `drawn` of them.
fn play(clip: &dyn Clip, frames: u32, drawn: u32) {
    let mut playback = clip.start();
    for left in (0..frames).rev() {
        playback.tick(None).unwrap();
        black_box((left < drawn).then(|| playback.scene()));
    }
}

fn main() {
    let example = || vblank_testkit::in_repository("examples/battle");
    let (path, name, code): (PathBuf, _, _) = match std::env::var_os("POKEEMERALD") {
        Some(checkout) => (checkout.into(), "MOVE_EMBER", "src/battle_anim_fire.c"),
        None => (example(), "MOVE_CINDER_VOLLEY", "src/battle_anim_sprites.c"),
    };
    let clip_of = |source: &dyn Source| source.clip(Some(name), &Setup::default()).unwrap();
    let source = open(&path, &Files::default(), None);
    let clip = clip_of(&*source);
    let frames = clip.length().frames();

    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("battle/cold", |bencher| {
        bencher.iter(|| play(&*clip_of(&*open(&path, &Files::default(), None)), frames, frames));
    });
    for file in ["data/battle_anim_scripts.s", code] {
        let saved = Files::default()
            .with(path.join(file), std::fs::read_to_string(path.join(file)).unwrap() + "\n");
        criterion.bench_function(&format!("battle/after a save of {file}"), |bencher| {
            bencher.iter(|| {
                play(&*clip_of(&*open(&path, &saved, Some(&*source))), SHOWN_FRAME + 1, 1)
            });
        });
    }
    let mut group = criterion.benchmark_group("battle/frames");
    group.throughput(Throughput::Elements(frames.into()));
    group.bench_function("drawn", |bencher| bencher.iter(|| play(&*clip, frames, frames)));
    group.bench_function("not drawn", |bencher| bencher.iter(|| play(&*clip, frames, 0)));
}
