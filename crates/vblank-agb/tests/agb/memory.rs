//! The memory map and DMA.

use proptest::prelude::*;
use vblank_agb::{Layers, Ram, StrayWrite, Width};
use vblank_core::Rgb555;

use crate::support::{IO, Machine, OAM, PALETTES, VRAM};

const ENABLE: u32 = 1 << 31;
const EACH_HBLANK: u32 = ENABLE | 2 << 28 | 1 << 25 | 3 << 21;

#[test]
fn a_single_byte_is_doubled_or_dropped() {
    let mut machine = Machine::default();
    for (address, expected) in [(PALETTES, 0x7777), (VRAM, 0x7777), (VRAM + 0x1_0000, 0), (OAM, 0)]
    {
        machine.write(address + 1, Width::Byte, 0x77);
        assert_eq!(machine.console.read(address, Width::Word), expected, "{address:X}");
    }
}

#[test]
fn video_memory_repeats_and_other_addresses_go_to_memory() {
    let mut machine = Machine::default();
    machine.put(OAM + 0x3FE, &[1, 2, 3, 4]);
    machine.put(VRAM + 0x1_8000, &[5, 6]);
    assert_eq!(machine.console.video().oam()[..2], [3, 4]);
    assert_eq!(machine.console.video().vram()[0x1_0000..][..2], [5, 6]);
    let Machine { console, ram } = &mut machine;
    assert_eq!(console.write(ram, IO + 0x400, Width::Half, 1), Err(StrayWrite(IO + 0x400)));
    assert_eq!(console.read(0, Width::Word), 0);
}

#[test]
fn vcount_follows_the_frame_and_cannot_be_written() {
    let mut machine = Machine::default();
    machine.console.enter_vblank(&mut machine.ram).unwrap();
    machine.write(IO + 4, Width::Word, 0x0005_0008);
    assert_eq!(machine.console.read(IO + 4, Width::Word), 161 << 16 | 9);
    machine.screen();
    assert_eq!(machine.console.read(IO + 4, Width::Word), 8);
}

#[test]
fn an_immediate_dma_follows_its_steps_and_then_switches_off() {
    for (steps, expected) in [
        (0, [0, 1, 2, 0]),
        (2 << 23, [0, 1, 1, 0]),
        (1 << 23, [0, 1, 9, 0]),
        (1 << 21, [2, 1, 0, 0]),
        (2 << 21, [0, 2, 0, 0]),
    ] {
        let mut machine = Machine::default();
        machine.put_halves(Ram::START, &[9, 1, 2]);
        machine.start_dma(3, Ram::START + 2, VRAM + 2, ENABLE | steps | 2);
        assert_eq!([0, 2, 4, 6].map(|at| machine.console.read(VRAM + at, Width::Half)), expected);
        assert_eq!(machine.console.read(IO + 0xDC, Width::Word) & ENABLE, 0);
    }
}

#[test]
fn a_copy_onto_its_own_later_bytes_repeats_them() {
    let mut machine = Machine::default();
    machine.put_halves(VRAM, &[7, 8]);
    machine.start_dma(3, VRAM, VRAM + 4, ENABLE | 4);
    assert_eq!(machine.console.read(VRAM + 8, Width::Word), 8 << 16 | 7);
}

#[test]
fn hblank_dma_writes_after_each_line_and_goes_on_in_the_next_frame() {
    let mut machine = Machine::default();
    machine.put_halves(Ram::START, &Vec::from_iter(1..=320));
    machine.start_dma(0, Ram::START, IO + 0x14, EACH_HBLANK | 1);
    for first in [0, 160] {
        let scrolls: Vec<u16> = machine.screen().lines().map(|line| line.get(0x14)).collect();
        assert_eq!(scrolls, Vec::from_iter(first..first + 160));
    }
    machine.write(IO + 0xBA, Width::Half, 0);
    assert!(machine.screen().lines().all(|line| line.summary()[7] == 320));
}

#[test]
fn clearing_the_timing_of_an_enabled_channel_starts_no_transfer() {
    let mut machine = Machine::default();
    machine.put_halves(Ram::START, &[7]);
    machine.start_dma(0, Ram::START, VRAM, EACH_HBLANK | 1);
    machine.write(IO + 0xBA, Width::Half, ENABLE >> 16);
    assert_eq!(machine.console.read(VRAM, Width::Half), 0);
}

#[test]
fn hblank_dma_to_the_palette_makes_a_gradient() {
    let mut machine = Machine::default();
    machine.put_halves(Ram::START, &Vec::from_iter(1..=160));
    machine.start_dma(1, Ram::START, PALETTES, EACH_HBLANK | 1);
    let pixels = machine.screen().pixels(Layers::all());
    assert!(pixels.chunks(240).map(|row| Rgb555::from(row[9]).0).eq(0..160));
}

#[test]
fn a_screen_and_a_clone_keep_what_they_held() {
    let mut machine = Machine::default();
    let (screen, clone) = (machine.screen(), machine.clone());
    machine.put(VRAM, &[1, 1]);
    assert_eq!((screen.video().vram()[0], clone.console.video().vram()[0]), (0, 0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_dma_ends_and_leaves_a_frame_of_160_lines(
        source in any::<u32>(), destination in IO..IO + 0x100, control in any::<u32>(), channel in 0..4_u32,
    ) {
        let Machine { mut console, mut ram } = Machine::default();
        let source = Ram::START + source % 0x0600_0000;
        for (offset, value) in [(0xB0, source), (0xB4, destination), (0xB8, control & !0xFFF0 | 1 | ENABLE)] {
            // A copy that runs off the registers is refused, which is fine here.
            console.write(&mut ram, IO + 12 * channel + offset, Width::Word, value).ok();
        }
        if let Ok(screen) = console.scan_out(&mut ram) {
            prop_assert_eq!(screen.lines().count(), 160);
        }
    }
}
