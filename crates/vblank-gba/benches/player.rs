//! Sprite-ticks a second, for 64 sprites that are restarted whenever they end.
//!
//! With `VBLANK_SHARED` and `POKEEMERALD` set, they play the arrays that the game's own engine was
//! timed on. Otherwise they play those of the example.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use criterion::{Criterion, Throughput};
use vblank_core::{Matrix, Size};
use vblank_files::Files;
use vblank_gba::{AffineMode, Call, Checkout, Oam, Sprite, Template, Tiles};

const SPRITES: usize = 64;

/// The source, and for each sprite a frame array and perhaps an affine one.
fn cast() -> (PathBuf, String) {
    let (Some(shared), Some(checkout)) =
        (std::env::var_os("VBLANK_SHARED"), std::env::var_os("POKEEMERALD"))
    else {
        let rows =
            "0\tsAnim_CoinSpin\t\n1\tsAnim_SlimeIdle\tsAffineAnim_StarAppear\n".repeat(SPRITES / 2);
        return (
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/gba"),
            format!("heading\n{rows}"),
        );
    };
    (
        checkout.into(),
        std::fs::read_to_string(Path::new(&shared).join("conformance/gba-games/bench.tsv"))
            .unwrap(),
    )
}

fn template(checkout: &Checkout, row: &str) -> Template {
    let load = |name: &str| checkout.load(&checkout.find(name)[0]).unwrap().template;
    let names: Vec<&str> = row.split('\t').skip(1).filter(|name| !name.is_empty()).collect();
    let mode = if names.len() > 1 { AffineMode::Normal } else { AffineMode::Off };
    let mut template = Template::new(Oam::new(Size::new(32, 32), mode), Tiles::Sheet);
    template.anims = load(names[0]).anims;
    template.affine_anims = load(names[names.len() - 1]).affine_anims;
    template
}

/// One video frame. Like the game, it leaves each affine sprite's matrix ready for OAM.
fn frame(sprites: &mut [(Sprite, Template, Matrix)]) {
    for (sprite, template, matrix) in sprites {
        if sprite.anim().ended() {
            sprite.call(template, Call::StartAnim(0)).unwrap();
        }
        if sprite.affine().ended() {
            sprite.call(template, Call::StartAffineAnim(0)).unwrap();
        }
        sprite.tick(template).unwrap();
        if let Some(new) = sprite.matrix(template) {
            *matrix = new;
        }
    }
}

fn main() {
    let (path, rows) = cast();
    let checkout = Checkout::open(Files::default(), &path, &[]).unwrap();
    let templates = rows.lines().skip(1).map(|row| template(&checkout, row));
    let mut sprites: Vec<_> =
        templates.map(|template| (Sprite::new(&template), template, Matrix::IDENTITY)).collect();

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("gba");
    group.throughput(Throughput::Elements(sprites.len() as u64));
    group.bench_function("sprite ticks", |bencher| bencher.iter(|| frame(black_box(&mut sprites))));
    group.finish();
}
