//! What the compiler makes and the machine runs. None of it holds an address, so it outlives a link.

use std::sync::{Arc, OnceLock};

use vblank_c::tree::{Bytes, DefinitionId, Initializer};
use vblank_c::{AssetCall, BinaryOp, IntType, Number, Problem, Span, Type, UnaryOp};

use crate::fault::FaultKind;

/// One of the 256 registers that a function sees. A value of up to 32 bits is kept in the low half,
/// extended as its type asks.
pub(crate) type Register = u8;

/// Always holds 0, so that an operand which is not needed costs no instruction of its own.
pub(crate) const ZERO: Register = 0;
/// Holds the address of the function's frame on the stack.
pub(crate) const FRAME: Register = 1;
pub(crate) const FIRST_ARGUMENT: Register = 2;

/// One instruction. In the comments of [`Op`], `a`, `b` and `c` stand for what those registers hold,
/// *the sum* is `b + c * n + imm`, and *the operand* is `c + imm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instruction {
    pub op: Op,
    pub a: Register,
    pub b: Register,
    pub c: Register,
    pub imm: u32,
    pub n: u32,
    pub m: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// `a = b`, all 64 bits.
    Move,
    /// `a = n << 32 | imm`.
    Constant,
    /// `a =` the sum `& m`. It adds, subtracts, scales, and converts to an unsigned type.
    Sum,
    /// `a =` the sum, with its top `m` bits replaced by the sign of the rest.
    SumSigned,
    /// `a = b >> n & m`.
    Extract,
    /// `a = b << n >> m`, with the sign.
    ExtractSigned,
    /// `a = b`, with the bits of `m` taken from `c << n`.
    Insert,

    // `a = b` with the operand.
    Multiply,
    Divide,
    DivideUnsigned,
    Remainder,
    RemainderUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,

    // What is seldom needed: 64-bit and floating arithmetic, and counting bits. `m` is a `Class`.
    /// `a =` operator `n` of [`UNARY_OPS`] on `b`.
    Unary,
    /// `a =` operator `n` of [`BINARY_OPS`] on `b` and `c`.
    Binary,
    /// `a = b`, converted to class `n`.
    Convert,

    // `a =` what is at the sum.
    LoadU8,
    LoadI8,
    LoadU16,
    LoadI16,
    Load32,
    Load64,
    /// The bits of one byte that the mask `m` selects, moved down.
    LoadBits,

    // What is at the sum `= a + m`.
    Store8,
    Store16,
    Store32,
    Store64,
    /// The bits of one byte that the mask `m` selects `= a`, moved up.
    StoreBits,

    /// Copies `n` bytes from `b + imm` to `a`.
    Copy,
    /// Sets `n` bytes at `a` to 0.
    Clear,

    // Go to instruction `n` if `b` compares so with the operand. That costs `m` steps.
    Jump,
    JumpIfEqual,
    JumpIfNotEqual,
    JumpIfLess,
    JumpIfLessOrEqual,
    JumpIfGreater,
    JumpIfGreaterOrEqual,
    JumpIfBelow,
    JumpIfBelowOrEqual,
    JumpIfAbove,
    JumpIfAboveOrEqual,
    JumpIfAnyBit,
    JumpIfNoBit,
    // The same, if the byte at `b + imm`, under the mask that is the number `a`, is or is not the number `c`.
    JumpIfBitsEqual,
    JumpIfBitsNotEqual,

    /// Skips `b - imm` of the jumps that follow, but no more than `n`.
    Switch,

    /// Calls the function at `b + imm` with `c` arguments. Its register 0 is register `a`, which
    /// also gets the result.
    Call,
    /// Returns `b`.
    Return,

    /// `a =` the address of `b` more bytes of stack.
    Alloca,
    /// `a =` the stack pointer.
    SaveStack,
    /// The stack pointer `= b`.
    RestoreStack,
    /// Tells the host of [`Code::checks`]`[n]` unless `b < imm`. If it is linked, the length of
    /// the object in elements of `m` bytes is added to `imm`, and not its address.
    CheckIndex,
    /// Stops with [`Code::errors`]`[n]`.
    Fail,
    /// Stands in for an instruction of [`Code::links`] until that first runs.
    Link,
}

impl Op {
    pub(crate) fn is_jump(self) -> bool {
        (Self::Jump as u8..=Self::JumpIfBitsNotEqual as u8).contains(&(self as u8))
    }

    /// The instruction with all operands 0.
    pub(crate) const fn bare(self) -> Instruction {
        Instruction { op: self, a: ZERO, b: ZERO, c: ZERO, imm: 0, n: 0, m: 0 }
    }
}

pub(crate) const UNARY_OPS: [UnaryOp; 7] = {
    use UnaryOp::*;
    [Negate, Complement, Abs, LeadingZeros, TrailingZeros, CountOnes, SwapBytes]
};

pub(crate) const BINARY_OPS: [BinaryOp; 16] = {
    use BinaryOp::*;
    [
        Multiply,
        Divide,
        Remainder,
        Add,
        Subtract,
        ShiftLeft,
        ShiftRight,
        Less,
        Greater,
        LessOrEqual,
        GreaterOrEqual,
        Equal,
        NotEqual,
        BitAnd,
        BitXor,
        BitOr,
    ]
};

/// How a register's bits are read as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Class {
    pub(crate) const ALL: [Self; 6] =
        [Self::I32, Self::U32, Self::I64, Self::U64, Self::F32, Self::F64];

    pub(crate) fn of(ty: Type) -> Self {
        match (ty, ty.as_integer()) {
            (Type::Float, _) => Self::F32,
            (Type::Double, _) => Self::F64,
            (_, Some(IntType { bits: 33.., signed: true })) => Self::I64,
            (_, Some(IntType { bits: 33.., signed: false })) => Self::U64,
            (_, Some(IntType { signed: true, .. })) => Self::I32,
            _ => Self::U32,
        }
    }

    /// Whether it is an integer of 32 bits, which has instructions of its own.
    pub(crate) fn is_word(self) -> bool {
        matches!(self, Self::I32 | Self::U32)
    }

    pub(crate) fn ty(self) -> Type {
        match self {
            Self::I32 => Type::INT,
            Self::U32 => Type::UNSIGNED,
            Self::I64 | Self::U64 => Type::Integer(IntType { bits: 64, signed: self == Self::I64 }),
            Self::F32 => Type::Float,
            Self::F64 => Type::Double,
        }
    }

    pub(crate) fn number(self, bits: u64) -> Number {
        match self.ty() {
            Type::Integer(ty) => Number::integer(bits.into(), ty),
            Type::Float => Number::Float(f32::from_bits(bits as u32)),
            _ => Number::Double(f64::from_bits(bits)),
        }
    }
}

/// A number as a register or memory holds it.
pub(crate) fn bits_of(number: Number) -> u64 {
    match number {
        Number::Integer(value, _) => value as u64,
        Number::Float(value) => value.to_bits().into(),
        Number::Double(value) => value.to_bits(),
    }
}

/// Something whose address the linker knows.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// A definition that no other unit can replace.
    Own(DefinitionId),
    /// Whatever the program defines under this name.
    External(Arc<str>),
    Literal(Bytes),
}

/// A use of a [`Target`].
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub target: Target,
    pub span: Span,
}

/// An array whose index is checked.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub array: String,
    pub is_write: bool,
    /// Only the element's address is taken, so the index may equal the length.
    pub may_be_end: bool,
}

/// A compiled function.
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub instructions: Vec<Instruction>,
    /// Where each instruction comes from.
    pub spans: Vec<Span>,
    /// In order, the instructions to whose `imm` an address must be added.
    pub links: Vec<(u32, Reference)>,
    pub errors: Vec<(FaultKind, Problem)>,
    pub checks: Vec<Check>,
    pub frame_bytes: u32,
}

/// The first contents of an object, or of an element of one.
#[derive(Debug, Default)]
pub(crate) struct Image {
    /// `None` if only its one [`Patch::Asset`] can tell.
    pub size: Option<u32>,
    /// Its start. The rest is 0.
    pub bytes: Vec<u8>,
    /// The parts that `bytes` lacks, each with its offset and size.
    pub patches: Vec<(u32, u32, Patch)>,
}

/// A part of an [`Image`] that is worked out when it is first read.
#[derive(Clone, Debug)]
pub(crate) enum Patch {
    /// The address of something, and what is added to it.
    Pointer(Reference, u32),
    Asset(Arc<AssetCall>, Span),
    Row(Arc<Row>),
    Error(Problem),
}

/// An element of a large table, which is not parsed until it is read.
#[derive(Debug)]
pub(crate) struct Row {
    pub deferred: Initializer,
    pub image: OnceLock<Image>,
}
