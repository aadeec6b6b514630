//! The operators of arithmetic.

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `-x`
    Negate,
    /// `~x`
    Complement,
    /// `!x`
    Not,
    /// `abs(x)`
    Abs,
    /// `__builtin_clz(x)`
    LeadingZeros,
    /// `__builtin_ctz(x)`
    TrailingZeros,
    /// `__builtin_popcount(x)`
    CountOnes,
    /// `__builtin_bswap32(x)`
    SwapBytes,
}

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the operator of that name")]
pub enum BinaryOp {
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
    And,
    Or,
}

impl BinaryOp {
    /// How tightly it binds, from 1 up.
    pub(crate) fn precedence(self) -> u8 {
        use BinaryOp::*;
        match self {
            Or => 1,
            And => 2,
            BitOr => 3,
            BitXor => 4,
            BitAnd => 5,
            Equal | NotEqual => 6,
            Less | Greater | LessOrEqual | GreaterOrEqual => 7,
            ShiftLeft | ShiftRight => 8,
            Add | Subtract => 9,
            Multiply | Divide | Remainder => 10,
        }
    }

    /// Whether it compares its operands.
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual)
    }

    /// Whether it is `<<` or `>>`, whose result has the type of the left side alone.
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    /// Whether it is `&&` or `||`, which may leave the right side unevaluated.
    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }
}
