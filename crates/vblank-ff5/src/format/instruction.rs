//! A routine's body, one instruction at a time.

use super::{HEADER_BYTES, Op, Opcode, Operand};

/// A mote keeps its place in one byte, so no routine can be longer, header and end included.
pub(crate) const MAX_ROUTINE_BYTES: usize = 256;

/// The byte that ends a body.
pub(crate) const END: u8 = 0xFF;

/// What an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A byte below 0x80: shows that frame of the routine's bank, and lets time pass.
    Show(u8),
    /// A command and its operands; those that it does not have are 0.
    Command(&'static Opcode, [u8; 2]),
    /// F5 or F6, and a second byte that is past the end of its table.
    Unknown([u8; 2]),
}

/// Something outside its routine that a command's operand names by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reference {
    Row(u16),
    Palette(u8),
    MaskPalette(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instruction {
    /// From the start of the header.
    pub offset: usize,
    pub step: Step,
}

impl Instruction {
    /// The instruction at `offset`, unless the bytes end first.
    #[inline]
    pub(crate) fn decode(routine: &[u8], offset: usize) -> Option<Self> {
        let step = match *routine.get(offset..)? {
            [] | [0xF5 | 0xF6] => return None,
            [frame @ ..0x80, ..] => Step::Show(frame),
            [page @ (0xF5 | 0xF6), code, ref rest @ ..] => {
                match Opcode::find(u16::from_be_bytes([page, code])) {
                    Some(opcode) => Step::Command(opcode, operands(opcode, rest)?),
                    None => Step::Unknown([page, code]),
                }
            }
            [code, ref rest @ ..] => {
                let opcode = Opcode::find(code.into())?;
                Step::Command(opcode, operands(opcode, rest)?)
            }
        };
        Some(Self { offset, step })
    }

    /// The offset of the next instruction.
    pub(crate) fn end(self) -> usize {
        self.offset
            + match self.step {
                Step::Show(_) => 1,
                Step::Command(opcode, _) => opcode.size(),
                Step::Unknown(_) => 2,
            }
    }

    /// Where a mote goes back to while this command has more to do, if it is one that repeats.
    /// Below [`HEADER_BYTES`], that is inside the header or before it.
    pub(crate) fn replay_start(self) -> Option<isize> {
        let Step::Command(opcode, _) = self.step else { return None };
        (opcode.replays > 0).then(|| self.offset as isize - isize::from(opcode.replays))
    }

    /// `None` also for an operand that switches something off.
    pub(crate) fn reference(self) -> Option<Reference> {
        let Step::Command(opcode, operands @ [byte, _]) = self.step else { return None };
        match *opcode.operands.first()? {
            Operand::Row if operands != [0, 0] => {
                Some(Reference::Row(u16::from_le_bytes(operands)))
            }
            Operand::Palette if byte < 0x80 => Some(Reference::Palette(byte)),
            operand if operand == Operand::MASK && byte & 7 != 0 => {
                Some(Reference::MaskPalette(byte >> 3 & 15))
            }
            _ => None,
        }
    }

    pub(crate) fn op(self) -> Option<Op> {
        match self.step {
            Step::Command(opcode, _) => Some(opcode.op),
            _ => None,
        }
    }
}

fn operands(opcode: &Opcode, rest: &[u8]) -> Option<[u8; 2]> {
    Some(match *rest.get(..opcode.operand_bytes())? {
        [a] => [a, 0],
        [a, b] => [a, b],
        _ => [0, 0],
    })
}

/// Every whole instruction after the header, in order, whether or not it can be reached.
pub(crate) fn instructions(routine: &[u8]) -> impl Iterator<Item = Instruction> {
    let first = Instruction::decode(routine, HEADER_BYTES.into());
    core::iter::successors(first, |last| Instruction::decode(routine, last.end()))
}

/// The length of a routine: up to its end, or to the end of its second body if `split` leads to
/// one. `None` if a mote would read past these bytes.
pub(crate) fn extent(routine: &[u8]) -> Option<usize> {
    let mut second_body = 0;
    for instruction in instructions(routine) {
        match instruction.op() {
            Some(Op::Split) if instruction.offset >= second_body => {
                let rest = &routine[instruction.offset..];
                second_body = instruction.offset + rest.iter().position(|&byte| byte == END)? + 1;
            }
            Some(Op::End) if instruction.offset >= second_body => return Some(instruction.end()),
            _ => {}
        }
    }
    None
}
