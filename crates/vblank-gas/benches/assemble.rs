//! A made-up script of 32,000 commands, the size of the largest fork's.
#![allow(missing_docs)]

use std::path::Path;

use criterion::{Criterion, criterion_group, criterion_main};
use vblank_files::Files;
use vblank_gas::Source;

const MACROS: &str = r"
.macro spawn template:req, side:req, depth:req, arguments:vararg
.byte 2
.4byte \template
.if \side == 1
.byte 0x80 | (\depth & 0x7F)
.else
.byte \depth & 0x7F
.endif
.byte (.Lend_\@ - .Lstart_\@) / 2
.Lstart_\@:
.2byte \arguments
.Lend_\@:
.endm
.macro spark depth=2, x:req, y:req, color:req
spawn gSpark, 1, \depth, \x, \y, \color
.endm
.macro delay frames:req
.byte 4
.byte \frames
.endm
";

const COMMANDS: &str = "\
\tspawn gFlame, 0, 2, 20, 0, -16, 24, 20, 1 @ from the left
\tdelay 4
\tspark x=-8, y=12, color=((31) | ((16) << 5) | ((0) << 10))
\tdelay 1
";

fn assemble(criterion: &mut Criterion) {
    let moves = (0..1000).map(|number| format!("Move_{number}::\n{}", COMMANDS.repeat(8)));
    let files = Files::default().with("a.s", MACROS.to_owned() + &moves.collect::<String>());
    criterion.bench_function("32,000 commands", |bencher| {
        bencher.iter(|| {
            let source = Source::read(&files, Path::new("a.s"), &[]).unwrap();
            source.assemble(source.text().as_str(), &[], &mut |_| None)
        })
    });
}

criterion_group!(benches, assemble);
criterion_main!(benches);
