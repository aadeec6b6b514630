//! Decoding one instruction.

use super::{Kind, Op, Opcode, Operand};
use crate::{Segment, Variable, Vec3};

/// An instruction as it lies in a script section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instruction<'a> {
    at: u16,
    opcode: &'static Opcode,
    layout: &'static [Operand],
    bytes: &'a [u8],
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    Variable(Variable),
    /// An offset in the section, which may lie outside it.
    Jump(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Argument {
    pub(crate) operand: &'static Operand,
    pub(crate) value: Value,
}

impl Op {
    /// Whether the instruction after one of these can run next.
    pub(crate) fn falls_through(self) -> bool {
        use Op::*;
        !matches!(self, Ret | Retto | Jmpf | Jmpfl | Jmpb | Jmpbl | Gameover | Mapjump)
    }
}

/// Whether the test with this code holds. `If2CheckSigned` keeps the result in a byte, so word
/// tests of bits see only the low eight.
pub(crate) fn test_passes(a: i32, test: i32, b: i32) -> bool {
    let (any, bit) = (|bits: i32| bits as u8 != 0, 1i32.wrapping_shl(b as u32));
    match test {
        0 => a == b,
        1 => a != b,
        2 => a > b,
        3 => a < b,
        4 => a >= b,
        5 => a <= b,
        6 => any(a & b),
        7 => any(a ^ b),
        8 => any(a | b),
        9 => any(a & bit),
        10 => !any(a & bit),
        _ => false,
    }
}

impl<'a> Instruction<'a> {
    /// The instruction at `at`, unless that byte is no opcode or `code` ends within it.
    pub(crate) fn decode(code: &'a [u8], at: u16) -> Option<Self> {
        let rest = code.get(usize::from(at)..)?;
        let opcode = Opcode::from_code(*rest.first()?)?;
        let second = rest.get(1).copied();
        let layout = opcode.layout(second.filter(|_| opcode.op == Op::Special));
        let fixed = Operand::fixed_length(layout);
        let length = if opcode.op == Op::Kawai { usize::from(second?) } else { fixed };
        let bytes = rest.get(..length).filter(|_| length >= fixed)?;
        Some(Self { at, opcode, layout, bytes })
    }

    /// Its offset in the script section.
    pub(crate) fn offset(&self) -> u16 {
        self.at
    }

    /// Its row of the opcode table.
    pub(crate) fn opcode(&self) -> &'static Opcode {
        self.opcode
    }

    /// Its bytes, opcode included.
    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub(crate) fn op(&self) -> Op {
        self.opcode.op
    }

    /// The offset just past it.
    pub(crate) fn end(&self) -> u16 {
        self.at.wrapping_add(self.bytes.len() as u16)
    }

    /// The written operands, in order.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = Argument> + use<'a> {
        let this = *self;
        Operand::places(self.layout)
            .map(move |(operand, place)| Argument { operand, value: this.value(operand, place) })
    }

    /// The written operand number `index`, if it is a plain number.
    pub(crate) fn number(&self, index: usize) -> Option<i32> {
        match self.arguments().nth(index)?.value {
            Value::Number(number) => Some(number as i32),
            _ => None,
        }
    }

    /// The ends that a LINE or SLINE gives, if they are all plain numbers.
    pub(crate) fn ends(&self) -> Option<Segment> {
        let point = |first| {
            Some(Vec3::new(self.number(first)?, self.number(first + 1)?, self.number(first + 2)?))
        };
        matches!(self.op(), Op::Line | Op::Sline).then_some(Segment { a: point(0)?, b: point(3)? })
    }

    /// Where it jumps, always or when its test fails.
    pub(crate) fn jump(&self) -> Option<i32> {
        let (operand, place) = Operand::places(self.layout).last()?;
        match self.value(operand, place) {
            Value::Jump(target) => Some(target),
            _ => None,
        }
    }

    /// Whether the instruction after it can run next.
    pub(crate) fn falls_through(&self) -> bool {
        self.op().falls_through()
    }

    /// Whether it chooses between going on and jumping.
    #[cfg(feature = "std")]
    pub(crate) fn is_test(&self) -> bool {
        self.jump().is_some() && self.falls_through()
    }

    /// The offsets at which the same script can go on.
    pub(crate) fn successors(&self) -> impl Iterator<Item = u16> + use<> {
        let jump = self.jump().and_then(|target| u16::try_from(target).ok());
        jump.into_iter().chain(self.falls_through().then_some(self.end()))
    }

    /// Whether it is a RET.
    pub(crate) fn is_return(&self) -> bool {
        self.op() == Op::Ret
    }

    fn value(&self, operand: &Operand, place: usize) -> Value {
        let bank = operand.nibble_place().map_or(0, |(byte, shift)| self.bytes[byte] >> shift & 15);
        let field = &self.bytes[place..place + operand.kind.width()];
        let raw = field.iter().rev().fold(0, |sum, &byte| sum << 8 | i64::from(byte));
        match operand.kind {
            Kind::Bank => Value::Number(bank.into()),
            kind if bank != 0 || kind.is_target() => {
                Value::Variable(Variable { bank, address: raw as u8 })
            }
            Kind::Signed => Value::Number((raw as i16).into()),
            Kind::Slot => Value::Number((self.bytes[place] & 31).into()),
            Kind::Priority => Value::Number(raw >> 5),
            Kind::Forward | Kind::FarForward => {
                Value::Jump(i32::from(self.at) + place as i32 + raw as i32)
            }
            Kind::Back | Kind::FarBack => Value::Jump(i32::from(self.at) - raw as i32),
            _ => Value::Number(raw),
        }
    }
}

impl<'a> Instruction<'a> {
    pub(crate) fn layout(&self) -> &'static [Operand] {
        self.layout
    }

    /// The bytes that follow KAWAI's operands.
    pub(crate) fn data(&self) -> &'a [u8] {
        &self.bytes[Operand::fixed_length(self.layout)..]
    }

    /// Whether the game may leave the rest of the script for a later frame. Requests that merely
    /// can be refused, opcodes that wait only for an open window, and those that leave the field,
    /// do not count.
    pub(crate) fn can_end_turn(&self) -> bool {
        use Op::*;
        let always =
            matches!(self.op(), Wait | Nop | Jmpb | Jmpbl | Dfanm | Xyzi | Xyi | Xyz | Dir);
        let scripts = matches!(self.op(), Reqsw | Reqew | Prqsw | Prqew);
        let windows = matches!(self.op(), Message | Ask | Menu | Tutor | Dskcg | Battle);
        let moves = matches!(
            self.op(),
            Move | Cmove | Fmove | Mova | Pmova | Jump | Lader | Join | Split | Ofstw
        );
        let turns = matches!(self.op(), Turn | Turngen | Tura | Ptura | Dira | Pdira | Turnw);
        let animations = matches!(
            self.op(),
            Anime1
                | Anime2
                | AnimHeld1
                | AnimHeld2
                | Canim1
                | Canim2
                | CanmHeld1
                | CanmHeld2
                | Animw
                | Kawiw
        );
        let screen = matches!(self.op(), Scrlw | Fadew | Pmjmp2 | Pmvie | Movie);
        always || scripts || windows || moves || turns || animations || screen
    }
}
