//! The cost of a tick and of a snapshot, for each actor.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use vblank_stage::{Buttons, Image, Point, Program, Rgba, Size, Stage};

const SCRIPT: &str = r#"
    scene { actors 100000 }
    art sheet = "sheet.png" { grid 16, 16 }
    sprite body = sheet[0 to 3] { bounds 2, 0, 12, 16; hurt 2, 0, 12, 16 }
    sprite blade = sheet[5] { attack 12, 4, 16, 8 }

    animation spin { loop { show sheet for 6 } }
    object Plain { play spin }

    animation walk { loop { show body for pace(8, vx, 64) } }
    animation arm { loop { show sheet[4] for 10 + random(20); show blade for 4 } }
    object Fighter {
        var home = 0
        var wounds = 0
        play walk
        add arm
        on spawn { home = x; vx = 64 + random(128) }
        on tick {
            if abs(x - home) > 12 { vx = abs(vx) * sign(home - x) }
            mirrored = vx < 0
        }
        on hurt { wounds += 1 }
    }
"#;

/// Actors stand 32 pixels apart in a square, and start in different ticks.
fn crowd(kind: &str, count: i32) -> Stage {
    let sheet = Image::rgba(Size::new(128, 16), vec![Rgba::WHITE; 128 * 16]).unwrap();
    let mut stage = Stage::new(&Program::compile(SCRIPT, &[("sheet.png", sheet)]).unwrap());
    let side = count.isqrt();
    for number in 0..count {
        stage.spawn(kind, Point::new(number % side * 32, number / side * 32)).unwrap();
        if number % (count / 50) == 0 {
            stage.tick(Buttons::NONE);
        }
    }
    (0..120).for_each(|_| stage.tick(Buttons::NONE));
    assert!(stage.faults().is_empty() && (kind == "Plain") == stage.collisions().is_empty());
    stage
}

fn actors(criterion: &mut Criterion) {
    for (kind, counts) in [("Plain", &[100_000][..]), ("Fighter", &[1000, 10_000, 100_000])] {
        let mut group = criterion.benchmark_group(kind);
        group.sample_size(20);
        for &count in counts {
            let mut stage = crowd(kind, count);
            let mut snapshot = stage.snapshot();
            let id = |name| BenchmarkId::new(name, count);
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(id("tick"), |bencher| bencher.iter(|| stage.tick(Buttons::NONE)));
            group.bench_function(id("snapshot"), |bencher| {
                bencher.iter(|| stage.snapshot_into(&mut snapshot))
            });
            group
                .bench_function(id("restore"), |bencher| bencher.iter(|| stage.restore(&snapshot)));
            group.bench_function(id("hash"), |bencher| bencher.iter(|| stage.hash()));
        }
    }
}

criterion_group!(benches, actors);
criterion_main!(benches);
