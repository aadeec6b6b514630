//! C's arithmetic on a 32-bit target.

use crate::text::Kind;

/// An integer type, or the type of a bit-field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Width {
    pub bits: u8,
    pub signed: bool,
}

impl Width {
    pub(crate) const INT: Self = Self { bits: 32, signed: true };
    pub(crate) const SIZE: Self = Self { bits: 32, signed: false };

    /// What is left of `value` in this many bits.
    pub(crate) fn cut(self, value: i128) -> i128 {
        let spare = 128 - u32::from(self.bits.max(1));
        if self.signed {
            value << spare >> spare
        } else {
            ((value << spare) as u128 >> spare) as i128
        }
    }

    fn promoted(self) -> Self {
        if self.bits < 32 { Self::INT } else { self }
    }

    fn common(self, other: Self) -> Self {
        std::cmp::max_by_key(self.promoted(), other.promoted(), |width| (width.bits, !width.signed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(i128, Width),
    Float(f32),
    Double(f64),
}

/// How tightly a binary operator binds, from 1 up.
pub(crate) fn precedence(operator: Kind) -> Option<u8> {
    Some(match operator {
        Kind::Or => 1,
        Kind::And => 2,
        Kind::Mark(b'|') => 3,
        Kind::Mark(b'^') => 4,
        Kind::Mark(b'&') => 5,
        Kind::Equal | Kind::NotEqual => 6,
        Kind::Mark(b'<' | b'>') | Kind::LessOrEqual | Kind::GreaterOrEqual => 7,
        Kind::ShiftLeft | Kind::ShiftRight => 8,
        Kind::Mark(b'+' | b'-') => 9,
        Kind::Mark(b'*' | b'/' | b'%') => 10,
        _ => return None,
    })
}

const NEEDS_INTEGERS: &str = "this operator needs whole numbers";

impl Number {
    pub(crate) fn integer(value: i128, width: Width) -> Self {
        Self::Integer(width.cut(value), width)
    }

    pub(crate) fn int(value: impl Into<i128>) -> Self {
        Self::integer(value.into(), Width::INT)
    }

    /// The value of a numeric literal.
    pub(crate) fn parse(spelling: &str) -> Option<Self> {
        let digits = spelling.trim_end_matches(['u', 'U', 'l', 'L']);
        let suffix = &spelling[digits.len()..];
        let (radix, digits) = match digits.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
            [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
            _ if digits.contains(['.', 'e', 'E']) => {
                return match digits.strip_suffix(['f', 'F']) {
                    Some(digits) => digits.parse().ok().map(Self::Float),
                    None => digits.parse().ok().map(Self::Double),
                };
            }
            [b'0', _, ..] => (8, digits),
            _ => (10, digits),
        };
        let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
        let unsigned = suffix.contains(['u', 'U']);
        let least_bits = if suffix.len() - usize::from(unsigned) >= 2 { 64 } else { 32 };
        [(32, true), (32, false), (64, true), (64, false)]
            .into_iter()
            .filter(|&(bits, _)| bits >= least_bits)
            .filter(
                |&(bits, signed)| {
                    if signed { !unsigned } else { unsigned || radix != 10 || bits == 64 }
                },
            )
            .map(|(bits, signed)| Width { bits, signed })
            .find(|width| width.cut(value) == value)
            .map(|width| Self::Integer(value, width))
    }

    /// The value of a character literal, quotes included.
    pub(crate) fn parse_character(spelling: &str) -> Option<Self> {
        let inside = spelling.strip_prefix('\'')?.strip_suffix('\'')?;
        let code = match inside.as_bytes() {
            [byte] => *byte,
            [b'\\', b'x', ..] => u8::from_str_radix(&inside[2..], 16).ok()?,
            [b'\\', b'0'..=b'7', ..] => u8::from_str_radix(&inside[1..], 8).ok()?,
            [b'\\', letter] => match b"abtnvfr".iter().position(|escape| escape == letter) {
                Some(index) => 7 + index as u8,
                None => *letter,
            },
            _ => return None,
        };
        Some(Self::int(code))
    }

    /// The value with any fraction dropped.
    pub(crate) fn whole(self) -> i128 {
        match self {
            Self::Integer(value, _) => value,
            _ => i128::from(self.real() as i64),
        }
    }

    pub(crate) fn real(self) -> f64 {
        match self {
            Self::Integer(value, _) => value as f64,
            Self::Float(value) => f64::from(value),
            Self::Double(value) => value,
        }
    }

    pub(crate) fn is_true(self) -> bool {
        self.real() != 0.0
    }

    /// `self` in the type in which it would meet `other`.
    pub(crate) fn balanced_with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Integer(value, a), Self::Integer(_, b)) => Self::integer(value, a.common(b)),
            (Self::Double(_), _) | (_, Self::Double(_)) => Self::Double(self.real()),
            _ => Self::Float(self.real() as f32),
        }
    }

    pub(crate) fn unary(self, operator: u8) -> Result<Self, &'static str> {
        Ok(match (operator, self) {
            (b'!', _) => Self::int(!self.is_true()),
            (b'~', Self::Integer(value, width)) => Self::integer(!value, width.promoted()),
            (b'~', _) => return Err(NEEDS_INTEGERS),
            (b'-', Self::Integer(value, width)) => Self::integer(-value, width.promoted()),
            (b'-', Self::Float(value)) => Self::Float(-value),
            (b'-', Self::Double(value)) => Self::Double(-value),
            _ => self,
        })
    }

    /// The result of `self && …` or `self || …`, if what follows cannot change it.
    pub(crate) fn settles(self, operator: Kind) -> Option<Self> {
        let settled = operator == if self.is_true() { Kind::Or } else { Kind::And };
        settled.then(|| Self::int(self.is_true()))
    }

    pub(crate) fn binary(self, operator: Kind, other: Self) -> Result<Self, &'static str> {
        let (left, right) = (self.balanced_with(other), other.balanced_with(self));
        let order = match (left, right) {
            (Self::Integer(a, _), Self::Integer(b, _)) => a.cmp(&b),
            _ => (left.real() + 0.0).total_cmp(&(right.real() + 0.0)),
        };
        Ok(Self::int(match operator {
            Kind::Or => self.is_true() || other.is_true(),
            Kind::And => self.is_true() && other.is_true(),
            Kind::Equal => order.is_eq(),
            Kind::NotEqual => order.is_ne(),
            Kind::Mark(b'<') => order.is_lt(),
            Kind::Mark(b'>') => order.is_gt(),
            Kind::LessOrEqual => order.is_le(),
            Kind::GreaterOrEqual => order.is_ge(),
            Kind::ShiftLeft | Kind::ShiftRight => return self.shift(operator, other),
            _ => return left.arithmetic(operator, right),
        }))
    }

    fn shift(self, operator: Kind, count: Self) -> Result<Self, &'static str> {
        let (Self::Integer(value, width), Self::Integer(count, _)) = (self, count) else {
            return Err(NEEDS_INTEGERS);
        };
        if count < 0 {
            return Err("this shifts by a negative count");
        }
        let count = count.min(64);
        let shifted = if operator == Kind::ShiftLeft { value << count } else { value >> count };
        Ok(Self::integer(shifted, width.promoted()))
    }

    fn arithmetic(self, operator: Kind, other: Self) -> Result<Self, &'static str> {
        if let (Self::Integer(a, width), Self::Integer(b, _)) = (self, other) {
            let value = match operator {
                Kind::Mark(b'/' | b'%') if b == 0 => return Err("this divides by zero"),
                Kind::Mark(b'/') => a / b,
                Kind::Mark(b'%') => a % b,
                Kind::Mark(b'*') => a.wrapping_mul(b),
                Kind::Mark(b'+') => a + b,
                Kind::Mark(b'-') => a - b,
                Kind::Mark(b'&') => a & b,
                Kind::Mark(b'^') => a ^ b,
                _ => a | b,
            };
            return Ok(Self::integer(value, width));
        }
        let (a, b) = (self.real(), other.real());
        let value = match operator {
            Kind::Mark(b'/') if b == 0.0 => return Err("this divides by zero"),
            Kind::Mark(b'/') => a / b,
            Kind::Mark(b'*') => a * b,
            Kind::Mark(b'+') => a + b,
            Kind::Mark(b'-') => a - b,
            _ => return Err(NEEDS_INTEGERS),
        };
        Ok(if let Self::Float(_) = self { Self::Float(value as f32) } else { Self::Double(value) })
    }
}
