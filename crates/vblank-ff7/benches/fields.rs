//! Reading, checking and playing a field of retail size.

use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, criterion_main};
use vblank_core::Location;
use vblank_ff7::format::{FieldFile, lzs, read_field};
use vblank_ff7::player::{Arrival, Buttons, Player};
use vblank_ff7::{check, text};
use vblank_files::Text;

/// 24 lines with 1,000 instructions, 400 triangles, and 730 KiB that stand for a background.
fn retail_sized() -> Vec<u8> {
    let script = "IFUB var[5][0] == 1 else done\n".to_owned()
        + &"INC var[5][1]\n".repeat(36)
        + "done:\nRET\n";
    let line = |n| {
        format!(
            "entity l{n}\nscript init\nLINE {0},0,0, {0},900,0\nRET\nscript main\nRET\nscript go\n{script}",
            n * 80
        )
    };
    let tile = |n| {
        format!(
            "floor {0},{1},0, {2},{1},0, {2},{3},0, {0},{3},0\n",
            n % 20 * 100,
            n / 20 * 100,
            n % 20 * 100 + 100,
            n / 20 * 100 + 100
        )
    };
    let source: String = (0..24).map(line).chain((0..200).map(tile)).collect();
    let field = text::assemble(Text::new("bench.ff7", source)).unwrap().field;

    let mut file =
        FieldFile::read(include_bytes!("../tests/data/conformance/fields/seed_00")).unwrap();
    file.set_script(&field.script);
    file.set_walkmesh(&field.walkmesh);
    let noise = std::iter::successors(Some(1u32), |n| {
        Some(n.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    lzs::pack(
        &file
            .unpacked()
            .into_iter()
            .chain(noise.map(|n| (n >> 29) as u8).take(730 << 10))
            .collect::<Vec<u8>>(),
    )
}

fn benches() {
    let mut criterion = Criterion::default().configure_from_args();
    let packed = retail_sized();
    let (field, unpacked) = (read_field(&packed).unwrap(), lzs::unpack(&packed).unwrap());
    let place = Location::whole(Path::new("bench"));
    let mut arrival = Arrival::new(&field);
    arrival.position = Some([500, 500, 0].into());
    let entered = Player::enter(&field, arrival, &mut Vec::new());

    criterion.bench_function("read a field", |b| b.iter(|| read_field(black_box(&packed))));
    criterion.bench_function("check a field", |b| {
        b.iter(|| check::check(black_box(&field), &|_| place.clone()))
    });
    criterion
        .bench_function("unpack a whole field", |b| b.iter(|| lzs::unpack(black_box(&packed))));
    criterion.bench_function("pack a whole field", |b| b.iter(|| lzs::pack(black_box(&unpacked))));
    criterion.bench_function("play 300 frames", |b| {
        b.iter(|| {
            let (mut player, mut events) = (entered.clone(), Vec::new());
            for _ in 0..300 {
                events.clear();
                player.tick(&field, Buttons::RIGHT.into(), &mut events);
            }
            player
        })
    });
}

criterion_main!(benches);
