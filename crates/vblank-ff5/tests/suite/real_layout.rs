//! An image with the game's own master table and pointers, round made-up routine bodies.

use std::path::PathBuf;

use serde_json::Value;
use vblank_ff5::{Overflow, Rom, Spellbook};

use crate::art::assert_plays_as_it_does_alone;
use crate::assembly::assert_round_trip;
use crate::sharing::assert_copies_are_private;
use crate::support::*;

fn published(name: &str) -> impl Iterator<Item = Value> + use<> {
    let shared = PathBuf::from(
        std::env::var_os("VBLANK_SHARED").expect("$VBLANK_SHARED names the shared folder"),
    );
    json_lines(&shared.join(format!("conformance/ff5-public/{name}.jsonl")))
}

/// Each body fills its slot to the last byte.
fn image() -> Rom {
    let offset =
        |entry: &Value| u16::from_str_radix(&entry["address"].as_str().unwrap()[3..], 16).unwrap();
    changed(made_up(), |image| {
        for (row, entry) in published("master-table").enumerate() {
            let bytes =
                u64::from_str_radix(entry["row"].as_str().unwrap(), 16).unwrap().to_be_bytes();
            image[0x18_38EC + 5 * row..][..5].copy_from_slice(&bytes[3..]);
        }
        for (routine, entry) in published("routine-pointers").enumerate() {
            image[ROUTINE_POINTERS + 2 * routine..][..2]
                .copy_from_slice(&offset(&entry).to_le_bytes());
            let frames = (4..int(&entry["bytes_to_next"]))
                .map(|at| (at as u8 ^ offset(&entry) as u8) & 0x7F);
            let body: Vec<u8> = [4, 0, 0x20].into_iter().chain(frames).chain([0xFF]).collect();
            image[0x19_0000 + usize::from(offset(&entry))..][..body.len()].copy_from_slice(&body);
        }
        for (weapon, entry) in published("weapon-table").enumerate() {
            let bytes =
                u128::from_str_radix(entry["row"].as_str().unwrap(), 16).unwrap().to_be_bytes();
            image[0x19_9855 + 9 * weapon..][..9].copy_from_slice(&bytes[7..]);
        }
        // One cell to a byte, so that a frame can be read from any address, and no room is left.
        (0x19_BE48..0x19_FFF8).for_each(|at| image[at] = (at % 31) as u8);
        for (frame, entry) in published("frame-pointers").enumerate() {
            image[0x19_B35E + 2 * frame..][..2].copy_from_slice(&offset(&entry).to_le_bytes());
        }
    })
}

#[test]
fn it_survives_a_round_trip_and_has_no_wild_pointer() {
    assert_round_trip(&image());
    assert_eq!(Spellbook::from_rom(image()).wild_pointers(), []);
}

#[test]
fn it_survives_after_a_routine_grows() {
    let grow = |frames| format!("routine $49 $4A $4B $4C shape=1x1\n{}", "01 ".repeat(frames));
    let (rom, length) = (image(), listings(&image())[0x49].len() - 2);
    let longest = (0..262).max_by_key(|&routine| listings_length(&rom, routine)).unwrap();
    let error = &assemble(&rom, &grow(length + 40), Overflow::Refuse).unwrap_err()[0];
    assert_eq!(error.message, "bank D9 is full: the routines need 32 bytes more than it has");
    for (text, overflow, changed_too) in [
        (grow(length + 3), Overflow::Refuse, 0x49),
        (
            format!("{}\nroutine {longest} shape=1x1\nshow 1", grow(length + 40)),
            Overflow::Refuse,
            longest,
        ),
        (grow(length + 40), Overflow::MoveToFreeBank, 0x49),
    ] {
        let grown = assemble(&rom, &text, overflow).unwrap().rom().unwrap().clone();
        let (before, after, image) = (listings(&rom), listings(&grown), grown.to_bytes());
        assert!(
            (0..262).all(|at| (before[at] != after[at])
                == ((0x49..=0x4C).contains(&at) || at == changed_too))
        );
        for (a, b) in
            [(0x06, 0x81), (0x16, 0x3B), (0x22, 0x6F), (0x47, 0x48), (0x49, 0x4C), (0x53, 0x54)]
        {
            assert_eq!(routine_start(&image, a), routine_start(&image, b));
        }
        assert_round_trip(&grown);
    }
}

fn listings_length(rom: &Rom, routine: usize) -> Option<usize> {
    let image = rom.to_bytes();
    image[routine_start(&image, routine)..].iter().position(|&byte| byte == 0xFF)
}

#[test]
fn each_special_loads_the_routines_that_the_game_does() {
    let book = Spellbook::from_rom(image());
    for (row, entry) in book.program().rows().iter().zip(published("master-table")) {
        let mut ours = book.routines_of(*row);
        ours.sort_unstable();
        assert_eq!(ours.into_iter().collect::<Value>(), entry["routines_loaded"], "{entry}");
    }
}

#[test]
fn each_example_plays_in_it_as_it_does_alone() {
    let rom = image();
    EXAMPLES.iter().for_each(|name| drop(assert_plays_as_it_does_alone(&rom, name)));
}

#[test]
fn private_copies_change_no_other_row_of_it() {
    assert_copies_are_private(&image(), &["0x25", "0x33"]);
}
