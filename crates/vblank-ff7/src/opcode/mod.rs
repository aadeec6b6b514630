//! The instruction set. One table serves the decoder, the player, the assembler and the manual.

#[cfg(feature = "std")]
mod encode;
mod instruction;
mod operand;
mod table;

#[cfg(feature = "std")]
pub(crate) use encode::{OperandError, encode};
pub(crate) use instruction::Instruction;
pub(crate) use instruction::{Argument, Value, test_passes};
pub(crate) use operand::{Kind, Operand};
pub(crate) use table::Op;

/// How closely the player follows the game on an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub(crate) enum Fidelity {
    /// Compared frame by frame with the game's code.
    Measured,
    /// Meant to be exact, but never compared with the game.
    Simulated,
    /// Has a plausible effect and takes a plausible time.
    Approximated,
    /// Stepped over: it changes no variable and takes no time.
    Ignored,
}

impl Fidelity {
    /// The word that the manual uses.
    #[cfg(test)]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Simulated => "simulated",
            Self::Approximated => "approximated",
            Self::Ignored => "not simulated",
        }
    }
}

/// A row of the opcode table.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Opcode {
    pub(crate) op: Op,
    mnemonic: &'static str,
    fidelity: Fidelity,
    operands: &'static [Operand],
    help: &'static str,
}

/// A variant of SPECIAL or KAWAI, chosen by one of its bytes.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) code: u8,
    pub(crate) name: &'static str,
    operands: &'static [Operand],
}

static BY_CODE: [Option<&Opcode>; 256] = {
    let mut by_code = [None; 256];
    let mut row = 0;
    while row < table::OPCODES.len() {
        by_code[table::OPCODES[row].op as usize] = Some(&table::OPCODES[row]);
        row += 1;
    }
    by_code
};

impl Opcode {
    /// All 243 opcodes, in order of code.
    pub(crate) fn all() -> &'static [Opcode] {
        table::OPCODES
    }

    /// The opcode with this first byte. The game stalls on the 13 bytes that have none.
    pub(crate) fn from_code(code: u8) -> Option<&'static Opcode> {
        BY_CODE[usize::from(code)]
    }

    /// The opcode with this mnemonic, in either case.
    pub(crate) fn named(mnemonic: &str) -> Option<&'static Opcode> {
        Self::all().iter().find(|opcode| opcode.mnemonic.eq_ignore_ascii_case(mnemonic))
    }

    /// The instruction's first byte.
    pub(crate) fn code(&self) -> u8 {
        self.op as u8
    }

    /// The name that editors use.
    pub(crate) fn mnemonic(&self) -> &'static str {
        self.mnemonic
    }

    /// What it does, in a line.
    pub(crate) fn help(&self) -> &'static str {
        self.help
    }

    /// How closely the player follows the game on it.
    pub(crate) fn fidelity(&self) -> Fidelity {
        self.fidelity
    }

    /// The names of its operands, in the order that a field text gives them.
    pub(crate) fn operand_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.operands.iter().filter(|operand| operand.is_written()).map(|operand| operand.name)
    }

    pub(crate) fn forms(&self) -> &'static [Form] {
        match self.op {
            Op::Special => table::SPECIAL_FORMS,
            Op::Kawai => table::KAWAI_FORMS,
            _ => &[],
        }
    }

    /// The operands, which for SPECIAL depend on the byte after the opcode.
    pub(crate) fn layout(&self, form: Option<u8>) -> &'static [Operand] {
        let chosen = self.forms().iter().find(|candidate| Some(candidate.code) == form);
        chosen.map_or(self.operands, |form| form.operands)
    }
}
