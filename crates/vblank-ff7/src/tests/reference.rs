//! The opcode table against one that was read out of the game's code.

use std::path::Path;

use crate::opcode::{Fidelity, Opcode};

use super::data::fixture;

/// The opcodes that only the motion suite runs, which is newer than the reference table.
const MOTION_SUITE: [&str; 12] = [
    "MOVE", "CMOVE", "FMOVE", "MOVA", "MSPED", "JUMP", "LADER", "TURN", "TURNGEN", "TURA", "OFST",
    "OFSTW",
];

#[test]
fn every_code_has_the_reference_name_length_and_standing() {
    let shared =
        std::env::var("VBLANK_SHARED").expect("VBLANK_SHARED names the folder of reference data");
    let table =
        std::fs::read_to_string(Path::new(&shared).join("reference/ff7-opcodes.tsv")).unwrap();
    let script = crate::format::read_field(&fixture("allops")).unwrap().script;
    let instructions: Vec<_> =
        std::iter::successors(script.instruction(script.code().start), |at| {
            script.instruction(at.offset() + at.bytes().len() as u16)
        })
        .collect();
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for row in &rows {
        let Some(opcode) = Opcode::from_code(u8::from_str_radix(row[0], 16).unwrap()) else {
            assert_eq!(row[4], "stall");
            continue;
        };
        let length = instructions
            .iter()
            .find(|instruction| instruction.opcode() == opcode)
            .unwrap()
            .bytes()
            .len();
        assert_eq!(opcode.mnemonic(), row[1]);
        assert!(row[2] == "var" || row[2] == length.to_string(), "{}", row[1]);
        let is_measured = row[10] == "yes" || MOTION_SUITE.contains(&row[1]);
        assert_eq!(opcode.fidelity() == Fidelity::Measured, is_measured, "{}", row[1]);
    }
    assert_eq!(rows.len(), 256);
}
