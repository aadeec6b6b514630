//! Drawing a frame: 32 double-size affine sprites, and a frame like a battle's.
#![allow(missing_docs, dead_code)]

#[path = "../tests/agb/recorded.rs"]
mod recorded;
#[path = "../tests/agb/support.rs"]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use support::{IO, Machine, OAM, PALETTES, VRAM};
use vblank_agb::{Layers, Ram};

/// Four backgrounds, of which two are full, with windows on, and 24 sprites of 64x64 and 32x32.
/// A third of the sprites are affine, and a third are blended.
fn battle() -> Machine {
    let noise =
        |count: u32| Vec::from_iter((0..count).map(|n| (n.wrapping_mul(0x9E37_79B9) >> 16) as u16));
    let mut machine = Machine::default();
    machine.put_halves(PALETTES, &noise(512));
    machine.put_halves(VRAM + 32, &noise(0xC000 - 16));
    machine.put_halves(VRAM + 0xF800, &[0; 0x400]);
    machine.put_halves(IO, &[0xBF40, 0, 0, 0, 0x1F00, 0x1F01, 0x1D02, 0x1C03]);
    machine.put_halves(IO + 0x48, &[0x3F3F, 0x3F3F, 0, 0, 0x3F40, 0x080C]);
    for index in 0..128 {
        let mode = if index < 24 { [0, 0x100, 0x400][usize::from(index % 3)] } else { 0x200 };
        let size = if index % 4 == 0 { 0xC000 } else { 0x8000 };
        let term = [240, 80, -80_i16 as u16, 240][usize::from(index % 4)];
        let entry =
            [(index * 29 % 110) | mode, (index * 53 % 200) | size, (index * 8) | 2 << 10, term];
        machine.put_halves(OAM + 8 * u32::from(index), &entry);
    }
    machine
}

fn frames(criterion: &mut Criterion) {
    let json = std::fs::read_to_string(recorded::data("bench/scene.json")).unwrap();
    let sprites = serde_json::from_str::<recorded::Recorded>(&json).unwrap().screen();
    criterion.bench_function("32 affine sprites", |it| it.iter(|| sprites.pixels(Layers::all())));

    let mut machine = battle();
    criterion.bench_function("battle", |it| it.iter(|| machine.screen().pixels(Layers::all())));
    criterion.bench_function("battle, not drawn", |it| it.iter(|| machine.screen()));
    criterion.bench_function("battle with H-blank DMA, not drawn", |it| {
        it.iter(|| {
            machine.start_dma(0, 0, 0, 0);
            machine.start_dma(0, Ram::START, IO + 0x18, 0xA260_0001);
            machine.screen()
        })
    });
}

criterion_group!(benches, frames);
criterion_main!(benches);
