//! C's arithmetic on a 32-bit target, as GCC folds it.

use std::cmp::Ordering;

use crate::operator::{BinaryOp, UnaryOp};

/// An integer type, or the type of a bit-field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntType {
    /// Its width, up to 64.
    pub bits: u8,
    /// Whether it holds negative values.
    pub signed: bool,
}

impl IntType {
    /// `char`, which has no sign on ARM.
    pub const CHAR: Self = Self { bits: 8, signed: false };
    /// `int`.
    pub const INT: Self = Self { bits: 32, signed: true };
    /// `unsigned`, which is also `size_t`.
    pub const UNSIGNED: Self = Self { bits: 32, signed: false };
    /// `long long`.
    pub const LONG_LONG: Self = Self { bits: 64, signed: true };

    /// What is left of `value` in this many bits.
    pub fn truncate(self, value: i128) -> i128 {
        let spare = 128 - u32::from(self.bits.max(1));
        if self.signed {
            value << spare >> spare
        } else {
            ((value << spare) as u128 >> spare) as i128
        }
    }

    /// The least and the greatest value.
    pub fn bounds(self) -> (i128, i128) {
        let count = 1_i128 << self.bits.max(1);
        if self.signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    pub(crate) fn holds(self, value: i128) -> bool {
        self.truncate(value) == value
    }

    /// The type that arithmetic on it is done in.
    pub(crate) fn promoted(self) -> Self {
        match self.bits {
            ..32 => Self::INT,
            32 => self,
            _ => Self { bits: 64, ..self },
        }
    }

    /// The type in which it meets `other`.
    pub(crate) fn common(self, other: Self) -> Self {
        std::cmp::max_by_key(self.promoted(), other.promoted(), |ty| (ty.bits, !ty.signed))
    }
}

/// A number with its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// The value's low 64 bits, and its type. A pointer with a known value is an `unsigned`.
    Integer(i64, IntType),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
}

const NEEDS_INTEGERS: &str = "this operator needs whole numbers";
const DIVIDES_BY_ZERO: &str = "this divides by zero";

impl Number {
    /// `value`, truncated to `ty`.
    pub fn integer(value: i128, ty: IntType) -> Self {
        Self::Integer(ty.truncate(value) as i64, ty)
    }

    pub(crate) fn int(value: impl Into<i128>) -> Self {
        Self::integer(value.into(), IntType::INT)
    }

    /// The value with any fraction dropped.
    pub fn whole(self) -> i128 {
        match self {
            Self::Integer(value, ty) if ty.signed => value.into(),
            Self::Integer(value, _) => (value as u64).into(),
            _ => self.real() as i128,
        }
    }

    /// The nearest `double`.
    pub fn real(self) -> f64 {
        match self {
            Self::Integer(..) => self.whole() as f64,
            Self::Float(value) => f64::from(value),
            Self::Double(value) => value,
        }
    }

    /// Whether it is not zero.
    pub fn is_true(self) -> bool {
        match self {
            Self::Integer(value, _) => value != 0,
            _ => self.real() != 0.0,
        }
    }

    /// The result of a cast. An integer wraps, and a floating number stops at the type's bounds.
    pub fn to_integer(self, ty: IntType) -> Self {
        let (least, greatest) = ty.bounds();
        match self {
            Self::Integer(..) => Self::integer(self.whole(), ty),
            _ => Self::integer(self.whole().clamp(least, greatest), ty),
        }
    }

    pub(crate) fn to_float(self) -> Self {
        match self {
            Self::Integer(..) => Self::Float(self.whole() as f32),
            _ => Self::Float(self.real() as f32),
        }
    }

    /// `self` in the type in which it would meet `other`.
    pub(crate) fn balanced_with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Integer(_, a), Self::Integer(_, b)) => self.to_integer(a.common(b)),
            (Self::Double(_), _) | (_, Self::Double(_)) => Self::Double(self.real()),
            _ => self.to_float(),
        }
    }

    /// The result of `operator self`, or why there is none.
    pub fn unary(self, operator: UnaryOp) -> Result<Self, &'static str> {
        let (value, ty) = match (operator, self) {
            (UnaryOp::Not, _) => return Ok(Self::int(!self.is_true())),
            (UnaryOp::Negate, Self::Float(value)) => return Ok(Self::Float(-value)),
            (UnaryOp::Negate, Self::Double(value)) => return Ok(Self::Double(-value)),
            (_, Self::Integer(_, ty)) => (self.whole(), ty.promoted()),
            _ => return Err(NEEDS_INTEGERS),
        };
        let (bits, spare) = (value as u64, 64 - u32::from(ty.bits));
        let result = match operator {
            UnaryOp::Negate => -value,
            UnaryOp::Abs => value.abs(),
            UnaryOp::LeadingZeros => (bits << spare).leading_zeros().min(ty.bits.into()).into(),
            UnaryOp::TrailingZeros => bits.trailing_zeros().min(ty.bits.into()).into(),
            UnaryOp::CountOnes => (bits << spare).count_ones().into(),
            UnaryOp::SwapBytes => (bits << spare).swap_bytes().into(),
            UnaryOp::Complement | UnaryOp::Not => !value,
        };
        Ok(Self::integer(result, ty))
    }

    /// The result of `self && …` or `self || …`, if what follows cannot change it.
    pub(crate) fn short_circuit(self, operator: BinaryOp) -> Option<Self> {
        let is_settled = operator == if self.is_true() { BinaryOp::Or } else { BinaryOp::And };
        is_settled.then(|| Self::int(self.is_true()))
    }

    /// The result of `self operator other`, or why there is none.
    pub fn binary(self, operator: BinaryOp, other: Self) -> Result<Self, &'static str> {
        let (left, right) = (self.balanced_with(other), other.balanced_with(self));
        let order = || match left {
            Self::Integer(..) => Some(left.whole().cmp(&right.whole())),
            _ => left.real().partial_cmp(&right.real()),
        };
        Ok(Self::int(match operator {
            BinaryOp::Or => self.is_true() || other.is_true(),
            BinaryOp::And => self.is_true() && other.is_true(),
            BinaryOp::Equal => order().is_some_and(Ordering::is_eq),
            BinaryOp::NotEqual => order().is_none_or(Ordering::is_ne),
            BinaryOp::Less => order().is_some_and(Ordering::is_lt),
            BinaryOp::Greater => order().is_some_and(Ordering::is_gt),
            BinaryOp::LessOrEqual => order().is_some_and(Ordering::is_le),
            BinaryOp::GreaterOrEqual => order().is_some_and(Ordering::is_ge),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => return self.shift(operator, other),
            _ => return left.arithmetic(operator, right),
        }))
    }

    fn shift(self, operator: BinaryOp, count: Self) -> Result<Self, &'static str> {
        let (Self::Integer(_, ty), Self::Integer(..)) = (self, count) else {
            return Err(NEEDS_INTEGERS);
        };
        if count.whole() < 0 {
            return Err("this shifts by a negative count");
        }
        let (value, count) = (self.whole(), count.whole().min(64));
        let shifted = if operator == BinaryOp::ShiftLeft { value << count } else { value >> count };
        Ok(Self::integer(shifted, ty.promoted()))
    }

    fn arithmetic(self, operator: BinaryOp, other: Self) -> Result<Self, &'static str> {
        if let Self::Integer(_, ty) = self {
            let (a, b) = (self.whole(), other.whole());
            let value = match operator {
                BinaryOp::Divide => a.checked_div(b).ok_or(DIVIDES_BY_ZERO)?,
                BinaryOp::Remainder => a.checked_rem(b).ok_or(DIVIDES_BY_ZERO)?,
                BinaryOp::Multiply => a.wrapping_mul(b),
                BinaryOp::Add => a + b,
                BinaryOp::Subtract => a - b,
                BinaryOp::BitAnd => a & b,
                BinaryOp::BitXor => a ^ b,
                _ => a | b,
            };
            return Ok(Self::integer(value, ty));
        }
        let (a, b) = (self.real(), other.real());
        let value = match operator {
            BinaryOp::Divide => a / b,
            BinaryOp::Multiply => a * b,
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            _ => return Err(NEEDS_INTEGERS),
        };
        Ok(if let Self::Float(_) = self { Self::Float(value as f32) } else { Self::Double(value) })
    }
}
