//! One instruction in words.

use super::operands;
use crate::format::{Header, Instruction, Opcode, Operand, Shape, Step};

/// The instruction as a text writes it.
pub(crate) fn statement(instruction: Instruction, shapes: &[Shape]) -> String {
    match instruction.step {
        Step::Show(byte) => format!("show ${byte:02X}"),
        Step::Unknown([page, code]) => format!("{page:02X}/{code:02X}"),
        Step::Command(opcode, _) if opcode.operands.is_empty() => opcode.mnemonic.to_owned(),
        Step::Command(opcode, bytes) => {
            format!("{} {}", opcode.mnemonic, operand_words(opcode, bytes, shapes))
        }
    }
}

fn operand_words(opcode: &Opcode, bytes: [u8; 2], shapes: &[Shape]) -> String {
    let words = opcode.operands.iter().zip(bytes).map(|(&operand, byte)| {
        let value = if operand == Operand::Row { u16::from_le_bytes(bytes) } else { byte.into() };
        operands::write(operand, value, shapes)
    });
    words.collect::<Vec<_>>().join(" ")
}

/// What the instruction does, in a sentence or two.
pub(crate) fn meaning(instruction: Instruction, header: Header, shapes: &[Shape]) -> String {
    match instruction.step {
        Step::Show(byte) => format!("Shows frame ${:02X}.", header.first_frame() + u16::from(byte)),
        Step::Unknown(_) => "No such command: the game hangs.".to_owned(),
        Step::Command(opcode, bytes) => {
            let operands = (!opcode.operands.is_empty())
                .then(|| format!(" ({})", operand_words(opcode, bytes, shapes)));
            let replays = match opcode.replays {
                0 => String::new(),
                1 => " Each step replays the byte before it.".to_owned(),
                bytes => format!(" Each step replays the {bytes} bytes before it."),
            };
            let (what, more) = opcode.help.split_once('.').unwrap_or((opcode.help, ""));
            format!("{what}{}.{more}{replays}", operands.unwrap_or_default())
        }
    }
}
