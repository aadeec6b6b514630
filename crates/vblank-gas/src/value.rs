//! What an expression is worth, and the operators, which are not quite C's.

/// An index into the table of symbols.
pub(crate) type SymbolId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    /// An offset in the output.
    Address(i64),
    /// A name that is not defined, plus a number.
    External(SymbolId, i64),
    /// A node in the table of symbols, which uses a name before its definition.
    Pending(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Or,
    OrNot,
    And,
    Xor,
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    LogicalAnd,
    LogicalOr,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Undefined(SymbolId),
    /// An address is multiplied, or the like.
    NotANumber,
    Circular,
}

impl Operator {
    /// The operator at the start of `text`, and its length.
    pub(crate) fn starting(text: &[u8]) -> Option<(Self, usize)> {
        Some(match text {
            [b'<', b'<', ..] => (Self::ShiftLeft, 2),
            [b'>', b'>', ..] => (Self::ShiftRight, 2),
            [b'=', b'=', ..] => (Self::Equal, 2),
            [b'!', b'=', ..] | [b'<', b'>', ..] => (Self::NotEqual, 2),
            [b'<', b'=', ..] => (Self::LessOrEqual, 2),
            [b'>', b'=', ..] => (Self::GreaterOrEqual, 2),
            [b'&', b'&', ..] => (Self::LogicalAnd, 2),
            [b'|', b'|', ..] => (Self::LogicalOr, 2),
            [b'*', ..] => (Self::Multiply, 1),
            [b'/', ..] => (Self::Divide, 1),
            [b'%', ..] => (Self::Remainder, 1),
            [b'|', ..] => (Self::Or, 1),
            [b'!', ..] => (Self::OrNot, 1),
            [b'&', ..] => (Self::And, 1),
            [b'^', ..] => (Self::Xor, 1),
            [b'+', ..] => (Self::Add, 1),
            [b'-', ..] => (Self::Subtract, 1),
            [b'<', ..] => (Self::Less, 1),
            [b'>', ..] => (Self::Greater, 1),
            _ => return None,
        })
    }

    /// Higher binds tighter. Shifts rank with `*`, and `|`, `&` and `^` together above `+`.
    pub(crate) fn precedence(self) -> u8 {
        match self {
            Self::Multiply
            | Self::Divide
            | Self::Remainder
            | Self::ShiftLeft
            | Self::ShiftRight => 6,
            Self::Or | Self::OrNot | Self::And | Self::Xor => 5,
            Self::Add | Self::Subtract => 4,
            Self::LogicalAnd => 2,
            Self::LogicalOr => 1,
            _ => 3,
        }
    }

    /// The result for two values, neither of which is pending.
    pub(crate) fn apply(self, left: Value, right: Value) -> Result<Value, Failure> {
        use Value::{Address, External, Number};
        let is_comparison = self.precedence() == 3;
        Ok(match (left, self, right) {
            (Number(a), _, Number(b)) => Number(self.compute(a, b)),
            (Address(a), _, Address(b)) if is_comparison || self == Self::Subtract => {
                Number(self.compute(a, b))
            }
            (Address(a), Self::Add | Self::Subtract, Number(b))
            | (Number(a), Self::Add, Address(b)) => Address(self.compute(a, b)),
            (External(name, a), Self::Add | Self::Subtract, Number(b))
            | (Number(a), Self::Add, External(name, b)) => External(name, self.compute(a, b)),
            // An undefined name equals only itself. The Expansion's `ANIM_BATTLER` relies on this.
            (_, Self::Equal, _) => Number(-i64::from(left == right)),
            (_, Self::NotEqual, _) => Number(-i64::from(left != right)),
            (External(name, _), ..) | (.., External(name, _)) => {
                return Err(Failure::Undefined(name));
            }
            _ => return Err(Failure::NotANumber),
        })
    }

    /// A true comparison is -1, but a true `&&` or `||` is 1.
    fn compute(self, a: i64, b: i64) -> i64 {
        let shift = u32::try_from(b).unwrap_or(u32::MAX);
        // GNU as warns of a divisor of 0, and takes it as 1.
        let divisor = if b == 0 { 1 } else { b };
        match self {
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(divisor),
            Self::Remainder => a.wrapping_rem(divisor),
            Self::ShiftLeft => a.unbounded_shl(shift),
            Self::ShiftRight => a.cast_unsigned().unbounded_shr(shift).cast_signed(),
            Self::Or => a | b,
            Self::OrNot => a | !b,
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Equal => -i64::from(a == b),
            Self::NotEqual => -i64::from(a != b),
            Self::Less => -i64::from(a < b),
            Self::LessOrEqual => -i64::from(a <= b),
            Self::Greater => -i64::from(a > b),
            Self::GreaterOrEqual => -i64::from(a >= b),
            Self::LogicalAnd => i64::from(a != 0 && b != 0),
            Self::LogicalOr => i64::from(a != 0 || b != 0),
        }
    }
}
