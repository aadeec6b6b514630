//! The BIOS calls.

use proptest::prelude::*;
use vblank_agb::{Bios, Ram, lz77_literals};

use crate::support::{Machine, VRAM};

fn call(call: Bios, arguments: &[i32]) -> i32 {
    let Machine { mut console, mut ram } = Machine::default();
    let arguments: Vec<u32> = arguments.iter().map(|&argument| argument as u32).collect();
    console.bios(&mut ram, call, &arguments).unwrap() as i32
}

/// What a call writes to VRAM, which is full of 0xEE, from `input` in RAM.
fn output(call: Bios, input: &[u8], more_arguments: &[u32]) -> Vec<u8> {
    let mut machine = Machine::default();
    machine.put(Ram::START, input);
    machine.put(VRAM, &[0xEE; 0x400]);
    let arguments = [&[Ram::START, VRAM], more_arguments].concat();
    machine.console.bios(&mut machine.ram, call, &arguments).unwrap();
    machine.console.video().vram().iter().copied().take_while(|&byte| byte != 0xEE).collect()
}

#[test]
fn cpu_set_copies_and_fills_and_the_fast_one_rounds_up() {
    let input = Vec::from_iter(1..=40);
    assert_eq!(output(Bios::CpuSet, &input, &[3]), [1, 2, 3, 4, 5, 6]);
    assert_eq!(output(Bios::CpuSet, &input, &[1 << 24 | 2]), [1, 2, 1, 2]);
    assert_eq!(output(Bios::CpuSet, &input, &[1 << 26 | 1]), [1, 2, 3, 4]);
    assert_eq!(output(Bios::CpuSet, &input, &[0]), [0; 0]);
    assert_eq!(output(Bios::CpuFastSet, &input, &[1]), input[..32]);
}

#[test]
fn each_compressed_format_unpacks() {
    assert_eq!(
        output(Bios::Lz77Vram, &[0x10, 8, 0, 0, 0x20, 1, 2, 0x20, 1, 9], &[]),
        [1, 2, 1, 2, 1, 2, 1, 9]
    );
    assert_eq!(
        output(Bios::RunLengthWram, &[0x30, 6, 0, 0, 0x81, 7, 1, 8, 9], &[]),
        [7, 7, 7, 7, 8, 9]
    );
    // The codes are 0 for 5, 10 for 6 and 11 for 7.
    let huffman = [0x28, 4, 0, 0, 3, 0x80, 5, 0xC0, 6, 7, 0, 0, 0, 0, 0, 0b0101_1000];
    assert_eq!(output(Bios::Huffman, &huffman, &[]), [5, 6, 7, 5]);
    let bits = [0b1000_0101, 0, 0, 0, 1, 0, 1, 4, 2, 0, 0, 0];
    assert_eq!(output(Bios::BitUnpack, &bits, &[Ram::START + 4]), [0x03, 0x03, 0x00, 0x30]);
}

#[test]
fn division_rounds_toward_zero_and_roots_round_down() {
    assert_eq!((call(Bios::Div, &[-7, 2]), call(Bios::DivArm, &[2, -7])), (-3, -3));
    assert_eq!((call(Bios::Mod, &[-7, 2]), call(Bios::Div, &[7, 0])), (-1, 0));
    assert_eq!((call(Bios::Sqrt, &[99]), call(Bios::Sqrt, &[-1])), (9, 0xFFFF));
    assert_eq!(call(Bios::ArcTan, &[0x4000]), 0x2000);
}

#[test]
fn arc_tan2_is_the_direction_in_every_octant() {
    for (x, y) in (-9..=9).flat_map(|x| (-9..=9).map(move |y| (x * 11, y * 11))) {
        let exact = f64::from(y).atan2(x.into()) / std::f64::consts::TAU * 65536.0;
        let error = (call(Bios::ArcTan2, &[x, y]) - exact.round() as i32) as i16;
        assert!(error.abs() <= 2, "{x}, {y} is off by {error}");
    }
}

#[test]
fn the_affine_calls_write_their_matrices() {
    let halves = |halves: &[i16]| halves.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let two = halves(&[256, 256, 0x01FF, 0, 512, 128, 0x4000, 0]);
    assert_eq!(
        output(Bios::ObjAffineSet, &two, &[2, 2]),
        halves(&[255, -6, 6, 255, 0, -512, 128, 0])
    );
    let centered = halves(&[0x4000, 0, 0x2000, 0, 10, 20, 512, 256, 0]);
    assert_eq!(
        output(Bios::BgAffineSet, &centered, &[1]),
        halves(&[512, 0, 0, 256, 0x2C00, 0, 0x0C00, 0])
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_stream_of_literals_unpacks_to_its_bytes(bytes in prop::collection::vec(0..0xEE_u8, 0..600)) {
        let stream = lz77_literals(&bytes);
        prop_assert_eq!(stream.len() % 4, 0);
        prop_assert_eq!(output(Bios::Lz77Wram, &stream, &[]), bytes);
    }

    #[test]
    fn no_stream_writes_more_than_its_header_says(
        size: u8, rest in prop::collection::vec(any::<u8>(), 0..64),
        call in prop::sample::select(&[Bios::Lz77Vram, Bios::RunLengthVram, Bios::Huffman][..]),
    ) {
        let written = output(call, &[&[0x28, size, 0, 0], &rest[..]].concat(), &[]);
        prop_assert!(written.len() <= size.into());
    }
}
