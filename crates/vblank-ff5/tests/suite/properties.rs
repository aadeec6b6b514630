//! What must hold for any bytes at all.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use vblank_ff5::{Aim, Battle, OPCODES, Overflow, Player, Spellbook};
use vblank_files::{Files, Text};

use crate::support::*;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X} ")).collect()
}

#[test]
fn every_operand_of_every_command_survives_being_put_into_words() {
    let preamble = "sheet \"sparks.png\"\neffect a\n";
    for opcode in
        OPCODES.iter().filter(|opcode| opcode.size() > opcode.to_string().len().div_ceil(3))
    {
        let operands = opcode.size() - opcode.to_string().len().div_ceil(3);
        let command = |value: u8| format!("{opcode} {}\n", hex(&[value, value / 37][..operands]));
        let routine = |values: &[u8]| {
            format!(
                "routine shape=1x1\n{}end\n",
                values.iter().copied().map(command).collect::<String>()
            )
        };
        let values: Vec<u8> = (0..=255).collect();
        let raw = alone(preamble.to_owned() + &values.chunks(64).map(routine).collect::<String>())
            .unwrap();
        let in_words = |routine| {
            let lines: String =
                raw.explain(routine)[1..].iter().map(|line| format!("{}\n", line.text)).collect();
            format!("routine shape=1x1\n{lines}")
        };
        let worded =
            alone(preamble.to_owned() + &(0..4).map(in_words).collect::<String>()).unwrap();
        assert!(worded.program() == raw.program(), "{}", opcode.mnemonic);
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn any_rows_routines_and_palettes_survive_a_round_trip(
        rows in vec(any::<u8>(), 5 * 8),
        bodies in vec(any::<u8>(), ROUTINE_BODIES.len()),
        starts in vec(0x7F4E..0x9655u16, 262),
    ) {
        let rom = changed(made_up(), |image| {
            image[0x18_38EC..][..5 * 431].fill(0x39);
            image[0x18_38EC..][..rows.len()].copy_from_slice(&rows);
            image[ROUTINE_BODIES].copy_from_slice(&bodies);
            let pointers: Vec<u8> = starts.iter().flat_map(|start| start.to_le_bytes()).collect();
            image[ROUTINE_POINTERS..][..pointers.len()].copy_from_slice(&pointers);
        });
        let texts = disassemble(&rom);
        let wiped = changed(&rom, |image| {
            image[ROUTINE_BODIES.start + usize::from(starts.iter().min().unwrap() - 0x7F4E)..ROUTINE_BODIES.end].fill(0xFF);
            image[0x18_38EC..][..5 * 431].fill(0);
            image[0x11_A3A0..][..16 * 128].fill(0);
        });
        for base in [&rom, &wiped] {
            let back = Spellbook::assemble(&Files::default(), base, &texts, Overflow::Refuse).unwrap();
            prop_assert_eq!(listings(back.rom().unwrap()), listings(&rom));
            prop_assert!(back.rom().unwrap().to_bytes()[..ROUTINE_BODIES.start] == rom.to_bytes()[..ROUTINE_BODIES.start]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_frame_reads_back_as_it_was_written(cells in vec(prop::option::of((0..31u8, 0..4usize)), 9), stretch in 1..4usize) {
        let word = |at: usize| cells[at / stretch].map_or(".".to_owned(), |(cell, flip)| format!("{cell}{}", ["", "h", "v", "hv"][flip]));
        let words: Vec<String> = (0..9).map(word).collect();
        let text = format!("effect 0 routine=0 special=each\nroutine 0 shape=3x3\nshow 0\nframe 0 3x3 {}", words.join(" "));
        let book = Spellbook::assemble(&Files::default(), made_up(), &[Text::new("a.ff5", text)], Overflow::Refuse).unwrap();
        let written = book.disassemble_effect(book.effect(0).unwrap(), "".as_ref()).unwrap();
        prop_assert_eq!(written.split("frame $00 3x3").nth(1).unwrap().split_whitespace().collect::<Vec<_>>(), words);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_snapshot_of_any_routine_goes_on_as_the_original(special in any::<u8>(), body in vec(any::<u8>(), 1..24), frames in 0..60) {
        let routines = format!("routine 0 1 2 3 4 5 6 7 shape=1x1\n{} FF FF FF", hex(&body));
        let book = alone(format!("sheet \"sparks.png\"\neffect a special={special}\nframe 1x1 0..3\n{routines}")).unwrap();
        let mut player = Player::new(1, Battle::sample(Aim::Enemies));
        let _ = (0..frames).try_for_each(|_| player.tick(book.program()));
        let mut copy: Player = serde_json::from_str(&serde_json::to_string(&player).unwrap()).unwrap();
        for _ in 0..20 {
            prop_assert_eq!(copy.tick(book.program()), player.tick(book.program()));
        }
        prop_assert!(copy.scene(book.program(), "") == player.scene(book.program(), ""));
        prop_assert!(copy == player);
    }
}
