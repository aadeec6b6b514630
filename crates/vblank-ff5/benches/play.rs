//! How fast a whole image is read, played, checked and written out.

use std::hint::black_box;
use std::io::Read;
use std::path::Path;

use criterion::{Criterion, Throughput};
use vblank_ff5::{Aim, Battle, Player, Program, Rom, Spellbook};

/// The image with the most whole spells in it.
fn image() -> Rom {
    let packed = include_bytes!("../tests/data/traces/effects-6.sfc.gz");
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(packed.as_slice()).read_to_end(&mut bytes).unwrap();
    Rom::new(Path::new("effects-6.sfc"), bytes).unwrap()
}

/// Returns the number of frames.
fn play(program: &Program, rows: &[u16]) -> u64 {
    let battle = Battle::sample(Aim::Enemies);
    let frames = |&row: &u16| {
        let mut player = Player::new(row, battle.clone());
        let mut frames = 0;
        while !player.has_ended() && frames < 3600 && player.tick(program).is_ok() {
            frames += 1;
            black_box(player.visible_motes());
        }
        frames
    };
    rows.iter().map(frames).sum()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (rom, book) = (image(), Spellbook::from_rom(image()));
    let all: Vec<u16> = book.effects().iter().map(|effect| effect.row).collect();
    let is_spell = |&row: &u16| book.program().rows()[usize::from(row)] != Default::default();
    let spells: Vec<u16> = all.iter().copied().filter(is_spell).collect();
    let mut group = criterion.benchmark_group("ff5");
    group.bench_function("read the image", |bench| bench.iter(|| rom.program()));
    group.bench_function("check every row", |bench| bench.iter(|| book.check()));
    group.bench_function("disassemble", |bench| bench.iter(|| book.disassemble(Path::new(""))));
    // An element is a frame, of which the console plays 60 in a second.
    for (name, rows) in [("play every row", &all), ("play the rows that are not filler", &spells)] {
        group.throughput(Throughput::Elements(play(book.program(), rows)));
        group.bench_function(name, |bench| bench.iter(|| play(book.program(), rows)));
    }
    group.finish();
    criterion.final_summary();
}
